// Looking at a session without owning it.

import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import type { StoreError, WakelineError } from "../errors.ts"
import { messagesIn } from "../log/mail.ts"
import { findEvent, requireSession } from "../log/read.ts"
import type { Message } from "../log/records.ts"
import { messageKey } from "../log/rows.ts"
import type { Store } from "../log/store.ts"
import { allCalls, isAsleep, isRunning, waitsForAnswer } from "../session/calls.ts"
import { flatten, loadUnfinished, type Unfinished } from "../session/children.ts"
import { type Loader, load } from "../session/journal.ts"
import { isDue, nextMove } from "../session/moves.ts"
import { loggedActivity, openAsks, openWaits, statusOf } from "../session/status.ts"
import type { Inspection } from "./runtime.ts"

/** The runtime's `inspect`. */
export const inspect = (host: Host, id: string): Effect.Effect<Inspection, WakelineError> =>
  Effect.map(inspectWithMail(host, id, load), ({ mail: _mail, ...inspection }) => inspection)

/** The same, and which of the pending messages are still mail. */
export const inspectWithMail = Effect.fnUntraced(function* (
  { store, directory }: Host,
  id: string,
  loader: Loader,
): Effect.fn.Return<Inspection & { readonly mail: ReadonlyArray<Message> }, WakelineError> {
  const { root } = yield* requireSession(store, id)
  // Mail is dropped only once it is in the log, so in this order a message cannot slip between the two.
  const mail = messagesIn(yield* store.mail(id))

  const resident = directory.residents.get(id)
  const { status, pending, ...rest } = yield* resident &&
  !resident.isClosed &&
  resident.lifecycle.flags.stage === "open"
    ? Effect.all({
        status: resident.handle.status(),
        pending: resident.handle.pending(),
        asks: resident.handle.asks(),
        schedules: resident.handle.schedules(),
        waits: Effect.sync(() => resident.subtree.flatMap(({ id, state }) => openWaits(id, state))),
      })
    : inspectLog(store, id, loader)

  const unmoved = yield* Effect.filter(mail, (letter) =>
    Effect.map(findEvent(store, id, messageKey(letter.id)), (queued) => !queued || queued.seq > status.seq),
  )
  const all = [...pending, ...unmoved]
  const isStalled = status.state === "running" && !(yield* store.isOwned(root))
  return {
    status: { ...status, state: isStalled ? "paused" : status.state, pending: all.length },
    pending: all,
    mail: unmoved,
    ...rest,
  }
})

const inspectLog = Effect.fnUntraced(function* (
  store: Store,
  id: string,
  loader: Loader,
): Effect.fn.Return<Inspection, StoreError> {
  const loaded = yield* loader(store, id)
  const { state } = loaded
  const session = { ...loaded, id, call: undefined, children: yield* loadUnfinished(store, state, undefined, loader) }
  const asks = flatten(session).flatMap(({ id, state }) => openAsks(id, state))
  const waits = flatten(session).flatMap(({ id, state }) => openWaits(id, state))
  return {
    status: statusOf(state, onlyWaits(session) ? "waiting" : loggedActivity(state)),
    pending: state.inbox,
    asks,
    schedules: state.schedules,
    waits,
  }
})

/** With no task tree to ask, calls that are under way beside a child that waits are taken to wait for that child. */
export const onlyWaits = ({ state, children }: Unfinished): boolean => {
  const isHeld = !isDue(state) || (state.phase.kind === "calling" && nextMove(state) === undefined)
  if (children.length > 0) return isHeld && children.every(onlyWaits)

  const calls = allCalls(state)
  const waits = calls.some((call) => waitsForAnswer(call) || isAsleep(call))
  return isHeld && waits && calls.filter(isRunning).every(isAsleep)
}
