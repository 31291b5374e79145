// Reading a page of a log, in stretches that are too short to hold the event loop.
import * as Effect from "effect/Effect"
import type { StoreError } from "../../errors.ts"
import { yieldToEventLoop } from "../../task/yield.ts"
import type { Row, Store } from "../store.ts"
import { type prepareStatements, type StoredRow, toRows } from "./statements.ts"

/** How many rows one statement goes through in search of a rare type. */
const STRETCH = 4000

/** The store's `read`. */
export const pageReader =
  (
    sql: ReturnType<typeof prepareStatements>,
    query: <A>(work: () => A) => Effect.Effect<A, StoreError>,
  ): Store["read"] =>
  (session, { after, limit, bytes = Number.POSITIVE_INFINITY, types }) => {
    /** Adds to a page, and says whether it is full. */
    const fill = (page: Array<StoredRow>, rows: Iterable<StoredRow>): boolean => {
      let size = page.reduce((sum, row) => sum + Buffer.byteLength(row[4]), 0)
      for (const row of rows) {
        size += Buffer.byteLength(row[4])
        if (page.push(row) >= limit || size >= bytes) return true
      }
      return false
    }

    const from = (after: number, earlier: ReadonlyArray<StoredRow>): Effect.Effect<ReadonlyArray<Row>, StoreError> => {
      const through = types ? after + STRETCH : Number.MAX_SAFE_INTEGER
      const stretch = query(() => {
        const page = [...earlier]
        const rows = types
          ? sql.eventsOfTypes.iterate({ session, after, through, types: JSON.stringify(types) })
          : sql.events.iterate({ session, after, through })
        const isFull = fill(page, rows)
        const rest = { session, after: through, through: Number.MAX_SAFE_INTEGER }
        return { page, isDone: isFull || types === undefined || sql.goesOn.get(rest) === undefined }
      })
      return Effect.flatMap(stretch, ({ page, isDone }) =>
        isDone ? Effect.succeed(toRows(session, page)) : Effect.flatMap(yieldToEventLoop, () => from(through, page)),
      )
    }
    return limit > 0 ? from(after, []) : Effect.succeed([])
  }
