// The part of a session's conversation that its user may see. Both protocols render only what passes through here.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type AssistantMessage, type CallAsk, type CallPart, Conversation } from "wakeline/conversation"
import { type Block, type Message, type Runtime, textOf, type WakelineError } from "wakeline/effect"
import { clientIdOf } from "./ids.ts"

/** A message that came from a client, under the client's id. */
export interface UserMessage {
  readonly role: "user"
  readonly id: string
  readonly parts: ReadonlyArray<Block>
}

/** A message that a browser may be shown. */
export type ChatMessage = UserMessage | AssistantMessage

/** A fold that has taken a session's events through `seq`. */
export interface Position {
  readonly conversation: Conversation
  readonly seq: number
}

/** A chat's delivered messages, oldest first. */
export interface Transcript extends Position {
  readonly messages: ReadonlyArray<ChatMessage>
}

/** One reply of the model, without its thinking. */
interface Step {
  readonly seq: number
  readonly text: string
  readonly calls: ReadonlyArray<CallPart>
}

/** What came of a call. */
export type Outcome = { readonly state: "done" | "failed" | "denied"; readonly text: string }

/** Nothing, if the message is another sender's. */
export const ownMessage = ({ id, content }: Pick<Message, "id" | "content">): Array<UserMessage> => {
  const own = clientIdOf(id)
  return own === undefined ? [] : [{ role: "user", id: own, parts: content }]
}

/** A chat that does not exist has no messages. */
export const readTranscript = Effect.fnUntraced(function* (
  runtime: Runtime,
  session: string,
  through = Number.POSITIVE_INFINITY,
): Effect.fn.Return<Transcript, WakelineError> {
  const conversation = new Conversation()
  const messages: Array<ChatMessage> = []
  let seq = 0

  yield* runtime.events(session, { follow: false }).pipe(
    Stream.takeWhile((event) => event.seq <= through),
    Stream.runForEach((event) => {
      seq = event.seq
      for (const change of conversation.push(event)) {
        if (change.type !== "message.added") continue
        const { message } = change
        if (message.role === "assistant") messages.push(message)
        if (message.role === "user") messages.push(...ownMessage({ id: message.id, content: message.parts }))
      }
      return Effect.void
    }),
    Effect.catchTag("UnknownSession", () => Effect.void),
  )
  return { conversation, seq, messages }
})

/** The asks of a call and of the calls that its tool made. */
export const asksOf = (call: CallPart): ReadonlyArray<CallAsk> => [...call.asks, ...call.inner.flatMap(asksOf)]

/** A call that only waits its turn is left out, since `useChat` sends no approval while a call beside it is unsettled. */
const hasBegun = (call: CallPart): boolean => call.started || call.state !== "open" || call.asks.length > 0

/** An assistant message, split at each reply of the model. */
export const stepsOf = ({ parts }: AssistantMessage): ReadonlyArray<Step> => {
  const steps = new Map<number, { seq: number; text: string; calls: Array<CallPart> }>()
  for (const part of parts) {
    if (part.type === "thinking" || (part.type === "call" && !hasBegun(part))) continue
    const step = steps.get(part.seq) ?? { seq: part.seq, text: "", calls: [] }
    steps.set(part.seq, step)
    if (part.type === "call") step.calls.push(part)
    else step.text += part.text
  }
  return [...steps.values()]
}

/** The outcome of a call that was not approved. */
export const DENIED: Outcome = { state: "denied", text: "The call was denied." }

/** An error's own text is for the model, and may quote the host's code. */
export const outcomeOf = ({ state, result, asks }: CallPart): Outcome | undefined => {
  if (state === "open") return undefined
  if (asks.at(-1)?.answered?.answer === false) return DENIED
  if (result === undefined) return { state: "failed", text: "The call was stopped." }
  return result.isError
    ? { state: "failed", text: "The call failed." }
    : { state: "done", text: textOf(result.content) }
}
