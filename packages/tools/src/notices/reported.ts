// Changes to the files that a host's own watcher reports. A report only names a file: its content decides.
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Agent, Memory, WakelineError } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { isStaged } from "../files/disk.ts"
import { seenBy } from "../files/seen.ts"
import { warnOnce } from "../warning.ts"
import { locate, type Workspace } from "../workspace.ts"
import type { Fingerprint, Scan } from "./fingerprints.ts"
import { compare, listFiles, MAX_FILES, SKIPPED_FOLDERS, type Watch } from "./watched.ts"

/** Starts a host's file watcher, which reports the path of each file that changes. Gives a function that stops it. */
export type FileWatcher = (report: (path: string) => void) => () => unknown

/** The fingerprint of a file that was there before its first report, with content that nobody looked at. */
const UNKNOWN = "unknown"

/** What the agent last heard of each file that has been reported. */
export const reportedTo = (agent: Agent): Memory<Fingerprint> => agent.ctx.memory("reported")

/** Runs a watcher until the scope ends. A file's first report is logged at once, so that it outlasts a kill. */
export const openReports = Effect.fnUntraced(function* (
  workspace: Workspace,
  scan: Scan,
  agent: Agent,
  watcher: FileWatcher,
): Effect.fn.Return<Watch, never, Scope.Scope> {
  const memory = reportedTo(agent)
  // The names tell a deleted file from an editor's temporary one, which has come and gone.
  const existed = new Set(yield* listFiles(workspace, ["**"]))
  const pending = new Set<string>()
  const arrived = yield* Effect.makeLatch()
  const alone = (yield* Effect.makeSemaphore(1)).withPermits(1)

  const isUnseen = (path: string): boolean => seenBy(agent).get(path) === undefined
  const isNew = (path: string): boolean =>
    memory.get(path) === undefined &&
    isUnseen(path) &&
    !path.split(Path.sep).some((name) => SKIPPED_FOLDERS.includes(name))

  const record: Effect.Effect<void, WakelineError> = Effect.gen(function* () {
    const reports = [...pending]
    pending.clear()
    const places = yield* Effect.allSuccesses(reports.map((path) => onDisk(path)(locate(workspace, path))))
    const paths = places.map(({ relative }) => relative).filter(isNew)
    const present = yield* scan(paths)
    const files = paths.filter((path) => existed.has(path) || present.get(path))

    if (files.length === 0) return
    if (memory.entries().length + files.length > MAX_FILES) {
      return yield* warnOnce(agent, `The watcher has reported over ${MAX_FILES} files, so more are ignored. Narrow it.`)
    }
    yield* memory.set(Object.fromEntries(files.map((path) => [path, existed.has(path) ? UNKNOWN : null])))
  }).pipe(alone)

  const report = (path: string): void => {
    if (isStaged(path)) return
    pending.add(path)
    arrived.unsafeOpen()
  }
  yield* Effect.acquireRelease(
    Effect.sync(() => watcher(report)),
    (stop) => Effect.promise(async () => stop()),
  )
  yield* Effect.forkScoped(Effect.forever(Effect.all([arrived.await, arrived.close, Effect.ignore(record)])))

  return Effect.gen(function* () {
    yield* record
    const before = new Map(memory.entries().filter(([path]) => isUnseen(path)))
    const after = new Map([...before, ...(yield* scan([...before.keys()]))])
    const changes = compare(before, after)
    return { changes, memos: Object.fromEntries(changes.map(({ path }) => [path, after.get(path) ?? null])) }
  })
})
