// Chat completions.
import type { OpenAI } from "openai"
import { alternating, type Conversation, type Message, type Part, tokensIn } from "../conversation.ts"
import type { Dialect } from "../dialect.ts"
import { argumentsOf, fragments, type ProviderOptions, type ScriptedReply } from "../script.ts"
import {
  callId,
  data,
  errorBody,
  overflow,
  prefixCache,
  readCall,
  readImage,
  sharedViolations,
  unknownFields,
} from "./common.ts"

type WireMessage = OpenAI.ChatCompletionMessageParam & { reasoning_content?: string }
type Body = Omit<OpenAI.ChatCompletionCreateParams, "messages" | "tools"> & {
  messages: Array<WireMessage>
  tools?: Array<OpenAI.ChatCompletionFunctionTool>
}

const FIELDS = "model messages tools stream stream_options max_tokens max_completion_tokens reasoning_effort"

/** One chunk with one choice. */
export const chunk = (delta: object, finish_reason: string | null = null): string =>
  data({ object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] })

const readContent = (content: WireMessage["content"]): ReadonlyArray<Part> => {
  if (!Array.isArray(content)) return content ? [{ type: "text", text: content }] : []
  return content.map((part) => {
    if (part.type === "text") return { type: "text", text: part.text }
    if (part.type === "image_url") return readImage(part.image_url.url)
    throw new Error(`this provider takes no ${part.type} parts`)
  })
}

const readMessage = (message: WireMessage): Message => {
  if (message.role === "tool") {
    const result = { id: message.tool_call_id, text: String(message.content), images: [], isError: false }
    return { role: "user", parts: [{ type: "result", ...result }] }
  }

  const { reasoning_content: text } = message
  const thinking: Array<Part> = text === undefined ? [] : [{ type: "thinking", text, signature: undefined }]
  const calls = (message.role === "assistant" ? (message.tool_calls ?? []) : []).flatMap((call) =>
    call.type === "function" ? readCall(call.id, call.function.name, call.function.arguments) : [],
  )
  return { role: message.role, parts: [...thinking, ...readContent(message.content), ...calls] }
}

const read = ({ messages, tools = [] }: Body): Conversation => ({
  system: messages.flatMap(({ role, content }) => (role === "system" ? String(content) : [])).join("\n"),
  tools: tools.map(({ function: { name, description, parameters } }) => ({ name, description, schema: parameters })),
  messages: alternating(messages.filter(({ role }) => role !== "system").map(readMessage)),
})

function* messageViolations(message: WireMessage, { reasoningContent }: ProviderOptions): Iterable<string> {
  if (message.role === "tool" && typeof message.content !== "string") yield "A tool message may hold only text."
  if (message.role !== "assistant") return

  if (typeof message.content !== "string") yield "Invalid assistant message: content must be a string"
  if (!message.content && !message.tool_calls) yield "Invalid assistant message: content or tool_calls must be set"
  if (message.tool_calls?.length === 0) yield "Invalid 'tool_calls': empty array."
  if (reasoningContent === "required" && message.reasoning_content === undefined) {
    yield "The `reasoning_content` in the thinking mode must be passed back to the API."
  }
}

function* deltas({ thinking = "", text = "", calls = [] }: ScriptedReply, n: number): Iterable<object> {
  yield { role: "assistant", content: "" }
  for (const reasoning_content of fragments(thinking)) yield { reasoning_content }
  for (const content of fragments(text)) yield { content }

  for (const [index, call] of calls.entries()) {
    const opening = { index, id: callId(call, n, index), type: "function" }
    yield { tool_calls: [{ ...opening, function: { name: call.name, arguments: "" } }] }
    for (const part of fragments(argumentsOf(call))) yield { tool_calls: [{ index, function: { arguments: part } }] }
  }
}

export const chatDialect = (options: ProviderOptions): Dialect<Body> => {
  const cached = prefixCache()
  /** A server takes back the call ids that it gave out, however long. */
  const issued = new Set<string>()

  return {
    name: "chat",
    path: "/v1/chat/completions",
    read,
    errorBody,
    overflow,
    pingFrame: `: keep-alive\n\n${chunk({ content: "" })}`,
    overloadedFrame: data(errorBody({ status: 503, message: "Overloaded" })),

    *violations(body, conversation) {
      yield* unknownFields(body, FIELDS)
      yield* sharedViolations(body, conversation, issued)
      for (const message of body.messages) yield* messageViolations(message, options)
    },

    frames: (reply, body, { n, conversation, tokens }) => {
      for (const { id } of reply.calls ?? []) if (id) issued.add(id)
      const usage = {
        prompt_tokens: tokens,
        prompt_tokens_details: { cached_tokens: cached(conversation) },
        completion_tokens: tokensIn([reply.thinking, reply.text, reply.calls]),
      }
      return {
        content: [...deltas(reply, n)].map((delta) => chunk(delta)),
        ending: [
          chunk({}, reply.stop ?? (reply.calls?.length ? "tool_calls" : "stop")),
          ...(body.stream_options?.include_usage ? [data({ choices: [], usage })] : []),
          "data: [DONE]\n\n",
        ],
      }
    },
  }
}
