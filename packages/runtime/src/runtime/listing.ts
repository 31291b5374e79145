// Finding and removing stored sessions.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checking } from "../check.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import { withLease } from "../log/lease.ts"
import { requireSession } from "../log/read.ts"
import type { Lease, SessionInfo, SessionQuery, Store } from "../log/store.ts"
import { wakes } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import { type OpenAsk, openAsks } from "../session/status.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import type { ListedSession, SessionFilter } from "./runtime.ts"
import { searchSessions } from "./search.ts"

const isDamaged = ({ reason }: StoreError): boolean => reason === "damaged"

const Filter = Schema.Struct({
  user: Schema.optional(Schema.String),
  root: Schema.optional(Schema.String),
  roots: Schema.optional(Schema.Boolean),
  search: Schema.optional(Schema.String),
  limit: Schema.optional(Schema.NonNegativeInt),
  after: Schema.optional(Schema.Struct({ id: Schema.String, updated: Schema.Finite })),
})

export const listSessions = Effect.fnUntraced(function* (
  store: Store,
  filter: SessionFilter,
): Effect.fn.Return<ReadonlyArray<ListedSession>, WakelineError> {
  const { user, root, roots, search, limit, after } = yield* checking(() => checked(Filter, filter, "filter"))
  const query = { due: filter.due, user, root, roots, after, limit }
  return yield* search ? searchSessions(store, query, search) : listInPages(store, query)
})

const LISTED_AT_A_TIME = 500

/** The sessions of a query for as long as they were updated at `since` or later. */
const pagesOf = Effect.fnUntraced(function* (
  store: Store,
  { limit = Number.POSITIVE_INFINITY, after, ...query }: SessionQuery,
  since = Number.NEGATIVE_INFINITY,
): Effect.fn.Return<ReadonlyArray<SessionInfo>, StoreError> {
  const found: Array<SessionInfo> = []
  while (found.length < limit) {
    yield* yieldToEventLoop
    const size = Math.min(LISTED_AT_A_TIME, limit - found.length)
    const page = yield* store.sessions({ ...query, after: found.at(-1) ?? after, limit: size })
    const recent = page.filter(({ updated }) => updated >= since)
    found.push(...recent)
    if (recent.length < size) break
  }
  return found
})

/** A session that writes meanwhile moves to the front, where a second look finds it. */
const listInPages = Effect.fnUntraced(function* (
  store: Store,
  query: SessionQuery,
): Effect.fn.Return<ReadonlyArray<SessionInfo>, StoreError> {
  // These are sorted whole for each page.
  if (query.root !== undefined || query.due) return yield* store.sessions(query)
  const found = yield* pagesOf(store, query)
  if (found.length < LISTED_AT_A_TIME || query.after) return found

  const front = yield* pagesOf(store, query, found[0]?.updated)
  const moved = new Set(front.map(({ id }) => id))
  return [...front, ...found.filter(({ id }) => !moved.has(id))].slice(0, query.limit)
})

/** Reads only the logs that the index lists as asking. A damaged one must not hide the others. */
export const listAsks = Effect.fnUntraced(function* (
  store: Store,
  filter: Pick<SessionFilter, "user">,
): Effect.fn.Return<ReadonlyArray<OpenAsk>, WakelineError> {
  const { user } = yield* checking(() => checked(Filter, filter, "filter"))
  const asks = yield* Effect.forEach(yield* store.sessions({ user, asking: true }), ({ id }) =>
    load(store, id).pipe(
      Effect.map(({ state }) => openAsks(id, state)),
      Effect.catchIf(isDamaged, () => Effect.succeed([])),
    ),
  )
  return asks.flat()
})

export const readMemory = (store: Store, id: string, space: string): Effect.Effect<JsonObject, WakelineError> =>
  requireSession(store, id).pipe(
    Effect.zipRight(load(store, id)),
    Effect.map(({ state }) => Object.fromEntries(sortedEntries(spaceOf(state.memory, space)))),
  )

export const deleteSession = (store: Store, id: string): Effect.Effect<void, WakelineError> =>
  Effect.flatMap(
    requireSession(store, id),
    ({ root }): Effect.Effect<void, WakelineError> =>
      root === id
        ? Effect.asVoid(withLease(store, id, store.remove))
        : new InvalidInput({ message: `"${id}" is part of session "${root}". Delete that one.` }),
  )

export const pruneSessions = Effect.fnUntraced(function* (
  store: Store,
  cutoff: number,
): Effect.fn.Return<ReadonlyArray<string>, WakelineError> {
  const isStale = ({ updated, due, wakeAt }: SessionInfo): boolean => updated <= cutoff && !due && wakeAt === undefined
  const roots = (yield* pagesOf(store, { roots: true })).filter(isStale)

  const removeIfStale = Effect.fnUntraced(function* (lease: Lease): Effect.fn.Return<boolean, WakelineError> {
    const tree = yield* store.sessions({ root: lease.root })
    if (!tree.every(isStale) || (yield* Effect.exists(tree, ({ id }) => hasWorkLeft(store, id)))) return false
    // Mail needs no lease, so some may have been accepted since.
    return yield* store.remove(lease, { unlessWoken: true })
  })
  return yield* Effect.filter(
    roots.map(({ id }) => id),
    (id) => withLease(store, id, removeIfStale).pipe(Effect.catchTag("SessionBusy", () => Effect.succeed(false))),
  )
})

/** An ask, or a message in a parked inbox, waits for a person, who may take days. A damaged session cannot go on. */
const hasWorkLeft = (store: Store, id: string): Effect.Effect<boolean, StoreError> =>
  load(store, id).pipe(
    Effect.map(
      ({ state }) =>
        state.turn !== undefined || state.inbox.some(wakes) || state.background.length + state.signals.length > 0,
    ),
    Effect.catchIf(isDamaged, () => Effect.succeed(false)),
  )
