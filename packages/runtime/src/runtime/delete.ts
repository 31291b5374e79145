// Removing stored sessions.

import * as Effect from "effect/Effect"
import type { StoreError, WakelineError } from "../errors.ts"
import { withLease } from "../log/lease.ts"
import { listInPages } from "../log/list.ts"
import { requireRoot, unlessDamaged } from "../log/read.ts"
import type { Lease, SessionInfo, Store } from "../log/store.ts"
import { wakes } from "../session/inbox.ts"
import { load } from "../session/journal.ts"

/** Removes a root session and its descendants. Fails with `SessionBusy` if it has an owner. */
export const deleteSession = (store: Store, id: string): Effect.Effect<void, WakelineError> =>
  Effect.zipRight(requireRoot(store, id, "Delete"), Effect.asVoid(withLease(store, id, store.remove)))

/** Removes the trees that have been quiet since `cutoff` and have no owner and no work left. Gives their ids. */
export const pruneSessions = Effect.fnUntraced(function* (
  store: Store,
  cutoff: number,
): Effect.fn.Return<ReadonlyArray<string>, WakelineError> {
  const isStale = ({ updated, due, wakeAt }: SessionInfo): boolean => updated <= cutoff && !due && wakeAt === undefined
  const roots = (yield* listInPages(store, { roots: true })).filter(isStale)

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
  unlessDamaged(
    Effect.map(
      load(store, id),
      ({ state }) =>
        state.turn !== undefined || state.inbox.some(wakes) || state.background.length + state.signals.length > 0,
    ),
    false,
  )
