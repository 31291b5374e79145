// A reaper is a shell that ends a process group when its input closes. So one mechanism serves a time-out, a cancel,
// the end of a scope and the host's death.
import type { ChildProcess } from "node:child_process"
import type { Socket } from "node:net"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ToolError } from "../tool-error.ts"
import { atMost, startShell } from "./spawn.ts"

/** The reaper of one group. */
interface Reaper {
  /** The group's leader writes its id here. */
  readonly stdin: Socket
  /** Asks it to leave if the group is empty, before the system can reuse the id. */
  readonly ask: Effect.Effect<void>
  /** Tells it that the group is empty, so that it can watch another. */
  readonly dismiss: Effect.Effect<void>
  /** Waits until it has left or was dismissed. */
  readonly done: Effect.Effect<void>
}

/** It reads an id, then `ask`s, then `dismiss`. `pkill -s` reaches jobs in a group of their own, such as `timeout`. */
const REAPER = `
signal() { kill -"$1" -"$id"; found=$?; pkill -"$1" -s "$id" || return "$found"; }
while read -r line; do
  case $line in
    ask) [ "$id" ] && signal 0 || exit ;;
    dismiss) id= ;;
    *) id=$line ;;
  esac
done
[ "$id" ] && signal TERM || exit
for _ in 1 2 3 4 5; do sleep 0.1; signal 0 || exit; done
signal KILL`

const STOP_TIMEOUT = "2 seconds"
const SPARE_MS = 60_000

/** A dismissed reaper for each PATH, since starting a process is most of a short command's cost. */
const spares = new Map<string, { readonly shell: ChildProcess; readonly expiry: NodeJS.Timeout }>()

const takeSpare = (PATH: string): ChildProcess | undefined => {
  const { shell, expiry } = spares.get(PATH) ?? {}
  spares.delete(PATH)
  clearTimeout(expiry)
  shell?.ref()
  return shell?.exitCode === null && shell.signalCode === null ? shell : undefined
}

const keepSpare = (PATH: string, shell: ChildProcess): void => {
  const endSpare = (): void => void takeSpare(PATH)?.stdin?.end()
  endSpare()
  shell.unref()
  spares.set(PATH, { shell, expiry: setTimeout(endSpare, SPARE_MS).unref() })
}

const startReaper = (PATH: string): Effect.Effect<ChildProcess, ToolError> =>
  Effect.tap(startShell([REAPER], { cwd: "/", env: { PATH }, stdio: ["pipe", "ignore", "ignore"] }), ({ stdin }) => {
    // It may leave while a line is on its way.
    stdin?.on("error", () => {})
  })

/** Gives a reaper, which ends its group with the scope unless it was dismissed. */
export const takeReaper = Effect.fnUntraced(function* (PATH: string): Effect.fn.Return<Reaper, ToolError, Scope.Scope> {
  const shell = takeSpare(PATH) ?? (yield* startReaper(PATH))
  const stdin = shell.stdin as Socket
  const done = yield* Deferred.make<void>()
  let isOurs = true
  let wasAsked = false

  const finish = (): void => {
    isOurs = false
    shell.off("exit", finish)
    Deferred.unsafeDone(done, Effect.void)
  }
  const whileOurs = (act: () => unknown): Effect.Effect<void> =>
    Effect.sync(() => void (isOurs && !stdin.destroyed && act()))

  shell.on("exit", finish)
  yield* Effect.addFinalizer(() =>
    Effect.zipRight(
      whileOurs(() => stdin.destroy()),
      atMost(Deferred.await(done), STOP_TIMEOUT),
    ),
  )
  return {
    stdin,
    ask: whileOurs(() => {
      wasAsked = true
      stdin.write("ask\n")
    }),
    dismiss: whileOurs(() => {
      stdin.write("dismiss\n")
      // One that was asked may not have answered yet, and would leave while it watches the next group.
      if (wasAsked) stdin.end()
      else keepSpare(PATH, shell)
      finish()
    }),
    done: Deferred.await(done),
  }
})
