// A chat as the AI SDK's `UIMessage`s.
import type { CallPart } from "wakeline/conversation"
import type { Block } from "wakeline/effect"
import type { JudgedAsk } from "../chat.ts"
import { asksOf, type ChatMessage, outcomeOf, stepsOf } from "../transcript.ts"
import { callOf, type ShownAsk, type ShownCall, showAsk } from "../updates.ts"

interface UiMessage {
  readonly id: string
  readonly role: ChatMessage["role"]
  readonly parts: ReadonlyArray<object>
}

const STEP = { type: "step-start" }

/** The same in a stream and in the history. A later one with the same id replaces it. */
export const askPart = (ask: ShownAsk): object => ({ type: "data-ask", id: ask.id, data: ask })

const userPart = (block: Block): object =>
  block.type === "text"
    ? { type: "text", text: block.text }
    : {
        type: "file",
        mediaType: block.mediaType,
        url: `data:${block.mediaType};base64,${block.data}`,
        filename: block.type === "file" ? block.name : undefined,
      }

const toolPart = ({ id, name, input }: ShownCall, state: object): object => ({
  type: `tool-${name}`,
  toolCallId: id,
  input,
  ...state,
})

const openState = (ask: JudgedAsk | undefined): object =>
  ask?.kind === "approval" && ask.mayAnswer
    ? { state: "approval-requested", approval: { id: ask.id } }
    : { state: "input-available" }

const callParts = (call: CallPart, open: ReadonlyArray<JudgedAsk>): ReadonlyArray<object> => {
  const outcome = outcomeOf(call)
  const last = call.asks.at(-1)
  const ask = outcome || last?.answered ? undefined : open.find(({ id }) => id === last?.id)
  const states = {
    done: { state: "output-available", output: outcome?.text, providerExecuted: true },
    failed: { state: "output-error", errorText: outcome?.text, providerExecuted: true },
    denied: { state: "output-denied", approval: { id: last?.id, approved: false } },
  }
  return [
    toolPart(call, outcome ? states[outcome.state] : openState(ask)),
    ...asksOf(call).map((logged) => askPart(showAsk(logged.id === ask?.id ? ask : logged, call.id))),
  ]
}

const childParts = (ask: JudgedAsk, session: string): ReadonlyArray<object> => {
  const call = callOf(ask, session)
  return [STEP, toolPart(call, openState(ask)), askPart(showAsk(ask, call.id))]
}

/** The open asks of the session's children go at the end of its last reply. */
export const uiMessages = (
  messages: ReadonlyArray<ChatMessage>,
  asks: ReadonlyArray<JudgedAsk>,
  session: string,
): ReadonlyArray<UiMessage> => {
  const last = messages.findLast(({ role }) => role === "assistant")
  const children = asks.filter((ask) => ask.session !== session).flatMap((ask) => childParts(ask, session))

  const partsOf = (message: ChatMessage): ReadonlyArray<object> => {
    if (message.role === "user") return message.parts.map(userPart)
    const steps = stepsOf(message).flatMap(({ text, calls }) => [
      STEP,
      ...(text ? [{ type: "text", text, state: "done" }] : []),
      ...calls.flatMap((call) => callParts(call, asks)),
    ])
    return message === last ? [...steps, ...children] : steps
  }
  return messages
    .map((message) => ({ id: message.id, role: message.role, parts: partsOf(message) }))
    .filter(({ parts }) => parts.length > 0)
}
