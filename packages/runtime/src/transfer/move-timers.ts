// Handing a session's timed messages and schedules over to its fork.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { newId } from "../check.ts"
import type { WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { withLease } from "../log/lease.ts"
import { type Command, commandMail } from "../log/mail.ts"
import type { Mail, SessionInfo } from "../log/store.ts"
import { drop, isReady } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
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

/**
 * Gives a closed session's timers to `write`, with the mail that takes them from it. Stored in one commit, they are
 * never in both sessions or in neither, since a session reads its mail before any alarm fires.
 */
export const moveTimers = (
  { store }: Host,
  { id: session, root }: SessionInfo,
  write: (timers: Timers, removals: ReadonlyArray<Mail>) => Effect.Effect<void, WakelineError>,
): Effect.Effect<void, WakelineError> =>
  withLease(store, root, () =>
    Effect.flatMap(load(store, session), ({ state: { inbox, schedules } }) => {
      const timed = inbox.filter((message) => !isReady(message))
      const removals = [
        ...timed.map(({ id }): Command => ({ command: "withdraw", session, message: id })),
        ...schedules.map(({ key }): Command => ({ command: "unschedule", session, key })),
      ]
      return write(
        { inbox: timed, schedules },
        removals.map((command) => commandMail(root, newId(), command)),
      )
    }),
  )
