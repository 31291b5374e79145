// Follows each line of a file through its changes.
import { diffArrays } from "diff"
import { decode } from "../files/encoding.ts"
import { redact } from "../secrets.ts"
import { type Change, contentOf, isCertain, presentOf } from "./changes.ts"
import { type CheckpointStore, fromGitPath, type GitPath } from "./store.ts"
import type { Author } from "./timeline.ts"

// A bound on work. A change of more lines than this counts as a rewrite of the file.
const MAX_CHANGED_LINES = 5000

/** A line of a file, and the call that wrote it if the agent did. */
export interface BlamedLine {
  readonly text: string
  readonly author?: Author | undefined
}

const linesOf = (bytes: Buffer | undefined): ReadonlyArray<string> =>
  (bytes && decode(bytes)?.text.match(/[^\n]*\n|[^\n]+/g))?.map((line) => line.replace(/\r?\n$/, "")) ?? []

/** The lines of the next content. Those that are new get `author`. */
const carry = (lines: ReadonlyArray<BlamedLine>, next: Buffer | undefined, author?: Author): Array<BlamedLine> => {
  const [old, texts] = [lines.map(({ text }) => text), [...linesOf(next)]]
  const parts = diffArrays(old, texts, { maxEditLength: MAX_CHANGED_LINES })
  if (parts === undefined) return texts.map((text) => ({ text, author }))

  let at = 0
  return parts.flatMap(({ added, removed, value }) => {
    if (added) return value.map((text) => ({ text, author }))
    at += value.length
    return removed ? [] : lines.slice(at - value.length, at)
  })
}

/** The lines that a file has now. */
export const blameOf = async (
  store: CheckpointStore,
  name: GitPath,
  changes: ReadonlyArray<Change>,
): Promise<Array<BlamedLine>> => {
  const { bytes } = presentOf(store, name)
  if (!bytes || !decode(bytes)) throw new Error(`${fromGitPath(name)} is no text file in the workspace. Name one.`)

  let lines: Array<BlamedLine> = []
  for (const { before, after, span } of changes.filter(isCertain)) {
    lines = carry(carry(lines, await contentOf(store, before)), await contentOf(store, after), span.author)
  }
  return carry(lines, bytes).map((line) => ({ ...line, text: redact(store.workspace.secrets, line.text) }))
}
