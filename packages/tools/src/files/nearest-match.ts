import { confusablesIn, plainForm } from "./confusable-characters.ts"
import { numbered } from "./page.ts"
import { withLf } from "./replace.ts"

const SEARCHED_LINES = 200_000
const CANDIDATES = 50
const COMPARED_CHARS = 80
const MIN_LIKENESS = 0.4
const SHOWN_LINES = 40
const SHOWN_CHARS = 300

/** What to tell a model whose `wanted` text is not in a file: the passage most like it, and the likely mistake. */
export const describeMiss = (text: string, wanted: string): string => {
  if (/^\d+\t/.test(wanted) && withLf(text).includes(withLf(wanted).replace(/^\d+\t/gm, ""))) {
    return "It begins with line numbers, which read_file adds and the file does not have. Leave them out."
  }

  const lines = withLf(text).split("\n", SEARCHED_LINES)
  const wantedLines = withLf(wanted).trim().split("\n")
  const start = nearest(lines.map(squash), wantedLines.slice(0, SHOWN_LINES).map(squash))
  if (start === undefined) return "Nothing like it was found. Read the file again, and copy the text exactly."

  const passage = lines.slice(start, start + wantedLines.length)
  const shown = passage.slice(0, SHOWN_LINES).map((line, index) => numbered(start + index + 1, clip(line)))
  return `${hint(passage.join("\n"), wanted)}Copy it exactly from the nearest text:\n${shown.join("\n")}`
}

const hint = (passage: string, wanted: string): string => {
  const [inFile, inWanted] = [confusablesIn(passage, wanted), confusablesIn(wanted, passage)]
  if (inFile) return `The file has ${inFile} there, which old_text lacks. `
  if (inWanted) return `old_text has ${inWanted}, which the file lacks there. `
  if (!squash(passage).includes(squash(wanted))) return ""
  if (passage.includes("\t") && !wanted.includes("\t")) return "The file has tabs where old_text has spaces. "
  if (wanted.includes("\t") && !passage.includes("\t")) return "The file has spaces where old_text has tabs. "
  return "Only whitespace differs. "
}

/** Finds the lines most like the longest wanted one, and of those the one whose neighbours fit best. */
const nearest = (lines: ReadonlyArray<string>, wanted: ReadonlyArray<string>): number | undefined => {
  const measures = wanted.map(likenessTo)
  const longest = wanted.reduce((best, line) => (line.length > best.length ? line : best))
  const likeLongest = likenessTo(longest)
  const fit = (start: number): number =>
    measures.reduce((sum, like, index) => sum + like(lines[start + index] ?? ""), 0)

  return lines
    .flatMap((line, index) => {
      const likeness = likeLongest(line)
      return likeness < MIN_LIKENESS ? [] : [{ likeness, start: Math.max(0, index - wanted.indexOf(longest)) }]
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, CANDIDATES)
    .sort((a, b) => fit(b.start) - fit(a.start))[0]?.start
}

/** Measures a line by the share of `wanted`'s runs of three characters that it contains. */
const likenessTo = (wanted: string): ((line: string) => number) => {
  const length = Math.max(1, Math.min(wanted.length, COMPARED_CHARS) - 2)
  const runs = Array.from({ length }, (_, at) => wanted.slice(at, at + 3))
  return (line) => (wanted === "" ? 0 : runs.filter((run) => line.includes(run)).length / length)
}

const squash = (text: string): string => plainForm(text).replace(/\s+/g, "")

const clip = (line: string): string => (line.length > SHOWN_CHARS ? `${line.slice(0, SHOWN_CHARS)}…` : line)
