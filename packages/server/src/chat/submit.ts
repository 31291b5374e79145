// What a POST may change: one new message, and answers to open asks. Nothing is stored until all of it is checked.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Block, WakelineError } from "wakeline/effect"
import { type Chat, type ChatState, isRunning, type JudgedAsk } from "./chat.ts"
import { checkBlocks } from "./content.ts"
import { sendIdOf } from "./ids.ts"
import { invalid, Refusal } from "./refusal.ts"
import type { UserMessage } from "./transcript.ts"

/** What a client says to an ask. */
export interface AskResponse {
  readonly answer: unknown
  readonly reason?: string | undefined
}

/** What is taken from a client's request. */
export interface Submission {
  /** Its newest user message. `isLast` if nothing follows it. */
  readonly message: (UserMessage & { readonly isLast: boolean }) | undefined
  readonly responseTo: (ask: JudgedAsk) => AskResponse | undefined
}

/** What a submission stored. `sent` is the id of its send. */
interface Accepted {
  readonly sent: string | undefined
  readonly answered: boolean
}

type Attempt<A> = Effect.fn.Return<A, Refusal | WakelineError>

const RETRY = "Your last reply did not finish. Answer the user's last message again."

const conflict = (message: string): Refusal => new Refusal({ kind: "Conflict", message })

const payloads = ({ parts }: UserMessage): ReadonlyArray<string> =>
  parts.map((block: Block) => (block.type === "text" ? block.text : block.data))

/** The chat's own copy of a client's message. */
export const findMessage = ({ messages }: ChatState, id: string | undefined): UserMessage | undefined =>
  messages.find((message): message is UserMessage => message.role === "user" && message.id === id)

/** An approval takes only a boolean, so a user cannot approve a tool for the whole session. */
const checkAnswer = ({ id, kind }: JudgedAsk, answer: unknown): Effect.Effect<boolean | string, Refusal> => {
  if (kind === "approval") {
    return typeof answer === "boolean"
      ? Effect.succeed(answer)
      : invalid(`Answer "${id}" with approved: true or false.`)
  }
  return typeof answer === "string"
    ? Effect.as(checkBlocks([{ type: "text", text: answer }]), answer)
    : invalid(`"${id}" is a question. Answer it with text.`)
}

/** Stores the answers, and then the message if it is new. */
export const submit = Effect.fnUntraced(function* (
  chat: Chat,
  state: ChatState,
  { message, responseTo }: Submission,
  request: Request,
): Attempt<Accepted> {
  const { runtime, session, user } = chat
  const known = findMessage(state, message?.id)
  if (known && message?.isLast && !isDeepStrictEqual(payloads(known), payloads(message))) {
    return yield* conflict("A message that was sent cannot be edited. Send a new one.")
  }
  const fresh = known ? undefined : message
  if (fresh) yield* checkBlocks(fresh.parts)

  const answers = []
  for (const ask of state.activity.asks) {
    const response = responseTo(ask)
    // A client resends a refused answer with every message, which must still get through.
    if (response === undefined || (fresh && !ask.mayAnswer)) continue
    if (!ask.mayAnswer) return yield* new Refusal({ kind: "Forbidden", message: "This call is not yours to approve." })
    answers.push({ id: ask.id, answer: yield* checkAnswer(ask, response.answer), reason: response.reason })
  }

  for (const { id, answer, reason } of answers) yield* runtime.answer(session, id, answer, { by: user, reason })
  const answered = answers.length > 0
  if (fresh === undefined) return { sent: undefined, answered }

  const sent = sendIdOf(fresh.id)
  const creation = state.seq === 0 ? yield* chat.creation(request) : {}
  yield* runtime.send(session, "steer", fresh.parts, { id: sent, ...creation })
  return { sent, answered }
})

/** Starts a turn that answers the last message again, and gives the id of its send. */
export const retry = Effect.fnUntraced(function* (chat: Chat, state: ChatState, message: string): Attempt<string> {
  const end = state.messages.findLast((message) => message.role === "assistant")?.end
  const isNewest = state.messages.findLast(({ role }) => role === "user")?.id === message
  if (!end || end.reason === "completed" || !isNewest || isRunning(state.activity, state)) {
    return yield* conflict("Only the last reply can be made again, if it failed or was stopped. Send a new message.")
  }

  // Two clicks make one id.
  const id = `chat-retry:${end.seq}`
  yield* chat.runtime.send(chat.session, "steer", RETRY, { id, sender: { kind: "extension", name: "chat" } })
  return id
})
