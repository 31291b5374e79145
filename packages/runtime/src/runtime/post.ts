// Sending to a session by its id, whoever owns it.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Host } from "../agent/core.ts"
import { follow } from "../agent/follow.ts"
import { firstResult, resultWithoutTurn, storedResult } from "../agent/receipts.ts"
import { type Outgoing, receipt, send } from "../agent/send.ts"
import type { Receipt, Result } from "../api/agent.ts"
import { MAX_INBOX } from "../api/message.ts"
import { AgentClosed, InboxFull, UnknownSession, type WakelineError } from "../errors.ts"
import { findEvent, requireSession } from "../log/read.ts"
import { messageKey } from "../log/rows.ts"
import { wakes } from "../session/inbox.ts"
import type { Owned } from "./owned.ts"
import type { Named } from "./runtime.ts"

/** Straight to the agent if it is open here or can be opened, and else by mail. */
export const deliverTo = Effect.fnUntraced(function* (
  host: Host,
  owned: Owned,
  id: string,
  outgoing: Outgoing,
  named: Named,
): Effect.fn.Return<Receipt, WakelineError> {
  if (owned.isClosed) return yield* new AgentClosed({ session: id })
  const { directory, store } = host
  const mail = post(host, owned, id, outgoing)

  const resident = directory.residents.get(id)
  const isHere = (resident !== undefined && !resident.isClosed) || directory.isOpening(id)
  if (!isHere && named.definition === undefined) {
    const { definition } = yield* requireSession(store, id)
    // An inject starts nothing, so it is no reason to load a session.
    if (!owned.knows(definition) || !wakes(outgoing.message)) return yield* mail
  }
  return yield* owned
    .lend(id, named, (core) => send(core, outgoing))
    .pipe(Effect.catchTags({ SessionBusy: () => mail, AgentClosed: (closed) => (owned.isClosed ? closed : mail) }))
})

export const post = Effect.fnUntraced(function* (
  host: Host,
  owned: Owned,
  session: string,
  outgoing: Outgoing,
): Effect.fn.Return<Receipt, WakelineError> {
  const { store } = host
  const { message } = outgoing
  const { seq, parent } = yield* requireSession(store, session)
  const result = awaitResult(host, owned, session, message.id, seq)
  if (yield* findEvent(store, session, messageKey(message.id))) return receipt(outgoing, "duplicate", result)

  // Only its parent can open a child, so mail for one makes nothing due.
  const posted = yield* store.post(
    { session, id: message.id, wakes: wakes(message) && parent === null, body: JSON.stringify(message) },
    { count: MAX_INBOX, bytes: Number.POSITIVE_INFINITY },
  )
  if (posted === "unknown") return yield* new UnknownSession({ session })
  if (posted === "full") return yield* new InboxFull({ session, limit: MAX_INBOX })
  return receipt(outgoing, posted === "posted" ? "accepted" : "duplicate", result)
})

export const findResult = Effect.fnUntraced(function* (
  host: Host,
  owned: Owned,
  session: string,
  id: string,
  waitMs = Number.POSITIVE_INFINITY,
): Effect.fn.Return<Result | undefined, WakelineError> {
  const { seq } = yield* requireSession(host.store, session)
  // Mail is dropped only once it is in the log, so in this order a message cannot slip between the two.
  const isMail = (yield* host.store.mail(session)).some((mail) => mail.id === id)
  const stored = yield* storedResult(host.store, session, id)
  if (typeof stored === "object" || (stored === undefined && !isMail)) return stored

  const result = yield* Effect.timeoutOption(awaitResult(host, owned, session, id, seq), waitMs)
  return Option.getOrElse(result, () => resultWithoutTurn("closed"))
})

const awaitResult = (host: Host, owned: Owned, session: string, id: string, after: number): Effect.Effect<Result> =>
  Effect.gen(function* () {
    const stored = yield* storedResult(host.store, session, id)
    if (typeof stored === "object") return stored
    return (
      (yield* firstResult(
        follow(host, session, { after }, () => owned.isClosed),
        id,
      )) ?? resultWithoutTurn("closed")
    )
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed(resultWithoutTurn("closed", message))))
