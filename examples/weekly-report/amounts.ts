// Reads a column of numbers as people write them: 1,234.50, 1.234,50, $12 or (40).

/** A value, and the line that it is on. */
export interface Cell {
  readonly line: number
  readonly text: string
}

export type DecimalMark = "." | ","

const DIGITS: Readonly<Record<DecimalMark, RegExp>> = {
  ".": /^(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3}|(?=\.))(\.\d+)?(e[+-]?\d+)?$/i,
  ",": /^(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,))(,\d+)?(e[+-]?\d+)?$/i,
}

const read = (text: string, mark: DecimalMark): number | undefined => {
  const bare = text.replace(/[\s'’\p{Sc}]/gu, "").replace("−", "-")
  const negated = /^-(.+)$|^(.+)-$|^\((.+)\)$/.exec(bare)?.slice(1).join("")
  const digits = negated ?? bare.replace(/^\+/, "")
  if (!DIGITS[mark].test(digits)) return undefined

  const size = Number(digits.replaceAll(mark === "." ? "," : ".", "").replace(",", "."))
  return negated === undefined ? size : -size
}

/** The whole column decides what its decimal mark is. Throws where that leaves doubt, or a value is no number. */
export const readAmounts = (cells: ReadonlyArray<Cell>, given?: DecimalMark): ReadonlyArray<number> => {
  const telling = (mark: DecimalMark, other: DecimalMark): boolean =>
    cells.some(({ text }) => read(text, mark) !== undefined && read(text, other) === undefined)
  const mark = given ?? (telling(".", ",") ? "." : telling(",", ".") ? "," : undefined)

  const currencies = new Set(cells.flatMap(({ text }) => text.match(/\p{Sc}/u) ?? []))
  if (currencies.size > 1) throw new Error(`The column mixes ${[...currencies].join(" and ")}. Convert to one of them.`)

  return cells.map(({ line, text }) => {
    const amount = read(text, mark ?? ".")
    if (amount === undefined) throw new Error(`Line ${line}: "${text}" is not a number like the others. Correct it.`)
    if (mark === undefined && amount !== read(text, ",")) {
      throw new Error(`Line ${line}: "${text}" can be read in two ways. Say which decimal mark the file uses.`)
    }
    return amount
  })
}
