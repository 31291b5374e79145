// Undoes what the file tools did, from the `file.changed` events that `change.ts` logs.
import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type * as Promised from "wakeline"
import { InvalidInput, type Runtime, type SessionEvent, type WakelineError } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"
import { contains, onDisk, openWorkspace, type Workspace, type WorkspaceOptions } from "../workspace.ts"
import { FILE_CHANGED, FileChange, lock } from "./change.ts"
import { load, stage } from "./disk.ts"
import { hashOf } from "./seen.ts"
import { locateWritable } from "./writable.ts"

/** How far back `restoreFiles` goes, and the workspace outside which it writes nothing. */
export interface RestoreOptions extends WorkspaceOptions {
  /** Undo the changes that were logged after this `seq`. */
  readonly after: number
}

/** What became of a file. `path` is from the workspace's root, or absolute where the file lies outside it. */
export type RestoredFile =
  | { readonly path: string; readonly outcome: "restored" | "removed" }
  | { readonly path: string; readonly outcome: "skipped"; readonly reason: string }

/** One file's changes, oldest first. */
export type History = [FileChange, ...Array<FileChange>]
type Log = Pick<Runtime, "session" | "events" | "blob">
type Restoring = Effect.Effect<ReadonlyArray<RestoredFile>, WakelineError>

/**
 * Puts each file that the file tools changed after some event back as it was then. A file that anything else has
 * changed is skipped and reported. It takes the runtime of either API, and answers in kind.
 */
export function restoreFiles(runtime: Runtime, id: string, options: RestoreOptions): Restoring
export function restoreFiles(
  runtime: Promised.Runtime,
  id: string,
  options: RestoreOptions,
): Promise<ReadonlyArray<RestoredFile>>
export function restoreFiles(
  runtime: Runtime | Promised.Runtime,
  id: string,
  options: RestoreOptions,
): Restoring | Promise<ReadonlyArray<RestoredFile>> {
  if (!isPromised(runtime)) return restoreAll(runtime, id, options)
  const outcome = Effect.runPromise(Effect.either(restoreAll(logOf(runtime), id, options)))
  return outcome.then(Either.getOrThrowWith((error) => error))
}

// Neither kind of stream reads anything until it is run.
const isPromised = (runtime: Runtime | Promised.Runtime): runtime is Promised.Runtime =>
  Symbol.asyncIterator in runtime.events("")

const logOf = (runtime: Promised.Runtime): Log => {
  const asError = (error: unknown): WakelineError => error as WakelineError
  return {
    session: (id) => Effect.tryPromise({ try: () => runtime.session(id), catch: asError }),
    events: (id, options) => Stream.fromAsyncIterable(runtime.events(id, options), asError),
    blob: (id, hash) => Effect.tryPromise({ try: () => runtime.blob(id, hash), catch: asError }),
  }
}

const restoreAll = Effect.fnUntraced(function* (
  log: Log,
  id: string,
  { after, ...where }: RestoreOptions,
): Effect.fn.Return<ReadonlyArray<RestoredFile>, WakelineError> {
  const { root, seq } = yield* log.session(id)
  if (root !== id) {
    return yield* new InvalidInput({ message: `The changes of "${id}" are logged in "${root}". Restore from there.` })
  }
  if (!Number.isInteger(after) || after < 0 || after > seq) {
    return yield* new InvalidInput({ message: `Session "${id}" has no event ${after}. Restore after 0 to ${seq}.` })
  }

  const workspace = yield* openWorkspace(where)
  const histories = yield* historiesIn(log.events(id, { after, follow: false }))

  const files = yield* Effect.forEach(histories, (history) => restore(workspace, history, (hash) => log.blob(id, hash)))
  return files.filter((file) => file !== undefined)
})

/** The changes that some events record, file by file. */
export const historiesIn = <E>(events: Stream.Stream<SessionEvent, E>): Effect.Effect<Iterable<History>, E> =>
  events.pipe(
    Stream.map((event) => event.type === "custom" && event.name === FILE_CHANGED && event.data),
    Stream.filter(Schema.is(FileChange)),
    Stream.runCollect,
    Effect.map(byFile),
  )

const byFile = (changes: Iterable<FileChange>): Iterable<History> => {
  const histories = new Map<string, History>()
  for (const change of changes) {
    const history = histories.get(change.path)
    if (history) history.push(change)
    else histories.set(change.path, [change])
  }
  return histories.values()
}

/**
 * Where undoing a file's changes leads from its present content. A change that did not give the content it meets is
 * passed over: it was logged and then lost to a kill, or it has been undone before.
 */
const unwind = (history: History, present: string | null): string | null =>
  history.reduceRight((hash, { before, after }) => (hash === after ? before : hash), present)

/** Gives nothing for a file that is as it should be. */
const restore = (
  workspace: Workspace,
  history: History,
  blob: (hash: string) => Effect.Effect<Uint8Array | undefined, WakelineError>,
): Effect.Effect<RestoredFile | undefined, WakelineError> => {
  const [{ path: real, before: wanted }] = history
  const isInside = Path.isAbsolute(real) && contains(workspace.root, real)
  const path = isInside ? Path.relative(workspace.root, real) : real

  return Effect.gen(function* () {
    if (!isInside) return yield* new ToolError(`It lies outside the workspace, ${workspace.root}.`)
    // A log may have been imported from anyone, so it gets no more rights than a confined agent has.
    const location = yield* locateWritable(workspace, real, "workspace")
    if (location.real !== real) return yield* new ToolError("It now leads to another file, through a symlink.")
    yield* lock(location)

    const file = yield* load(location)
    const present = file ? hashOf(file.bytes) : null
    if (present === wanted) return undefined
    if (file?.whole === false || unwind(history, present) !== wanted) {
      return yield* new ToolError("Something other than the file tools has changed it, and that change would be lost.")
    }

    if (wanted === null) {
      yield* (yield* FileSystem).remove(real)
      return { path, outcome: "removed" as const }
    }
    const bytes = yield* blob(wanted)
    if (bytes === undefined || hashOf(bytes) !== wanted) {
      return yield* new ToolError(
        "Its earlier content is missing from the database, which keeps none that holds a secret.",
      )
    }
    yield* (yield* stage(location, bytes)).commit
    return { path, outcome: "restored" as const }
  }).pipe(
    Effect.scoped,
    onDisk(path),
    Effect.catchTag("ToolError", ({ message }) =>
      Effect.succeed({ path, outcome: "skipped" as const, reason: message }),
    ),
  )
}
