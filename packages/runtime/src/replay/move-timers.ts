// Handing a session's timed messages and schedules over to its fork.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import type { WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { withLease } from "../log/lease.ts"
import { rowOf } from "../log/rows.ts"
import type { SessionInfo } from "../log/store.ts"
import { emptyBatch } from "../log/writer.ts"
import { fold } from "../session/fold.ts"
import { drop, isReady } from "../session/inbox.ts"
import { inboxSizeOf, listingOf, load } from "../session/journal.ts"
import type { State } from "../session/state.ts"

/** What a session waits for by the clock, apart from its calls. */
export type Timers = Pick<State, "inbox" | "schedules">

export const NO_TIMERS: Timers = { inbox: [], schedules: [] }

/** The events that leave a fresh fork with these timers and no other message. An id can be queued only once. */
export const adopt = (fork: State, { inbox, schedules }: Timers): ReadonlyArray<Draft> => {
  const moved = new Set(inbox.map(({ id }) => id))
  const known = new Map(fork.inbox.map((message) => [message.id, message]))
  return [
    ...fork.inbox.filter(({ id }) => !moved.has(id)).map(({ id }) => drop(id, "withdrawn")),
    ...inbox.flatMap((message): ReadonlyArray<Draft> => {
      const { id, content } = message
      if (!known.has(id)) return [{ type: "message.queued", ...message }]
      return isDeepStrictEqual(known.get(id), message) ? [] : [{ type: "message.edited", id, content }]
    }),
    ...schedules.map((schedule): Draft => ({ type: "schedule.set", ...schedule })),
  ]
}

/** Takes a closed session's timers away once `give` has stored them, so a kill between the two loses none. */
export const moveTimers = (
  { store, now }: Host,
  { id, root }: SessionInfo,
  give: (timers: Timers) => Effect.Effect<void, WakelineError>,
): Effect.Effect<void, WakelineError> =>
  withLease(store, root, (lease) =>
    Effect.gen(function* () {
      const { state } = yield* load(store, id)
      const inbox = state.inbox.filter((message) => !isReady(message))
      yield* give({ inbox, schedules: state.schedules })

      const removals = [
        ...inbox.map((message) => drop(message.id, "withdrawn")),
        ...state.schedules.map(({ key }): Draft => ({ type: "schedule.removed", key })),
      ]
      if (removals.length === 0) return
      const after = removals.reduce(fold, state)
      yield* store.append(lease, {
        ...emptyBatch(),
        listings: [listingOf(id, after)],
        rows: removals.map((draft, index) => rowOf(id, state.seq + index + 1, now(), draft)),
        inboxes: [inboxSizeOf(id, after)],
      })
    }),
  )
