// The words of a notice, and how much one may hold.

/** How many files a notice names. The others are counted. */
export const MAX_NAMED = 20

/** What the diffs of one notice share. */
export const DIFF_CHARS = 4000

/** What became of one file. A `restored` one is again as the agent last saw it. */
export interface Change {
  readonly path: string
  readonly kind: "created" | "changed" | "deleted" | "restored"
  /** What follows the name: a diff, or why there is none. */
  readonly detail?: string
}

/** One text for any number of changes. */
export const noticeOf = (changes: ReadonlyArray<Change>): string => {
  const files = changes.length === 1 ? "1 file" : `${changes.length} files`
  const unnamed = changes.slice(MAX_NAMED)
  return [
    `${files} changed on disk, other than through your file tools:`,
    ...changes.slice(0, MAX_NAMED).map(lineOf),
    ...(unnamed.length > 0 ? [`And ${unnamed.length} more (${tally(unnamed)}). Read a file again to rely on it.`] : []),
  ].join("\n")
}

// A name with a line break in it must not pass for further lines of the notice.
const lineOf = ({ path, kind, detail = "" }: Change): string =>
  `- ${kind}: ${/\p{Cc}/u.test(path) ? JSON.stringify(path) : path}${kind === "restored" ? RESTORED : detail}`

const RESTORED = " (again as you last saw it)"

const tally = (changes: ReadonlyArray<Change>): string =>
  [...new Set(changes.map(({ kind }) => kind))]
    .sort()
    .map((kind) => `${changes.filter((change) => change.kind === kind).length} ${kind}`)
    .join(", ")
