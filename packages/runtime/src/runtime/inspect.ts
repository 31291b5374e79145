// Looking at a session without owning it.
import * as Effect from "effect/Effect"
import { ownAsks } from "../agent/asks.ts"
import type { Host } from "../agent/core.ts"
import type { StoreError, WakelineError } from "../errors.ts"
import { findEvent, requireSession } from "../log/read.ts"
import type { Message } from "../log/records.ts"
import { messageKey } from "../log/rows.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import { load } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"
import { loggedActivity, statusOf } from "../session/status.ts"
import type { Inspection } from "./runtime.ts"

export const inspect = Effect.fnUntraced(function* (
  { store, directory }: Host,
  id: string,
): Effect.fn.Return<Inspection, WakelineError> {
  const { root } = yield* requireSession(store, id)
  // Mail is dropped only once it is in the log, so in this order a message cannot slip between the two.
  const mail = yield* store.mail(id)

  const resident = directory.residents.get(id)
  const { status, pending, asks } = yield* resident?.life === "open"
    ? Effect.all({
        status: resident.handle.status(),
        pending: resident.handle.pending(),
        asks: resident.handle.asks(),
      })
    : Effect.flatMap(store.sessions({ root }), (tree) => inspectLog(store, tree, id))

  const unmoved = yield* Effect.filter(mail, (letter) =>
    Effect.map(findEvent(store, id, messageKey(letter.id)), (queued) => !queued || queued.seq > status.seq),
  )
  const all = [...pending, ...unmoved.map(({ body }): Message => JSON.parse(body))]
  const isStalled = status.state === "running" && !(yield* store.isOwned(root))
  return {
    status: { ...status, state: isStalled ? "paused" : status.state, pending: all.length },
    pending: all,
    asks,
  }
})

const inspectLog = Effect.fnUntraced(function* (
  store: Store,
  tree: ReadonlyArray<SessionInfo>,
  id: string,
): Effect.fn.Return<Inspection, StoreError> {
  const { state } = yield* load(store, id)
  const children = yield* Effect.forEach(
    tree.filter(({ parent }) => parent === id),
    (child) => inspectLog(store, tree, child.id),
  )

  const asks = [...ownAsks({ id, state }), ...children.flatMap(({ asks }) => asks)]
  const states = children.map(({ status }) => status.state)
  // A call that is under way may be one that waits for a child.
  const waits = asks.length > 0 && !states.includes("running") && (!isDue(state) || states.includes("waiting"))
  return { status: statusOf(state, waits ? "waiting" : loggedActivity(state)), pending: state.inbox, asks }
})
