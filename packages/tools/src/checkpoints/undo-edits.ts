// Undoes what the file tools did, from the `file.changed` events that they log. It needs no checkpoint.
import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { WakelineError } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { type FileChange, lock } from "../files/change.ts"
import { load, stage } from "../files/disk.ts"
import { hashOf } from "../files/seen.ts"
import { locateWritable } from "../files/writable.ts"
import { ToolError } from "../tool-error.ts"
import { contains, type Workspace } from "../workspace.ts"
import type { RestoredFile } from "./undo-changes.ts"

/** A change in the terms of the file tools' log, in which no file is `null`. */
export type Edit = Omit<FileChange, "after"> & { readonly after: string | null; readonly seq: number }

/** One file's changes, oldest first. */
export type History = [Edit, ...Array<Edit>]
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
 * Where undoing a file's changes leads from its present content. A change whose result is not the content at hand is
 * skipped: it was logged and then lost to a kill, or it has been undone before.
 */
const unwind = (history: History, present: string | null): string | null =>
  history.reduceRight((hash, { before, after }) => (hash === after ? before : hash), present)

/** Puts one file back as it was before its edits. Gives nothing if it is so already. */
export const undoEdits = (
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
