// Finding and removing stored sessions.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import { textOf } from "../log/content.ts"
import { withLease } from "../log/lease.ts"
import { readEvents, requireSession } from "../log/read.ts"
import type { Lease, SessionInfo, Store } from "../log/store.ts"
import { wakes } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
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

export const listSessions = (
  store: Store,
  { due, search }: SessionFilter,
): Effect.Effect<ReadonlyArray<SessionInfo>, StoreError> =>
  Effect.flatMap(store.sessions({ due }), (sessions) =>
    search ? Effect.filter(sessions, ({ id }) => mentions(store, id, comparable(search))) : Effect.succeed(sessions),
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
  const isStale = ({ updated, due }: SessionInfo): boolean => updated <= cutoff && !due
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
    Effect.map(({ state }) => state.turn !== undefined || state.inbox.some(wakes)),
    Effect.catchIf(isDamaged, () => Effect.succeed(false)),
  )
