// Fits text that came from a model, a tool or a sender to a terminal.
import { stripVTControlCharacters } from "node:util"

// Control characters but tab and newline, and the marks that reverse the direction of what follows.
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu

/** Text that cannot move the cursor, change colours or talk to the terminal. */
export const plain = (text: string): string => stripVTControlCharacters(text).replace(CONTROLS, "")

/** A command's output as plain text. A line that was rewritten, as a progress bar is, keeps its last form. */
export const plainOutput = (output: string): string =>
  plain(output.replace(/\r+(?=\n|$)/g, "").replace(/^[^\n]*\r/gm, "")).trimEnd()

/** At most `width` characters, with no character cut in two. */
export const clip = (text: string, width: number): string =>
  text.length <= width ? text : `${text.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "")}…`

/** The start of some text, as one plain line. */
export const oneLine = (text: string, width: number): string => clip(plain(text).replace(/\s+/g, " ").trim(), width)

/** "1 line", "2,000 lines". */
export const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`

/** A whole number with commas. `toLocaleString` would spend many milliseconds on loading its tables. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",")

/** The first lines of some text, plain and clipped, and a count of the rest. */
export const excerpt = (text: string, maxLines: number, width: number): ReadonlyArray<string> => {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n")
  const shown = lines.length <= maxLines + 1 ? lines : lines.slice(0, maxLines)
  const rest = lines.length - shown.length
  return [...shown.map((line) => clip(plain(line), width)), ...(rest > 0 ? [`… ${counted(rest, "more line")}`] : [])]
}

/** Rows as lines, with their cells aligned. */
export const columns = (rows: ReadonlyArray<ReadonlyArray<string>>): ReadonlyArray<string> => {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0))
  const align = (cell: string, at: number): string => cell.padEnd(widths[at] ?? 0)
  return rows.map((row) => row.map(align).join("  ").trimEnd())
}

/** A word as a shell must be given it. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
