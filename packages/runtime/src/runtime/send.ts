// Sending to a session by its id, whoever owns it.

import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { inboxFull, noTimeForChild, receipt, send } from "../agent/inbox.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import type { Receipt } from "../api/agent.ts"
import type { Outgoing } from "../api/message.ts"
import { AgentClosed, UnknownSession, type WakelineError } from "../errors.ts"
import { INBOX_LIMITS } from "../limits.ts"
import { findEvent, requireSession } from "../log/read.ts"
import { messageKey } from "../log/rows.ts"
import { messageMail, needsOwner } from "../session/inbox.ts"
import { checkNamed, checkUser, findNamed } from "./definitions.ts"
import { awaitResult } from "./result.ts"
import type { Named } from "./runtime.ts"
import type { Sessions } from "./sessions.ts"

/** Sends to the agent itself if it is open here or can be opened, and otherwise by mail. */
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
  if (resident?.parent) {
    yield* checkUser(id, named, resident.state)
    return yield* Effect.catchTag(send(resident, outgoing), "AgentClosed", () => mail)
  }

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

/** Stores a message for the session's owner to collect. */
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

  const limits = { ...INBOX_LIMITS, strict: message.at !== undefined }
  const posted = yield* store.post(messageMail(session, message, parent === null), limits)
  if (posted === "unknown") return yield* new UnknownSession({ session })
  if (posted === "full") return yield* inboxFull(session)
  return receipt(outgoing, posted === "posted" ? "accepted" : "duplicate", result)
})
