// The events of a scripted reply in each dialect: some text in many deltas and then a call, or the final answer.
import type { Dialect } from "../probe/host.ts"
import { ANSWER, REMOTE, TOOL } from "../probe/script.ts"

const DELTAS = 200
const WORDS = Array.from({ length: DELTAS }, (_, index) => ["Now", " the", " next", " piece", ". "][index % 5] ?? "")

interface Reply {
  readonly step: number
  readonly pieces: ReadonlyArray<string>
  readonly call: { readonly id: string; readonly json: string } | undefined
}

const named = (event: { readonly type: string }): string => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`

const messages = ({ step, pieces, call }: Reply): ReadonlyArray<string> => {
  const usage = { input_tokens: 1500 * step + 50, output_tokens: DELTAS }
  const message = { id: `msg_${step}`, type: "message", role: "assistant", model: REMOTE.id, content: [], usage }
  const block = (index: number, content_block: object, deltas: ReadonlyArray<object>) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ]
  const words = pieces.map((text) => ({ type: "text_delta", text }))
  const use = { type: "tool_use", id: call?.id, name: TOOL.name, input: {} }

  return [
    { type: "message_start", message },
    ...block(0, { type: "text", text: "" }, words),
    ...(call ? block(1, use, [{ type: "input_json_delta", partial_json: call.json }]) : []),
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn", stop_sequence: null }, usage },
    { type: "message_stop" },
  ].map(named)
}

const chat = ({ step, pieces, call }: Reply): ReadonlyArray<string> => {
  const head = { id: `chatcmpl-${step}`, object: "chat.completion.chunk", created: 0, model: REMOTE.id }
  const chunk = (delta: object, finish_reason: string | null = null): object => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  })
  const use = { index: 0, id: call?.id, type: "function", function: { name: TOOL.name, arguments: call?.json } }

  const chunks = [
    chunk({ role: "assistant", content: "" }),
    ...pieces.map((content) => chunk({ content })),
    ...(call ? [chunk({ tool_calls: [use] })] : []),
    chunk({}, call ? "tool_calls" : "stop"),
    { ...head, choices: [], usage: { prompt_tokens: 1500 * step + 50, completion_tokens: DELTAS } },
  ]
  return [...chunks.map((data) => JSON.stringify(data)), "[DONE]"].map((data) => `data: ${data}\n\n`)
}

const responses = ({ step, pieces, call }: Reply): ReadonlyArray<string> => {
  const part = { type: "output_text", text: pieces.join(""), annotations: [] }
  const message = { type: "message", id: `msg_${step}`, role: "assistant", status: "completed", content: [part] }
  const use = call && {
    type: "function_call",
    id: `fc_${step}`,
    call_id: call.id,
    name: TOOL.name,
    arguments: call.json,
  }
  const at = { item_id: message.id, output_index: 0, content_index: 0 }
  const response = { id: `resp_${step}`, object: "response", model: REMOTE.id }
  const usage = { input_tokens: 1500 * step + 50, output_tokens: DELTAS }
  const output = use ? [message, use] : [message]

  return [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    { type: "response.output_item.added", output_index: 0, item: { ...message, content: [] } },
    { type: "response.content_part.added", ...at, part: { ...part, text: "" } },
    ...pieces.map((delta) => ({ type: "response.output_text.delta", ...at, delta })),
    { type: "response.output_item.done", output_index: 0, item: message },
    ...(use ? ["added", "done"].map((to) => ({ type: `response.output_item.${to}`, output_index: 1, item: use })) : []),
    { type: "response.completed", response: { ...response, status: "completed", output, usage } },
  ].map(named)
}

/** The server-sent events of the reply at a step, counted from 0. */
export const replyAt = (dialect: Dialect, step: number, isLast: boolean): ReadonlyArray<string> =>
  ({ messages, chat, responses })[dialect](
    isLast
      ? { step, pieces: [ANSWER], call: undefined }
      : { step, pieces: WORDS, call: { id: `call_${step}`, json: JSON.stringify({ n: step }) } },
  )
