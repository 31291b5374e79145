// The Anthropic Messages API.
import { randomUUID } from "node:crypto"
import { type Conversation, tokensIn } from "../conversation.ts"
import type { Dialect } from "../dialect.ts"
import { argumentsOf, fragments, type ScriptedCall, type ScriptedError, type ScriptedReply } from "../script.ts"
import { promptCache } from "./cache.ts"
import { type Body, read } from "./read.ts"
import { violations } from "./rules.ts"
import { signer } from "./signatures.ts"

const ERROR_TYPES: Readonly<Record<number, string>> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
}

interface StreamedBlock {
  readonly start: object
  readonly deltas: ReadonlyArray<object>
}

/** One server-sent event. */
export const frame = (type: string, fields: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

const errorBody = ({ status, message, type, code }: ScriptedError): object => ({
  type: "error",
  error: { type: type ?? ERROR_TYPES[status] ?? "api_error", message, details: code && { error_code: code } },
})

const callBlock = (call: ScriptedCall): StreamedBlock => ({
  start: { type: "tool_use", id: call.id ?? `toolu_${randomUUID().slice(-12)}`, name: call.name, input: {} },
  deltas: fragments(argumentsOf(call)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
})

function* streamedBlocks(reply: ScriptedReply, conversation: Conversation): Iterable<StreamedBlock> {
  const sign = signer(conversation)
  if (reply.thinking !== undefined) {
    const deltas = fragments(reply.thinking).map((thinking) => ({ type: "thinking_delta", thinking }))
    const signature = { type: "signature_delta", signature: sign(reply.thinking) }
    yield { start: { type: "thinking", thinking: "", signature: "" }, deltas: [...deltas, signature] }
  }
  if (reply.redactedThinking) yield { start: { type: "redacted_thinking", data: sign("") }, deltas: [] }
  if (reply.text !== undefined) {
    const deltas = fragments(reply.text).map((text) => ({ type: "text_delta", text }))
    yield { start: { type: "text", text: "" }, deltas }
  }
  yield* (reply.calls ?? []).map(callBlock)
}

/** What the models endpoint says of a model that thinks adaptively. */
export const modelInfo = (id: string, window: number): object => {
  const yes = { supported: true }
  return {
    type: "model",
    id,
    display_name: `${id} (scripted)`,
    max_input_tokens: window,
    max_tokens: Math.min(128_000, Math.ceil(window / 4)),
    capabilities: {
      thinking: { ...yes, types: { adaptive: yes, enabled: { supported: false } } },
      effort: { ...yes, low: yes, medium: yes, high: yes, xhigh: yes, max: yes },
    },
  }
}

export const anthropicDialect = (): Dialect<Body> => {
  const charge = promptCache()

  return {
    name: "anthropic",
    path: "/v1/messages",
    read,
    violations,
    errorBody,
    overflow: (tokens, window) => ({
      status: 400,
      message: `prompt is too long: ${tokens} tokens > ${window} maximum`,
    }),
    pingFrame: frame("ping"),
    overloadedFrame: frame("error", errorBody({ status: 529, message: "Overloaded" })),

    frames: (reply, body, { n, conversation }) => {
      const usage = { ...charge(body, conversation), output_tokens: 1 }
      const message = { id: `msg_${n}`, type: "message", role: "assistant", model: body.model, content: [], usage }
      const blocks = [...streamedBlocks(reply, conversation)].flatMap(({ start, deltas }, index) => [
        frame("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => frame("content_block_delta", { index, delta })),
        frame("content_block_stop", { index }),
      ])

      const stop_reason = reply.stop ?? (reply.calls?.length ? "tool_use" : "end_turn")
      const delta = { stop_reason, stop_sequence: null, stop_details: reply.stopDetails ?? null }
      const totals = { input_tokens: null, output_tokens: tokensIn([reply.thinking, reply.text, reply.calls]) }
      return {
        content: [frame("message_start", { message }), frame("ping"), ...blocks],
        ending: [frame("message_delta", { delta, usage: totals }), frame("message_stop")],
      }
    },
  }
}
