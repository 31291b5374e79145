// Finding and removing stored sessions.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checked, checking } from "../check.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import { type JsonObject, textOf } from "../log/content.ts"
import { withLease } from "../log/lease.ts"
import { readEvents, requireSession } from "../log/read.ts"
import type { Lease, SessionInfo, Store } from "../log/store.ts"
import { wakes } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import { type OpenAsk, openAsks } from "../session/status.ts"
import type { SessionFilter } from "./runtime.ts"

const SEARCHED = ["message.queued", "message.edited", "model.replied", "tool.finished"] as const

/** One spelling for all the cases and compositions of a text. */
const comparable = (text: string): string => text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ")

const isDamaged = ({ reason }: StoreError): boolean => reason === "damaged"

const mentions = (store: Store, id: string, needle: string): Effect.Effect<boolean, StoreError> =>
  readEvents(store, id, { types: SEARCHED }).pipe(
    Stream.find(({ content }) => comparable(textOf(content)).includes(needle)),
    Stream.runHead,
    Effect.map(Option.isSome),
    // One damaged session must not hide the others.
    Effect.catchIf(isDamaged, () => Effect.succeed(false)),
  )

const Filter = Schema.Struct({
  user: Schema.optional(Schema.String),
  limit: Schema.optional(Schema.NonNegativeInt),
  after: Schema.optional(Schema.Struct({ id: Schema.String, updated: Schema.Finite })),
})

export const listSessions = Effect.fnUntraced(function* (
  store: Store,
  filter: SessionFilter,
): Effect.fn.Return<ReadonlyArray<SessionInfo>, WakelineError> {
  const { user, limit, after } = yield* checking(() => checked(Filter, filter, "filter"))
  const { due, search } = filter
  if (!search) return yield* store.sessions({ due, user, after, limit })

  const found: Array<SessionInfo> = []
  for (const session of yield* store.sessions({ due, user, after })) {
    if (found.length === limit) break
    if (yield* mentions(store, session.id, comparable(search))) found.push(session)
  }
  return found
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
  const roots = (yield* store.sessions({})).filter((session) => session.parent === null && isStale(session))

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
