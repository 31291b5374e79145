// Reads a CSV file as a spreadsheet saves it: with any common delimiter, a title above the header, and empty rows.
import { readFile } from "node:fs/promises"
import { parse } from "csv-parse/sync"

/** `line` is where the row ends in the file. */
export interface Row {
  readonly line: number
  readonly cells: ReadonlyArray<string>
}

export interface Table {
  readonly columns: ReadonlyArray<string>
  readonly rows: ReadonlyArray<Row>
  /** What was not taken as data: titles, notes, repeated headers and rows of totals. */
  readonly skipped: ReadonlyArray<Row>
}

const DELIMITERS = [",", ";", "\t", "|"]
const TOTAL = /^(grand |sub-?)?totals?:?$/i

/** Throws an error that says what is wrong, and where. */
export const readTable = async (path: string): Promise<Table> => {
  const bytes = await readFile(path)
  const delimiter = bestOf(DELIMITERS, (candidate) => fit(rowsOf(bytes, candidate, true)))
  const all = rowsOf(bytes, delimiter, false)

  const garbled = all.find(({ cells }) => cells.some((cell) => /[\0\ufffd]/.test(cell)))
  if (garbled) throw new Error(`Line ${garbled.line} is not UTF-8 text. Save the file as "CSV UTF-8".`)

  const header = all.find((row) => filled(row).length > Math.max(1, usualWidth(all) / 2))
  if (header === undefined) throw new Error("There is no header. The file needs a row of at least two column names.")
  const isData = (row: Row): boolean =>
    row.line > header.line &&
    filled(row).length > 1 &&
    !TOTAL.test(filled(row)[0] ?? "") &&
    filled(row).join() !== filled(header).join()

  const rows = all.filter(isData)
  const wide = rows.find(({ cells }) => cells.slice(header.cells.length).some((cell) => cell !== ""))
  if (wide) throw new Error(`Line ${wide.line} has more cells than the header. Quote values that hold "${delimiter}".`)
  return { columns: header.cells, rows, skipped: all.filter((row) => row !== header && !isData(row)) }
}

/** A trial skips what it cannot parse, since most delimiters that it tries are wrong. */
const rowsOf = (bytes: Buffer, delimiter: string, isTrial: boolean): ReadonlyArray<Row> => {
  const rows: Array<Row> = []
  parse(bytes, {
    bom: true,
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: isTrial,
    on_record: (cells, { lines }) => {
      rows.push({ line: lines, cells: cells.map((cell) => cell.normalize("NFKC").trim()) })
      return null
    },
  })
  return rows.filter((row) => filled(row).length > 0)
}

const filled = ({ cells }: Row): ReadonlyArray<string> => cells.filter((cell) => cell !== "")

const usualWidth = (rows: ReadonlyArray<Row>): number =>
  rows.map((row) => filled(row).length).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0

/** The right delimiter splits the most rows, the header among them. */
const fit = (rows: ReadonlyArray<Row>): number => rows.filter(({ cells }) => cells.length > 1).length

const bestOf = <A>(candidates: ReadonlyArray<A>, score: (candidate: A) => number): A =>
  candidates
    .map((candidate) => ({ candidate, points: score(candidate) }))
    .reduce((best, next) => (next.points > best.points ? next : best)).candidate
