// The Responses API, with nothing stored.
import type { OpenAI } from "openai"
import { frame } from "../anthropic/dialect.ts"
import { alternating, type Conversation, type Message, type Part, partsOf, tokensIn } from "../conversation.ts"
import type { Dialect } from "../dialect.ts"
import { argumentsOf, fragments, type ScriptedReply } from "../script.ts"
import {
  callId,
  errorBody,
  overflow,
  prefixCache,
  readCall,
  readImage,
  sharedViolations,
  unknownFields,
} from "./common.ts"

type Content = string | Array<{ type: string; text?: string; image_url?: string }>
type Item =
  | { type?: "message"; role: string; content: Content }
  | { type: "function_call_output"; call_id: string; output: Content }
  | OpenAI.Responses.ResponseFunctionToolCall
  | OpenAI.Responses.ResponseReasoningItem
type Body = Omit<OpenAI.Responses.ResponseCreateParams, "input" | "tools"> & {
  input: Array<Item>
  tools?: Array<OpenAI.Responses.FunctionTool>
}

const FIELDS = "model input instructions tools stream store include reasoning max_output_tokens prompt_cache_key"

const encrypted = (id: string): string => Buffer.from(`The reasoning of ${id}`).toString("base64")

const readContent = (content: Content): ReadonlyArray<Part> =>
  typeof content === "string"
    ? [{ type: "text", text: content }]
    : content.map(({ text = "", image_url }) => (image_url ? readImage(image_url) : { type: "text", text }))

const readItem = (item: Item): Message => {
  switch (item.type) {
    case "reasoning": {
      const text = item.summary.map((part) => part.text).join("")
      return { role: "assistant", parts: [{ type: "thinking", text, signature: item.encrypted_content ?? undefined }] }
    }
    case "function_call":
      return { role: "assistant", parts: [readCall(item.call_id, item.name, item.arguments)] }
    case "function_call_output": {
      const output = { role: "user", parts: readContent(item.output) }
      const text = partsOf(output, "text")
        .map((part) => part.text)
        .join("\n")
      const images = partsOf(output, "image")
      return { role: "user", parts: [{ type: "result", id: item.call_id, text, images, isError: false }] }
    }
    default:
      return { role: item.role, parts: readContent(item.content) }
  }
}

const read = ({ instructions, input, tools = [] }: Body): Conversation => ({
  system: instructions ?? "",
  tools: tools.map(({ name, description, parameters }) => ({
    name,
    description: description ?? undefined,
    schema: parameters ?? undefined,
  })),
  messages: alternating(input.map(readItem)),
})

function* violations(body: Body, conversation: Conversation): Iterable<string> {
  yield* unknownFields(body, FIELDS)
  yield* sharedViolations(body, conversation)
  if (body.store !== false) yield "store: this provider stores nothing"
  if (body.tools?.some(({ strict }) => strict !== false)) yield "Invalid schema: 'additionalProperties' must be false."

  for (const item of body.input) {
    if (item.type !== "reasoning" || item.encrypted_content === encrypted(item.id)) continue
    yield `The encrypted content for item ${item.id} could not be verified.`
  }
  if (conversation.messages.some(({ parts }) => parts.at(-1)?.type === "thinking")) {
    yield "An item of type 'reasoning' was provided without its required following item."
  }
}

interface StreamedItem {
  readonly item: object
  /** The name of its deltas, and what they add up to. */
  readonly kind: string
  readonly text: string
}

function* streamedItems({ thinking, text, calls = [] }: ScriptedReply, body: Body, n: number): Iterable<StreamedItem> {
  if (thinking !== undefined) {
    const id = `rs_${n}`
    const summary = thinking ? [{ type: "summary_text", text: thinking }] : []
    const encrypted_content = body.include?.includes("reasoning.encrypted_content") ? encrypted(id) : null
    yield {
      item: { type: "reasoning", id, summary, encrypted_content },
      kind: "reasoning_summary_text",
      text: thinking,
    }
  }
  if (text !== undefined) {
    const content = [{ type: "output_text", text, annotations: [] }]
    yield { item: { type: "message", id: `msg_${n}`, role: "assistant", content }, kind: "output_text", text }
  }
  for (const [index, call] of calls.entries()) {
    const item = {
      type: "function_call",
      call_id: callId(call, n, index),
      name: call.name,
      arguments: argumentsOf(call),
    }
    yield { item, kind: "function_call_arguments", text: item.arguments }
  }
}

export const responsesDialect = (): Dialect<Body> => {
  const cached = prefixCache()

  return {
    name: "responses",
    path: "/v1/responses",
    read,
    violations,
    errorBody,
    overflow,
    pingFrame: frame("keepalive"),
    overloadedFrame: frame("response.failed", { response: { error: { code: "server_error", message: "Overloaded" } } }),

    frames: (reply, body, { n, conversation, tokens }) => {
      const items = [...streamedItems(reply, body, n)]
      const events = items.flatMap(({ item, kind, text }, output_index) => [
        ...fragments(text).map((delta) => frame(`response.${kind}.delta`, { output_index, delta })),
        frame("response.output_item.done", { output_index, item }),
      ])

      const output_tokens = tokensIn([reply.thinking, reply.text, reply.calls])
      const usage = {
        input_tokens: tokens,
        input_tokens_details: { cached_tokens: cached(conversation) },
        output_tokens,
        total_tokens: tokens + output_tokens,
      }
      const status = reply.stop ? "incomplete" : "completed"
      const incomplete_details = reply.stop ? { reason: reply.stop } : null
      const response = { id: `resp_${n}`, status, incomplete_details, output: items.map(({ item }) => item), usage }
      return {
        content: [frame("response.created", { response: { status: "in_progress" } }), ...events],
        ending: [frame(`response.${status}`, { response })],
      }
    },
  }
}
