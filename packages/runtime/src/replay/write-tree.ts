import * as Effect from "effect/Effect"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import { withLease } from "../log/lease.ts"
import { toRow } from "../log/rows.ts"
import type { Blob, Mail, Store } from "../log/store.ts"
import { fold } from "../session/fold.ts"
import { inboxSizeOf, listingOf } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"
import { encodeSnapshot } from "../session/snapshot.ts"
import { initialState } from "../session/state.ts"

export interface Tree {
  readonly root: string
  /** The events of each session, parents first. */
  readonly logs: ReadonlyMap<string, ReadonlyArray<SessionEvent>>
  readonly blobs: ReadonlyArray<Blob>
  readonly mail: ReadonlyArray<Mail>
}

/** Stores sessions that are all new, in one transaction. */
export const writeTree = (store: Store, { root, logs, blobs, mail }: Tree): Effect.Effect<void, WakelineError> => {
  const refuseKnown = Effect.forEach([...logs.keys()], (id) =>
    Effect.tap(
      store.session(id),
      (known) =>
        known &&
        new InvalidInput({ message: `Session "${id}" exists already. Delete it, or use another id or database.` }),
    ),
  )
  const states = [...logs].map(([id, events]) => ({ id, events, state: events.reduce(fold, initialState) }))
  const compacted = states.filter(({ events }) => events.some(({ type }) => type === "compaction.finished"))

  const write = withLease(store, root, (lease) =>
    Effect.zipRight(
      refuseKnown,
      store.append(lease, {
        listings: states.map(({ id, state }) => listingOf(id, state)),
        rows: states.flatMap(({ events }) => events.map(toRow)),
        snapshots: compacted.map(({ id, state }) => ({ session: id, seq: state.seq, body: encodeSnapshot(state) })),
        blobs,
        mail,
        inboxes: states.map(({ id, state }) => inboxSizeOf(id, state)),
        due: states.some(({ state }) => isDue(state) || state.background.length > 0),
      }),
    ),
  )
  return Effect.zipRight(refuseKnown, write)
}
