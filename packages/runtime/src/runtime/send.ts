// Sending to a session by its id, whoever owns it.

import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { follow } from "../agent/follow.ts"
import type { Host } from "../agent/host.ts"
import { inboxFull, noTimeForChild, receipt, send } from "../agent/inbox.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { firstResult, resultWithoutTurn, storedResult } from "../agent/receipts.ts"
import type { Receipt, Result } from "../api/agent.ts"
import type { Outgoing } from "../api/message.ts"
import { AgentClosed, UnknownSession, type WakelineError } from "../errors.ts"
import { INBOX_LIMITS } from "../limits.ts"
import { findEvent, requireSession } from "../log/read.ts"
import { messageKey } from "../log/rows.ts"
import { needsOwner } from "../session/inbox.ts"
import { checkNamed, checkUser, findNamed } from "./definitions.ts"
import type { Named } from "./runtime.ts"
import type { Sessions } from "./sessions.ts"

/** Straight to the agent if it is open here or can be opened, and else by mail. */
export const sendToSession = Effect.fnUntraced(function* (
  host: Host,
  sessions: Sessions,
  id: string,
  outgoing: Outgoing,
  named: Named,
): Effect.fn.Return<Receipt, WakelineError> {
  if (sessions.isClosed) return yield* new AgentClosed({ session: id })
  const { directory, store } = host
  const mail = sendByMail(host, sessions, id, outgoing, named)

  // A child may be waiting for a slot, and takes messages meanwhile.
  const resident = directory.residents.get(id)
  if (resident?.parent) yield* checkUser(id, named, resident.state)
  if (resident?.parent) return yield* Effect.catchTag(send(resident, outgoing), "AgentClosed", () => mail)

  if (!directory.has(id)) {
    const stored = yield* Effect.flatMap(checkNamed(named), (named) => findNamed(store, id, named))
    const canOpen = stored?.definition ? sessions.definitions.has(stored.definition) : named.definition !== undefined
    // An inject starts nothing, so it is no reason to load a session.
    if (!canOpen || (named.definition === undefined && !needsOwner(outgoing.message))) return yield* mail
  }
  // The session may be unloaded before a timed message is due, so its result comes from the log.
  const sendTo = (agent: LiveAgent): Effect.Effect<Receipt, WakelineError> => {
    const { message } = outgoing
    if (message.at === undefined) return send(agent, outgoing)
    const result = awaitResult(host, sessions, id, message.id, agent.journal.durable.seq)
    return Effect.map(send(agent, outgoing), ({ outcome }) => receipt(outgoing, outcome, result))
  }
  return yield* sessions
    .lend(id, named, sendTo)
    .pipe(Effect.catchTags({ SessionBusy: () => mail, AgentClosed: (closed) => (sessions.isClosed ? closed : mail) }))
})

export const sendByMail = Effect.fnUntraced(function* (
  host: Host,
  sessions: Sessions,
  session: string,
  outgoing: Outgoing,
  named: Named,
): Effect.fn.Return<Receipt, WakelineError> {
  const { store } = host
  const { message } = outgoing
  const { seq, parent, user } = yield* requireSession(store, session)
  yield* checkUser(session, named, { seq, user })
  if (parent !== null && message.at !== undefined) return yield* noTimeForChild(session)
  const result = awaitResult(host, sessions, session, message.id, seq)
  if (yield* findEvent(store, session, messageKey(message.id))) return receipt(outgoing, "duplicate", result)

  // Only its parent can open a child, so mail for one makes nothing due.
  const posted = yield* store.post(
    { session, id: message.id, wakes: needsOwner(message) && parent === null, body: JSON.stringify(message) },
    { ...INBOX_LIMITS, strict: message.at !== undefined },
  )
  if (posted === "unknown") return yield* new UnknownSession({ session })
  if (posted === "full") return yield* inboxFull(session)
  return receipt(outgoing, posted === "posted" ? "accepted" : "duplicate", result)
})

export const findResult = Effect.fnUntraced(function* (
  host: Host,
  sessions: Sessions,
  session: string,
  id: string,
  waitMs = Number.POSITIVE_INFINITY,
): Effect.fn.Return<Result | undefined, WakelineError> {
  const { seq } = yield* requireSession(host.store, session)
  // Mail is dropped only once it is in the log, so in this order a message cannot slip between the two.
  const isMail = (yield* host.store.mail(session)).some((mail) => mail.id === id)
  const stored = yield* storedResult(host.store, session, id)
  if (typeof stored === "object" || (stored === undefined && !isMail)) return stored

  const result = yield* Effect.timeoutOption(awaitResult(host, sessions, session, id, seq), waitMs)
  return Option.getOrElse(result, () => resultWithoutTurn("closed"))
})

const awaitResult = (
  host: Host,
  sessions: Sessions,
  session: string,
  id: string,
  after: number,
): Effect.Effect<Result> =>
  Effect.gen(function* () {
    const stored = yield* storedResult(host.store, session, id)
    if (typeof stored === "object") return stored
    return (
      (yield* firstResult(
        follow(host, session, { after }, () => sessions.isClosed),
        id,
      )) ?? resultWithoutTurn("closed")
    )
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed(resultWithoutTurn("closed", message))))
