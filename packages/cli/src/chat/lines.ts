// Text as lines that fit the terminal, measured in its cells.
import { Markdown, type MarkdownTheme, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui"
import type { Style } from "../view/style.ts"
import { plain } from "../view/text.ts"

const MAX_NESTING = 8

/** Lines for the terminal. */
export type Lines = ReadonlyArray<string>

/** What all drawing depends on. */
export interface Canvas {
  readonly width: number
  readonly style: Style
}

// A terminal's tab stops depend on the column, so a line with a tab has no width of its own.
const withoutTabs = (text: string): string => text.replaceAll("\t", "    ")

/** A line that is no wider than the terminal. The library ends the process over one that is. */
export const fit = (line: string, width: number): string => {
  const spaced = withoutTabs(line)
  return visibleWidth(spaced) <= width ? spaced : truncateToWidth(spaced, width, "…")
}

/** All of a text from outside, plain and wrapped, after a mark that the further lines are indented by. */
export const hangingIndent = (
  mark: string,
  text: string,
  width: number,
  paint = (line: string): string => line,
): Lines => {
  const indent = visibleWidth(mark)
  return wrapTextWithAnsi(withoutTabs(plain(text)), Math.max(2, width - indent)).map(
    (line, index) => (index === 0 ? mark : " ".repeat(indent)) + paint(line),
  )
}

/** Two texts at the ends of one line, or on two lines where they do not fit on one. */
export const spread = (left: string, right: string, width: number): Lines => {
  const gap = width - visibleWidth(left) - visibleWidth(right)
  return gap >= 2 ? [left + " ".repeat(gap) + right] : [left, right]
}

const themeOf = ({ bold, dim, cyan, italic, underline, struck }: Style): MarkdownTheme => ({
  heading: cyan,
  link: cyan,
  linkUrl: dim,
  code: cyan,
  codeBlock: cyan,
  codeBlockBorder: dim,
  quote: dim,
  quoteBorder: dim,
  hr: dim,
  listBullet: dim,
  bold,
  italic,
  underline,
  strikethrough: struck,
})

/** Once nested quotes have used up the width, each further level multiplies the library's lines. */
const nestsTooDeep = (text: string, width: number): boolean => {
  const levels = Math.min(MAX_NESTING, Math.floor(width / 4)) + 1
  return new RegExp(String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){${levels}}`, "m").test(text)
}

/** A model's Markdown, or where that cannot be laid out, its source. */
export const markdown = (source: string, { width, style }: Canvas): Lines => {
  const text = plain(source).trim()
  if (nestsTooDeep(text, width)) return hangingIndent("", text, width)

  try {
    return new Markdown(text, 0, 0, themeOf(style)).render(width).map((line) => line.trimEnd())
  } catch {
    // The parser recurses, so emphasis can nest too deep for it, and the text would be there again on every resume.
    return hangingIndent("", text, width)
  }
}
