// Undoes what an agent did to files, from its checkpoints and from the `file.changed` events that `change.ts` logs.
import { existsSync } from "node:fs"
import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type * as Promised from "wakeline"
import { InvalidInput, type Runtime, type WakelineError } from "wakeline/effect"
import { captureState } from "../checkpoints/capture.ts"
import { wayBack } from "../checkpoints/redo.ts"
import { type RestoredFile, rewind } from "../checkpoints/rewind.ts"
import { attempt, CheckpointStore, storesDirectory } from "../checkpoints/store.ts"
import { timelineOf } from "../checkpoints/timeline.ts"
import { type Edit, limitsOf, type Plan, planOf, withoutCheckpoints } from "../checkpoints/undo.ts"
import { inKind, type Log } from "../host/either-api.ts"
import { ToolError } from "../tool-error.ts"
import { contains, onDisk, openWorkspace, type Workspace, type WorkspaceOptions } from "../workspace.ts"
import { lock } from "./change.ts"
import { load, stage } from "./disk.ts"
import { hashOf } from "./seen.ts"
import { locateWritable } from "./writable.ts"

/** How far back `restoreFiles` goes, and the workspace outside which it writes nothing. */
export interface RestoreOptions extends WorkspaceOptions {
  /** Undo the changes that were logged after this `seq`. */
  readonly after: number
  /** Hears what the user should be told: what the restore cannot undo, and how to take it back. */
  readonly onNote?: ((text: string) => void) | undefined
}

/** One file's changes, oldest first. */
export type History = [Edit, ...Array<Edit>]
type Restoring = Effect.Effect<ReadonlyArray<RestoredFile>, WakelineError>

/**
 * Puts each file that the agent changed after some event back as it was then. A file that anything else has changed
 * is skipped and reported. It takes the runtime of either API, and answers in kind.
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
  return inKind(runtime, (log) => restoreAll(log, id, options))
}

const restoreAll = Effect.fnUntraced(function* (
  log: Log,
  id: string,
  { after, onNote = () => {}, ...where }: RestoreOptions,
): Effect.fn.Return<ReadonlyArray<RestoredFile>, WakelineError> {
  const { root, seq } = yield* log.session(id)
  if (root !== id) {
    return yield* new InvalidInput({ message: `The changes of "${id}" are logged in "${root}". Restore from there.` })
  }
  if (!Number.isInteger(after) || after < 0 || after > seq) {
    return yield* new InvalidInput({ message: `Session "${id}" has no event ${after}. Restore after 0 to ${seq}.` })
  }

  const stores = [storesDirectory()].filter(existsSync)
  const workspace = yield* openWorkspace({ ...where, protect: [...stores, ...(where.protect ?? [])] })
  const timeline = yield* timelineOf(log.events(id, { follow: false }), workspace.root)
  const spans = timeline.spans.filter(({ end }) => end > after)
  const edits = timeline.edits.filter(({ seq }) => seq > after)
  const restoreEdits = ({ edits, contents }: Plan): Restoring =>
    Effect.forEach(byFile(edits), (history) =>
      restore(workspace, history, (hash) => Effect.map(log.blob(id, hash), (bytes) => bytes ?? contents.get(hash))),
    ).pipe(Effect.map((files) => files.filter((file) => file !== undefined)))

  if (timeline.failures.some((seq) => seq > after))
    onNote("Some calls have no checkpoints, so what their commands did stays.")
  if (timeline.elsewhere && timeline.elsewhere.seq > after) {
    const { workspace: was } = timeline.elsewhere
    onNote(`What commands did in ${was} stays. If that workspace was moved, move it back and restore there.`)
  }
  if (timeline.jobs.some((seq) => seq > after)) onNote("What background jobs changed between calls stays.")
  if (timeline.database === undefined || spans.length === 0) return yield* restoreEdits(withoutCheckpoints(edits))

  const store = new CheckpointStore(workspace, timeline.database)
  const prepared = yield* attempt(async () => {
    if (!existsSync(store.directory)) throw new Error(`${store.directory} is missing.`)
    const saved = await captureState(store, { kind: "restores" })
    return { saved, plan: await planOf(store, spans, edits, saved) }
  }).pipe(Effect.either)
  if (prepared._tag === "Left") {
    onNote(`The checkpoints cannot be used, so what commands did stays. ${prepared.left.message}`)
    return yield* restoreEdits(withoutCheckpoints(edits))
  }

  const { saved, plan } = prepared.right
  return yield* Effect.gen(function* () {
    const files = [...(yield* attempt(() => rewind(store, plan.recorded))), ...(yield* restoreEdits(plan))]
    onNote(limitsOf(plan))
    const kept = `The files as they were before this restore are tree ${saved.tree} in ${store.directory}.`
    const way = yield* Effect.orElseSucceed(
      attempt(() => wayBack(store, saved)),
      () => kept,
    )
    if (way) onNote(way)
    return files
  }).pipe(Effect.uninterruptible)
})

/** Some changes, file by file. */
export const byFile = (changes: Iterable<Edit>): Iterable<History> => {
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
