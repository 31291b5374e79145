// Listing sessions, asks and memory without opening a session.

import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checking } from "../check.ts"
import type { WakelineError } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import { listInPages } from "../log/list.ts"
import { requireSession, unlessDamaged } from "../log/read.ts"
import type { Store } from "../log/store.ts"
import { load, NEW_SESSION } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import { type OpenAsk, openAsks } from "../session/status.ts"
import type { ListedSession, SessionFilter } from "./runtime.ts"
import { searchSessions } from "./search.ts"

const Filter = Schema.Struct({
  user: Schema.optional(Schema.String),
  root: Schema.optional(Schema.String),
  roots: Schema.optional(Schema.Boolean),
  search: Schema.optional(Schema.String),
  limit: Schema.optional(Schema.NonNegativeInt),
  after: Schema.optional(Schema.Struct({ id: Schema.String, updated: Schema.Finite })),
})

/** The runtime's `sessions`. */
export const listSessions = Effect.fnUntraced(function* (
  store: Store,
  filter: SessionFilter,
): Effect.fn.Return<ReadonlyArray<ListedSession>, WakelineError> {
  const { user, root, roots, search, limit, after } = yield* checking(() => checked(Filter, filter, "filter"))
  const query = { due: filter.due, user, root, roots, after, limit }
  return yield* search ? searchSessions(store, query, search) : listInPages(store, query)
})

/** Reads only the logs that the index lists as asking. A damaged one must not hide the others. */
export const listAsks = Effect.fnUntraced(function* (
  store: Store,
  filter: Pick<SessionFilter, "user">,
): Effect.fn.Return<ReadonlyArray<OpenAsk>, WakelineError> {
  const { user } = yield* checking(() => checked(Filter, filter, "filter"))
  const asks = yield* Effect.forEach(yield* store.sessions({ user, asking: true }), ({ id }) =>
    Effect.map(unlessDamaged(load(store, id), NEW_SESSION), ({ state }) => openAsks(id, state)),
  )
  return asks.flat()
})

/** The runtime's `memory`. */
export const readMemory = (store: Store, id: string, space: string): Effect.Effect<JsonObject, WakelineError> =>
  requireSession(store, id).pipe(
    Effect.zipRight(load(store, id)),
    Effect.map(({ state }) => Object.fromEntries(sortedEntries(spaceOf(state.memory, space)))),
  )
