// Undoes what an agent did to files, from its checkpoints and from the `file.changed` events of the file tools.

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Promised from "wakeline"
import { InvalidInput, type Runtime, type WakelineError } from "wakeline/effect"
import { type Log, withEitherRuntime } from "../host/either-api.ts"
import { openWorkspace, type WorkspaceOptions } from "../workspace.ts"
import { captureState } from "./capture.ts"
import { gapsIn } from "./gaps.ts"
import { writeRedoScript } from "./redo.ts"
import { attempt, CheckpointStore, storesDirectory } from "./store.ts"
import { timelineOf } from "./timeline.ts"
import { type RestoredFile, undoChanges } from "./undo-changes.ts"
import { byFile, undoEdits } from "./undo-edits.ts"
import { limitsOf, type Plan, planOf, withoutCheckpoints } from "./undo-plan.ts"

/** How far back `restoreFiles` goes, and the workspace outside which it writes nothing. */
export interface RestoreOptions extends WorkspaceOptions {
  /** Undo the changes that were logged after this `seq`. */
  readonly after: number
  /** Hears what the user should be told: what the restore cannot undo, and how to take it back. */
  readonly onNote?: ((text: string) => void) | undefined
}

type Restoring = Effect.Effect<ReadonlyArray<RestoredFile>, WakelineError>

/**
 * Puts each file that the agent changed after some event back as it was then. A file that anything else has changed
 * is skipped and reported. It takes the runtime of either API, and returns an Effect or a Promise to match.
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
  return withEitherRuntime(runtime, (log) => restoreAll(log, id, options))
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
      undoEdits(workspace, history, (hash) => Effect.map(log.blob(id, hash), (bytes) => bytes ?? contents.get(hash))),
    ).pipe(Effect.map((files) => files.filter((file) => file !== undefined)))

  for (const note of yield* gapsIn(log, timeline, after)) onNote(note)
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
    const files = [...(yield* attempt(() => undoChanges(store, plan.recorded))), ...(yield* restoreEdits(plan))]
    onNote(limitsOf(plan))
    const kept = `The files as they were before this restore are tree ${saved.tree} in ${store.directory}.`
    const way = yield* Effect.orElseSucceed(
      attempt(() => writeRedoScript(store, saved)),
      () => kept,
    )
    if (way) onNote(way)
    return files
  }).pipe(Effect.uninterruptible)
})
