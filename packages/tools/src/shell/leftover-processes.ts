// Whether a command has left a process behind. Reading Linux's /proc here costs a fraction of starting `pkill`.
import { closeSync, openSync, readdirSync, readSync } from "node:fs"
import * as Effect from "effect/Effect"
import { inSlices } from "../file-system.ts"

const MAX_LISTINGS = 4
const PF_EXITING = 4

const line = Buffer.allocUnsafe(1024)

/** The fields of /proc/PID/stat after the name, from the state on. None if the process is gone. */
const fieldsOf = (pid: string): ReadonlyArray<string> => {
  try {
    const descriptor = openSync(`/proc/${pid}/stat`, "r")
    try {
      const text = line.toString("latin1", 0, readSync(descriptor, line))
      return text.slice(text.lastIndexOf(")") + 2).split(" ", 18)
    } finally {
      closeSync(descriptor)
    }
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) return []
    throw error
  }
}

/** A process whose last thread is exiting, or a zombie, runs no more code. */
const runsIn = (session: number, pid: string): boolean => {
  const { 3: id, 6: flags, 17: threads } = fieldsOf(pid)
  return Number(id) === session && !(Number(flags) & PF_EXITING && Number(threads) <= 1)
}

/** True only if it is certain that nothing runs in the Unix session with this id. Off Linux, it never is. */
export const isSessionEmpty = (session: number): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    const examined = new Set<string>()
    // A process may fork and exit before it is examined, so the list is read until it has nothing new.
    for (let listing = 0; listing < MAX_LISTINGS && process.platform === "linux"; listing++) {
      const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && !examined.has(name))
      if (pids.length === 0) return listing > 0

      let runs = false
      yield* inSlices(pids, (pid) => {
        examined.add(pid)
        runs ||= runsIn(session, pid)
      })
      if (runs) return false
    }
    return false
  }).pipe(Effect.catchAllDefect(() => Effect.succeed(false)))
