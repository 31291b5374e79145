// Decides which files an undo takes from checkpoints, and which from what the file tools logged.

import * as Path from "node:path"
import { MAX_FILE_MB } from "../files/disk.ts"
import { hashOf } from "../files/seen.ts"
import type { WorkspaceState } from "./capture.ts"
import { type Change, type Changes, changesByFile, contentOf, isCertain, UNKNOWN, type Version } from "./changes.ts"
import { type CheckpointStore, fromGitPath, type GitPath, toGitPath } from "./store.ts"
import type { Span, Timeline } from "./timeline.ts"
import type { Edit } from "./undo-edits.ts"

const MAX_NAMED = 10

/** Every change after some event, each file in one of the two forms. */
export interface Plan {
  readonly recorded: Map<GitPath, Changes>
  readonly edits: ReadonlyArray<Edit>
  /** The contents that `edits` name and the database lacks. */
  readonly contents: ReadonlyMap<string, Buffer>
  /** Ignored files and nested repositories that came, went or changed. */
  readonly leftOut: ReadonlyArray<string>
}

/** The plan for a session without checkpoints. */
export const withoutCheckpoints = (edits: ReadonlyArray<Edit>): Plan => ({
  recorded: new Map(),
  edits,
  contents: new Map(),
  leftOut: [],
})

/**
 * The file tools also change what checkpoints miss, such as an ignored file. All of such a file's history is put in
 * their terms, so that it is undone whole or not at all.
 */
export const planOf = async (
  store: CheckpointStore,
  spans: ReadonlyArray<Span>,
  logged: Timeline["edits"],
  now?: WorkspaceState,
): Promise<Plan> => {
  const recorded = await changesByFile(store, spans, now)
  const nameFor = ({ path }: Edit): GitPath => toGitPath(Path.relative(store.workspace.root, path))
  const covers = (change: Change, { seq }: Edit): boolean =>
    isCertain(change) && change.span.start < seq && seq < change.span.end
  const missed = logged.filter((edit) => !recorded.get(nameFor(edit))?.some((change) => covers(change, edit)))

  const edits: Array<Edit> = [...missed]
  const contents = new Map<string, Buffer>()
  const keep = async (version: Version): Promise<string | null> => {
    const bytes = await contentOf(store, version)
    if (bytes) contents.set(hashOf(bytes), bytes)
    return bytes ? hashOf(bytes) : null
  }
  for (const edit of missed) {
    for (const { before, after, span } of recorded.get(nameFor(edit))?.filter(isCertain) ?? []) {
      edits.push({ path: edit.path, before: await keep(before), after: await keep(after), seq: span.end })
    }
    recorded.delete(nameFor(edit))
  }

  const isByDesign = ({ before, omission }: Change): boolean =>
    before === UNKNOWN && (omission === "ignored" || omission === "repository")
  const leftOut = [...recorded].filter(([, changes]) => changes.every(isByDesign)).map(([name]) => name)
  for (const name of leftOut) recorded.delete(name)
  return { recorded, edits: edits.sort((a, b) => a.seq - b.seq), contents, leftOut: leftOut.map(fromGitPath) }
}

/** Says what an undo cannot take back. */
export const limitsOf = ({ leftOut }: Plan): string => {
  const more = leftOut.length > MAX_NAMED ? ` and ${leftOut.length - MAX_NAMED} more` : ""
  const named = leftOut.length > 0 ? `, such as ${leftOut.slice(0, MAX_NAMED).join(", ")}${more}` : ""
  return `Changes to ignored files, nested repositories and files over ${MAX_FILE_MB} MB are not undone${named}.`
}
