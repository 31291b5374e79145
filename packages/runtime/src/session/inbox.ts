// The inbox table, as pure functions of folded state.
import type { Draft } from "../log/events.ts"
import type { Frame, Message } from "../log/records.ts"
import type { State } from "./state.ts"

/** `accepted` means that the message waits in the database for the session's owner. */
export type Outcome = "started" | "queued" | "steered" | "duplicate" | "declined" | "accepted"

/** What a message counts towards the inbox's limit: its size as it is stored. */
export const weightOf = (message: Message): number => Buffer.byteLength(JSON.stringify(message))

export const wakes = (message: Message): boolean => message.kind !== "inject"

/** Whether a message is waiting for a turn to start. */
export const wantsTurn = (state: State): boolean => !state.parked && state.inbox.some(wakes)

export const hasSteer = (state: State): boolean => state.inbox.some(({ kind }) => kind === "steer")

/** What the next step takes: every steer and inject, and at a turn's start one followup. */
export const claim = (inbox: ReadonlyArray<Message>, startsTurn: boolean): ReadonlyArray<Message> => {
  const followup = startsTurn ? inbox.find(({ kind }) => kind === "followup") : undefined
  return [...inbox.filter(({ kind }) => kind !== "followup"), ...(followup ? [followup] : [])]
}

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
export const admit = (state: State, message: Message): { outcome: Outcome; events: ReadonlyArray<Draft> } => {
  const queued: Draft = { type: "message.queued", ...message }
  const running = state.turn !== undefined && !state.cancelling

  switch (message.kind) {
    case "inject": {
      const stale = state.inbox.filter(({ key }) => key !== undefined && key === message.key)
      return { outcome: "queued", events: [...stale.map(({ id }) => drop(id, "superseded")), queued] }
    }
    case "steer":
      if (message.turn !== undefined && !(running && message.turn === state.turns)) {
        return { outcome: "declined", events: [queued, drop(message.id, "declined")] }
      }
      if (message.unpark === false && state.parked) {
        return admit(state, { ...message, kind: "inject", interrupt: undefined })
      }
      return { outcome: running || wantsTurn(state) ? "steered" : "started", events: [queued] }
    case "followup": {
      const waits = running || state.inbox.some(({ kind }) => kind === "followup")
      return { outcome: waits ? "queued" : "started", events: [queued] }
    }
  }
}

export const drop = (id: string, reason: Draft<"message.dropped">["reason"]): Draft => ({
  type: "message.dropped",
  id,
  reason,
})
