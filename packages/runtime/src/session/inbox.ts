// The rules of the inbox, as pure functions of folded state.
import type { Draft } from "../log/events.ts"
import type { Frame, Message } from "../log/records.ts"
import type { Mail } from "../log/store.ts"
import type { State } from "./state.ts"

/** `accepted` means that the message waits in the database for the session's owner, and `scheduled` for its time. */
export type Outcome = "started" | "queued" | "steered" | "duplicate" | "declined" | "accepted" | "scheduled"

/** What a message counts towards the inbox's limit: its size as it is stored. */
export const weightOf = (message: Message): number => Buffer.byteLength(JSON.stringify(message))

/** Whether a message no longer waits for a time, or never did. */
export const isReady = ({ at }: Message): boolean => at === undefined

/** A timed message once its time has come. */
export const untimed = ({ at: _at, ...message }: Message): Message => message

/** Whether a message can start a turn now. */
export const wakes = (message: Message): boolean => message.kind !== "inject" && isReady(message)

/** Whether mail is a reason to open its session: to start a turn, or to learn of a time. */
export const needsOwner = (message: Message): boolean => wakes(message) || !isReady(message)

/** A message as mail. Only its parent can open a child, so mail for a child makes nothing due. */
export const messageMail = (session: string, message: Message, isRoot: boolean): Mail => ({
  session,
  id: message.id,
  wakes: isRoot && needsOwner(message),
  body: JSON.stringify(message),
})

const isReadyAs =
  (kind: Message["kind"]) =>
  (message: Message): boolean =>
    message.kind === kind && isReady(message)

/** Whether a message is waiting for a turn to start. */
export const wantsTurn = (state: State): boolean => !state.parked && state.inbox.some(wakes)

export const hasSteer = (state: State): boolean => state.inbox.some(isReadyAs("steer"))

/** What the next step takes: every steer and inject, and at a turn's start one followup. */
export const claim = (inbox: ReadonlyArray<Message>, startsTurn: boolean): ReadonlyArray<Message> => {
  const followup = startsTurn ? inbox.find(isReadyAs("followup")) : undefined
  return [
    ...inbox.filter((message) => message.kind !== "followup" && isReady(message)),
    ...(followup ? [followup] : []),
  ]
}

/** The event that moves a message from the inbox to the transcript. */
export const deliver = (message: Message): Draft => ({
  type: "message.delivered",
  id: message.id,
  frame: frameOf(message),
})

/** What the user or the host asks for reads as it is. All else says where it came from. */
const frameOf = ({ kind, sender }: Message): Frame | undefined => {
  const from = sender.name === undefined ? sender.kind : `${sender.kind}:${sender.name}`
  if (kind === "inject") return { tag: "notice", from }
  return sender.kind === "agent" || sender.kind === "extension" ? { tag: "message", from } : undefined
}

/** What becomes of a new message. */
export const admit = (
  state: State,
  message: Message,
  now: number,
): { outcome: Outcome; events: ReadonlyArray<Draft> } => {
  if (message.at !== undefined && message.at <= now) return admit(state, untimed(message), now)
  const queued: Draft = { type: "message.queued", ...message }
  const running = state.turn !== undefined && !state.cancelling
  if (!isReady(message) && message.kind !== "inject") return { outcome: "scheduled", events: [queued] }

  switch (message.kind) {
    case "inject": {
      const stale = message.key === undefined ? [] : state.inbox.filter(({ key }) => key === message.key)
      return {
        outcome: isReady(message) ? "queued" : "scheduled",
        events: [...stale.map(({ id }) => drop(id, "superseded")), queued],
      }
    }
    case "steer":
      if (message.turn !== undefined && !(running && message.turn === state.turns)) {
        return { outcome: "declined", events: [queued, drop(message.id, "declined")] }
      }
      if (message.unpark === false && state.parked) {
        return admit(state, { ...message, kind: "inject", interrupt: undefined }, now)
      }
      return { outcome: running || wantsTurn(state) ? "steered" : "started", events: [queued] }
    case "followup": {
      const waits = running || state.inbox.some(isReadyAs("followup"))
      return { outcome: waits ? "queued" : "started", events: [queued] }
    }
  }
}

/** The event that removes a message from the inbox undelivered. */
export const drop = (id: string, reason: Draft<"message.dropped">["reason"]): Draft => ({
  type: "message.dropped",
  id,
  reason,
})
