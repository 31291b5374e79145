import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff"
import { decode } from "./encoding.ts"
import { withLf } from "./replace.ts"

const MAX_CHARS = 20_000
// Bounds on work, not on time, so that the same change always gives the same diff.
const MAX_COMPARED_BYTES = 2 * 1024 * 1024
const MAX_CHANGED_LINES = 2000

/** A unified diff between two contents of a file, cut to a readable size. `undefined` is a file that is not there. */
export const diffOf = (
  path: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
  maxChangedLines: number = MAX_CHANGED_LINES,
): string => {
  const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"]
  const summary = (text: string): string => `--- ${from}\n+++ ${to}\n[${text}]\n`

  if ([before, after].some((bytes) => bytes && bytes.length > MAX_COMPARED_BYTES)) {
    return summary("too large to compare")
  }

  const [oldText, newText] = [before, after].map((bytes) => (bytes ? decode(bytes)?.text.toWellFormed() : ""))
  if (oldText === undefined || newText === undefined) return summary("binary content")

  const patch = createTwoFilesPatch(from, to, withLf(oldText), withLf(newText), undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
    maxEditLength: maxChangedLines,
  })
  if (patch === undefined) return summary(`more than ${maxChangedLines} lines changed`)
  return patch.length > MAX_CHARS ? `${patch.slice(0, patch.lastIndexOf("\n", MAX_CHARS))}\n[diff cut]\n` : patch
}
