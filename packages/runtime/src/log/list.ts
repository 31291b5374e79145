// Listing any number of sessions, a page at a time.
import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import type { SessionInfo, SessionQuery, Store } from "./store.ts"

const PAGE = 500

/** The sessions of a query that were updated at `since` or later. */
const pagesOf = Effect.fnUntraced(function* (
  store: Store,
  { limit = Number.POSITIVE_INFINITY, after, ...query }: SessionQuery,
  since = Number.NEGATIVE_INFINITY,
): Effect.fn.Return<ReadonlyArray<SessionInfo>, StoreError> {
  const found: Array<SessionInfo> = []
  while (found.length < limit) {
    yield* yieldToEventLoop
    const size = Math.min(PAGE, limit - found.length)
    const page = yield* store.sessions({ ...query, after: found.at(-1) ?? after, limit: size })
    const recent = page.filter(({ updated }) => updated >= since)
    found.push(...recent)
    if (recent.length < size) break
  }
  return found
})

/** All the sessions of a query. One that writes meanwhile moves to the front, so the front is read again at the end. */
export const listInPages = Effect.fnUntraced(function* (
  store: Store,
  query: SessionQuery,
): Effect.fn.Return<ReadonlyArray<SessionInfo>, StoreError> {
  // The store would sort all of these again for each page.
  if (query.root !== undefined || query.due) return yield* store.sessions(query)
  const found = yield* pagesOf(store, query)
  if (found.length < PAGE || query.after) return found

  const front = yield* pagesOf(store, query, found[0]?.updated)
  const moved = new Set(front.map(({ id }) => id))
  return [...front, ...found.filter(({ id }) => !moved.has(id))].slice(0, query.limit)
})
