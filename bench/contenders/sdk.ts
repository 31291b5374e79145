// The least that an agent can do over a provider's SDK: a loop that joins the deltas itself, and stores nothing.
import assert from "node:assert/strict"
import Anthropic from "@anthropic-ai/sdk"
import OpenAI from "openai"
import type { Contender } from "../probe/host.ts"
import { PROMPT, REMOTE, resultOf, SYSTEM, TOOL } from "../probe/script.ts"

/** Takes a turn, and gives its answer. `work` runs a call, given its arguments as JSON. */
type Loop = (baseURL: string, work: (json: string) => string) => Promise<string>

const { id: model, apiKey, maxTokens } = REMOTE
const { name, description, schema } = TOOL

const messages: Loop = async (baseURL, work) => {
  const client = new Anthropic({ baseURL, apiKey })
  const request = { model, max_tokens: maxTokens, system: SYSTEM, tools: [{ name, description, input_schema: schema }] }
  const messages: Array<Anthropic.MessageParam> = [{ role: "user", content: PROMPT }]
  for (;;) {
    let [text, id, json] = ["", "", ""]
    for await (const event of await client.messages.create({ ...request, messages, stream: true })) {
      if (event.type === "content_block_start" && event.content_block.type === "tool_use") id = event.content_block.id
      if (event.type !== "content_block_delta") continue
      if (event.delta.type === "text_delta") text += event.delta.text
      if (event.delta.type === "input_json_delta") json += event.delta.partial_json
    }
    if (!id) return text

    const call = { type: "tool_use", id, name, input: JSON.parse(json) } as const
    messages.push(
      { role: "assistant", content: [{ type: "text", text }, call] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: work(json) }] },
    )
  }
}

const chat: Loop = async (baseURL, work) => {
  const client = new OpenAI({ baseURL, apiKey })
  const tools = [{ type: "function" as const, function: { name, description, parameters: schema } }]
  const messages: Array<OpenAI.ChatCompletionMessageParam> = [
    { role: "system", content: SYSTEM },
    { role: "user", content: PROMPT },
  ]
  for (;;) {
    let [text, id, json] = ["", "", ""]
    for await (const { choices } of await client.chat.completions.create({ model, tools, messages, stream: true })) {
      const delta = choices[0]?.delta
      text += delta?.content ?? ""
      id += delta?.tool_calls?.[0]?.id ?? ""
      json += delta?.tool_calls?.[0]?.function?.arguments ?? ""
    }
    if (!id) return text

    messages.push(
      { role: "assistant", content: text, tool_calls: [{ id, type: "function", function: { name, arguments: json } }] },
      { role: "tool", tool_call_id: id, content: work(json) },
    )
  }
}

const responses: Loop = async (baseURL, work) => {
  const client = new OpenAI({ baseURL, apiKey })
  const tools = [{ type: "function" as const, name, description, parameters: schema, strict: false }]
  const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: PROMPT }]
  for (;;) {
    let text = ""
    let call: OpenAI.Responses.ResponseFunctionToolCall | undefined
    for await (const event of await client.responses.create({
      model,
      instructions: SYSTEM,
      tools,
      input,
      stream: true,
    })) {
      if (event.type === "response.output_text.delta") text += event.delta
      if (event.type === "response.output_item.done" && event.item.type === "function_call") call = event.item
    }
    if (!call) return text

    const output = work(call.arguments)
    input.push({ role: "assistant", content: text }, call, {
      type: "function_call_output",
      call_id: call.call_id,
      output,
    })
  }
}

export const contender: Contender = async ({ remote }) => {
  assert(remote, "The bare SDK needs the scripted provider.")
  const loop = { messages, chat, responses }[remote.dialect]

  return {
    open: async () => {
      const results: Array<string> = []
      const work = (json: string): string => {
        const result = resultOf(JSON.parse(json).n)
        results.push(result)
        return result
      }
      return { turn: () => loop(remote.url, work), results: async () => results }
    },
    close: async () => {},
  }
}
