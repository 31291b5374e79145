/** How many lines a page has unless the model asks for another number. */
export const PAGE_LINES = 2000

// Below the runtime's default cut, so that a page ends between lines and says where to go on.
const PAGE_CHARS = 45_000
const LINE_CHARS = 1_000_000

/** A line as the model sees it. */
export const numbered = (number: number, line: string): string => `${number}\t${line.toWellFormed()}`

/** A run of a text's lines, numbered. `total` counts all of the text's lines. */
export interface Page {
  readonly lines: ReadonlyArray<string>
  readonly total: number
}

/** Up to `limit` lines from line `offset`: fewer when they are long, but at least one if there is one. */
export const page = (text: string, offset: number, limit: number): Page => {
  const lines: Array<string> = []
  let room = PAGE_CHARS
  let total = 0

  for (const line of linesOf(text)) {
    total++
    if (total < offset || lines.length >= limit || room < 0) continue

    const shown = numbered(total, line.length > LINE_CHARS ? `${line.slice(0, LINE_CHARS)}… [line cut]` : line)
    room -= shown.length + 1
    if (room >= 0 || lines.length === 0) lines.push(shown)
  }
  return { lines, total }
}

function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf("\n", start)
    const end = found === -1 ? text.length : found
    yield text.slice(start, text[end - 1] === "\r" ? end - 1 : end)
    start = end + 1
  }
}
