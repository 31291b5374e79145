import { type Tool, tool } from "wakeline"
import { z } from "zod"
import { readAmounts } from "./amounts.ts"
import { readTable, type Table } from "./table.ts"

const SHOWN_ROWS = 5
const SHOWN_GROUPS = 100

const Query = z.object({
  sum: z.string().optional().describe("A column of numbers to add up"),
  by: z.string().optional().describe("A column to group the sum by"),
  decimal: z.enum([".", ","]).optional().describe("The decimal mark, if the numbers leave it in doubt"),
})

/** What a query finds in a table. Without `sum`, that is the table's outline. */
export const inspect = (table: Table, { sum, by, decimal }: z.infer<typeof Query>): object => {
  const { columns, rows, skipped } = table
  if (!sum) {
    const first = rows.slice(0, SHOWN_ROWS).map(({ cells }) => cells)
    return { columns, rows: rows.length, first, skipped: skipped.length, firstSkipped: skipped.slice(0, SHOWN_ROWS) }
  }

  const [summed, grouped] = [indexOf(table, sum), by ? indexOf(table, by) : undefined]
  const counted = rows.filter(({ cells }) => cells[summed])
  const amounts = readAmounts(
    counted.map(({ line, cells }) => ({ line, text: cells[summed] ?? "" })),
    decimal,
  )
  const outcome = { total: add(amounts), rows: counted.length, blankRows: rows.length - counted.length }
  if (grouped === undefined) return outcome

  const groups = new Map<string, { name: string; amounts: Array<number> }>()
  for (const [index, { cells }] of counted.entries()) {
    const name = cells[grouped] || "(blank)"
    const group = groups.get(keyOf(name)) ?? { name, amounts: [] }
    group.amounts.push(amounts[index] ?? 0)
    groups.set(keyOf(name), group)
  }
  const totals = [...groups.values()].map(({ name, amounts }) => ({ name, total: add(amounts) }))
  return { ...outcome, groups: totals.length, largest: totals.sort((a, b) => b.total - a.total).slice(0, SHOWN_GROUPS) }
}

/** The analyst's tool. It reads this one file, and does the arithmetic so that no model has to. */
export const inspectCsv = (path: string): Tool =>
  tool({
    name: "inspect_csv",
    description: "Add up a column of the sales file, in all or by group. With no arguments, show its outline.",
    input: Query,
    concurrent: true,
    idempotent: true,
    run: async (query) => JSON.stringify(inspect(await readTable(path), query)),
  })

const keyOf = (name: string): string => name.toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "")

const indexOf = ({ columns }: Table, name: string): number => {
  const keys = columns.map(keyOf)
  const index = keys.indexOf(keyOf(name))
  if (index < 0) throw new Error(`There is no column "${name}". Use one of: ${columns.join(", ")}.`)
  if (keys.lastIndexOf(keyOf(name)) !== index) throw new Error(`Two columns are named "${name}". Rename one.`)
  return index
}

// Rounding takes off the dust of binary fractions.
const add = (amounts: ReadonlyArray<number>): number => Number(amounts.reduce((sum, next) => sum + next, 0).toFixed(6))
