// The routes that `useChat` calls.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { AssistantMessage } from "wakeline/conversation"
import type { WakelineError } from "wakeline/effect"
import { readJson } from "../body.ts"
import { Chat, type ChatRequest, type ChatState, isAtRest, isRunning } from "../chat.ts"
import { sendIdOf } from "../ids.ts"
import type { Refusal } from "../refusal.ts"
import { followReply, type Target } from "../reply.ts"
import { findMessage, retry, submit } from "../submit.ts"
import { asksOf, type ChatMessage, stepsOf } from "../transcript.ts"
import type { Update } from "../updates.ts"
import { uiMessages } from "./history.ts"
import { readUiRequest, type UiRequest } from "./request.ts"
import { uiStream } from "./stream.ts"

type Route = Effect.fn.Return<Response, Refusal | WakelineError>

/** The children's asks that the client answered and that are closed now. Such an ask's tool part has the ask's own id. */
const closedChildAsks = ({ activity }: ChatState, { responded }: UiRequest): ReadonlyArray<string> =>
  [...responded.keys()].filter((id) => responded.get(id) === id && !activity.asks.some((ask) => ask.id === id))

/** The last event that a client has of a reply. If its ask was settled elsewhere, it lacks all that came after. */
const seenThrough = (reply: AssistantMessage, state: ChatState, posted: UiRequest): number => {
  const calls = stepsOf(reply).flatMap(({ calls }) => calls)
  const own = calls.flatMap(asksOf).findLast(({ id }) => posted.responded.has(id))
  const spawn = closedChildAsks(state, posted).length > 0 ? calls.findLast(({ children }) => children[0]) : undefined
  return (own ?? spawn)?.seq ?? state.seq
}

/** With no new message, a client gets the rest of the reply that it has, or else the reply to its message again. */
const knownTarget = (state: ChatState, posted: UiRequest): Target => {
  const { message, continues } = posted
  const continued = state.messages.filter((message) => message.role === "assistant").find(({ id }) => id === continues)
  if (continued) return { reply: continued, after: seenThrough(continued, state, posted) }

  const known = findMessage(state, message?.id)
  if (known === undefined || continues !== undefined) return {}
  const later = state.messages.slice(state.messages.indexOf(known))
  const wasRetried = ({ end }: AssistantMessage, next: ChatMessage | undefined): boolean =>
    end?.reason !== "completed" && next?.role === "assistant"
  const reply = later.find((one, index) => one.role === "assistant" && !wasRetried(one, later[index + 1]))
  if (reply?.role === "assistant") return { reply }
  return state.waiting.has(known) ? { answering: sendIdOf(known.id) } : {}
}

/** Gives these asks an outcome. Without one, the client would send its answers again for ever. */
const closing = (asks: ReadonlyArray<string>, updates: Stream.Stream<Update>): Stream.Stream<Update> => {
  const outcome = { state: "failed", text: "This was settled elsewhere." } as const
  const closed = asks.map((id): Update => ({ type: "outcome", call: { id }, outcome }))
  return Stream.mapConcat(updates, (update) => (update.type === "start" ? [update, ...closed] : [update]))
}

/** `POST /` */
export const post = Effect.fnUntraced(function* (incoming: ChatRequest): Route {
  const posted = yield* readUiRequest(yield* readJson(incoming.request))
  const chat = new Chat(incoming, posted.id)
  const state = yield* chat.readForNew(posted.message)

  const again = posted.regenerate ? findMessage(state, posted.message?.id) : undefined
  const sent = again ? yield* retry(chat, state, again.id) : (yield* submit(chat, state, posted, incoming.request)).sent
  const target = sent === undefined ? knownTarget(state, posted) : { answering: sent }
  const updates = followReply(chat, state, target, state.activity.asks)
  const closed = target.reply && posted.continues !== undefined ? closedChildAsks(state, posted) : []
  return uiStream(closing(closed, updates), incoming.options.sdk)
})

/** `GET /:id/stream` */
export const resume = Effect.fnUntraced(function* (incoming: ChatRequest, id: string): Route {
  const chat = new Chat(incoming, id)
  const state = isAtRest(yield* chat.activity()) ? undefined : yield* chat.read()
  if (state === undefined || !isRunning(state.activity, state)) return new Response(null, { status: 204 })

  // The turn may have ended while it was being read.
  const last = state.messages.findLast((message) => message.role === "assistant")
  const reply = last && (last.end === undefined || last.end.seq > state.activity.seq) ? last : undefined
  return uiStream(followReply(chat, state, reply ? { reply } : {}), incoming.options.sdk)
})

/** `GET /:id/messages` */
export const history = Effect.fnUntraced(function* (incoming: ChatRequest, id: string): Route {
  const chat = new Chat(incoming, id)
  const state = yield* chat.read()
  // `ai` 6 adds a resumed stream to the last message, where 7 replaces it.
  const resumed = incoming.options.sdk === 6 && isRunning(state.activity, state) ? state.conversation.reply : undefined
  const messages = state.messages.filter((message) => message !== resumed)
  return Response.json(uiMessages(messages, state.activity.asks, chat.session))
})
