// Finding a text in stored sessions. It reads their logs, so it takes turns with the rest of the process.

import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import { textOf } from "../log/content.ts"
import type { EventOf } from "../log/events.ts"
import { readPage, unlessDamaged } from "../log/read.ts"
import { decodeRows } from "../log/rows.ts"
import type { SessionQuery, Store } from "../log/store.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import type { ListedSession, Match } from "./runtime.ts"

const SEARCHED = ["message.queued", "message.edited", "model.replied", "tool.finished"] as const
/** How much is taken at a time: sessions to list, sessions to read together, rows of each, and characters of a row. */
const AT_A_TIME = { listed: 200, read: 20, rows: 32, characters: 16_384 }
const CONTEXT = 60
/** The most characters that compose to one. */
const MAX_COMPOSED = 4

/** One spelling for all the cases and compositions of a text. */
const comparable = (text: string): string => text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ")

/** Where the characters from `start` to `end` of a text's comparable spelling lie in the text as it is written. */
const asWritten = (text: string, start: number, end: number): readonly [number, number] => {
  const points = [...text]
  const prefix = (count: number): string => points.slice(0, count).join("")
  const mostWithin = (length: number): number => {
    let [low, high] = [0, points.length]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if (comparable(prefix(middle)).length <= length) low = middle
      else high = middle - 1
    }
    return low
  }
  // The last character is taken whole, be it a ligature or a letter with its accents.
  const wholeEnd = comparable(prefix(mostWithin(end - 1) + 1)).length
  return [prefix(mostWithin(start)).length, prefix(mostWithin(wholeEnd)).length]
}

const snippet = (text: string, start: number, end: number): Omit<Match, "seq"> => ({
  before: [...text.slice(Math.max(0, start - 2 * CONTEXT), start)].slice(-CONTEXT).join("").toWellFormed(),
  text: text.slice(start, end).toWellFormed(),
  after: [...text.slice(end, end + 2 * CONTEXT)].slice(0, CONTEXT).join("").toWellFormed(),
})

const firstMatch = Effect.fnUntraced(function* (
  store: Store,
  session: string,
  needle: string,
): Effect.fn.Return<Match | undefined, StoreError> {
  const { rows: limit, characters } = AT_A_TIME
  for (let after = 0; ; ) {
    const { rows, isFull } = yield* readPage(store, session, { after, limit, types: SEARCHED })
    for (const row of rows) {
      after = row.seq
      const [event] = yield* decodeRows([row])
      const text = textOf((event as EventOf<(typeof SEARCHED)[number]>).content)
      for (let from = 0; from < text.length; from += characters) {
        yield* yieldToEventLoop
        const part = text.slice(from, from + characters + MAX_COMPOSED * needle.length)
        const index = comparable(part).indexOf(needle)
        if (index < 0) continue
        const [start, end] = asWritten(part, index, index + needle.length)
        return { seq: row.seq, ...snippet(text, from + start, from + end) }
      }
    }
    if (!isFull) return undefined
  }
})

/** The sessions of a query that hold `text`, each with its first match. A damaged one does not hide the others. */
export const searchSessions = Effect.fnUntraced(function* (
  store: Store,
  { limit = Number.POSITIVE_INFINITY, ...query }: SessionQuery,
  text: string,
): Effect.fn.Return<ReadonlyArray<ListedSession>, StoreError> {
  const needle = comparable(text)
  const ifMatching = (session: ListedSession): Effect.Effect<ReadonlyArray<ListedSession>, StoreError> =>
    Effect.map(unlessDamaged(firstMatch(store, session.id, needle), undefined), (match) =>
      match ? [{ ...session, match }] : [],
    )

  const found: Array<ListedSession> = []
  let { after } = query
  do {
    yield* yieldToEventLoop
    const page = yield* store.sessions({ ...query, after, limit: AT_A_TIME.listed })
    // PostgreSQL answers the reads of a group in one round trip.
    for (const group of Arr.chunksOf(page, AT_A_TIME.read)) {
      found.push(...(yield* Effect.forEach(group, ifMatching, { concurrency: "unbounded" })).flat())
      if (found.length >= limit) return found.slice(0, limit)
    }
    after = page[AT_A_TIME.listed - 1]
  } while (after)
  return found
})
