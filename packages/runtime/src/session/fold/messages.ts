// How messages pass through the inbox to the transcript.
import { type Block, textOf } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import type { Entry, Message } from "../../log/records.ts"
import { untimed, wakes, weightOf } from "../inbox.ts"
import { ready, type State } from "../state.ts"
import { append, framed } from "../transcript.ts"
import { closeCalls } from "./calls.ts"
import { type Next, own } from "./next.ts"

const TITLE_LENGTH = 100

/** Adds to the user's side of the transcript, which never comes between a call and its result. */
export const say = (state: Next, source: (Entry & { role: "user" })["source"], content: ReadonlyArray<Block>): void => {
  closeCalls(state)
  if (state.phase.kind === "answered" && source !== "context") state.phase = ready
  state.transcript = append(state.transcript, { role: "user", seq: state.seq, source, content }, state.policy)
}

export const queue = (state: Next, message: Message, before: State): void => {
  const inbox = own(state.inbox, before.inbox)
  inbox.push(message)
  state.inbox = inbox
  state.inboxBytes += weightOf(message)
  // A steer that names its turn cannot start one, so it has no reason to unpark the inbox.
  if (!wakes(message) || message.turn !== undefined) return
  state.parked = false
  state.title ||= titleOf(message)
}

const titleOf = ({ content }: Message): string =>
  textOf(content)
    .trimStart()
    .slice(0, TITLE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .toWellFormed()

/** Takes a message out of the inbox, and gives it. */
export const take = (state: Next, id: string, before: State): Message | undefined => {
  const index = state.inbox.findIndex((waiting) => waiting.id === id)
  const message = state.inbox[index]
  if (message === undefined) return undefined
  const inbox = own(state.inbox, before.inbox)
  // Most leave from the front, which `shift` does without moving the rest.
  if (index === 0) inbox.shift()
  else inbox.splice(index, 1)
  state.inbox = inbox
  state.inboxBytes = state.inbox.length === 0 ? 0 : state.inboxBytes - weightOf(message)
  return message
}

/** A timed message takes its place in the order now, as if it had just been sent. */
export const fallDue = (state: Next, id: string, before: State): void => {
  const message = take(state, id, before)
  if (message) queue(state, untimed(message), before)
}

export const edit = (state: Next, { id, content }: Draft<"message.edited">): void => {
  state.inbox = state.inbox.map((old) => {
    if (old.id !== id) return old
    state.inboxBytes += weightOf({ ...old, content }) - weightOf(old)
    return { ...old, content }
  })
}

export const deliver = (state: Next, { id, frame }: Draft<"message.delivered">, before: State): void => {
  const message = take(state, id, before)
  if (message === undefined) return
  say(state, message.kind, frame ? framed(frame, message.content) : message.content)

  const { turn } = state
  if (turn === undefined) return
  const messages = own(turn.messages, before.turn?.messages)
  messages.push(id)
  turn.messages = messages
  turn.output = message.output ?? turn.output
  if (wakes(message)) Object.assign(turn, { laps: [], nudges: 0, continuing: false })
}

export const cancel = (state: Next): void => {
  state.parked = true
  state.compactionWanted = false
  state.cancelling = state.turn !== undefined || state.phase.kind !== "ready"
}
