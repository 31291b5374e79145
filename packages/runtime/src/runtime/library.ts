// Finding and removing stored sessions.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checking } from "../check.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import { withLease } from "../log/lease.ts"
import { requireSession } from "../log/read.ts"
import type { Lease, SessionInfo, Store } from "../log/store.ts"
import { wakes } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import { type OpenAsk, openAsks } from "../session/status.ts"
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
  return yield* search ? searchSessions(store, query, search) : store.sessions(query)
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
  const roots = (yield* store.sessions({ roots: true })).filter(isStale)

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
