// A request in the Messages dialect. It depends on nothing but the request, so the log can rebuild it byte for byte.
import type Anthropic from "@anthropic-ai/sdk"
import type { Block, ReplyBlock } from "../../log/content.ts"
import type { Entry, ToolSpec } from "../../log/records.ts"
import { type ModelRequest, usesRenderer2 } from "../model.ts"
import { leavesOut, withFields } from "../options.ts"
import { tuning } from "./tuning.ts"

type UserBlock = Anthropic.TextBlockParam | Anthropic.ImageBlockParam | Anthropic.DocumentBlockParam
type Markable = UserBlock | Anthropic.ToolResultBlockParam

type Message =
  | { readonly role: "user"; readonly content: Array<Markable> }
  | { readonly role: "assistant"; readonly content: Array<Anthropic.ContentBlockParam> }

const FAILED = { type: "text", text: "The tool failed." } as const

const userBlock = (block: Block): UserBlock => {
  if (block.type === "text") return { type: "text", text: block.text }
  if (block.type === "image") {
    return { type: "image", source: { type: "base64", media_type: block.mediaType, data: block.data } }
  }
  const source = { type: "base64", media_type: block.mediaType, data: block.data } as const
  return { type: "document", source, ...(block.name && { title: block.name }) }
}

const replyBlock = (block: ReplyBlock): Anthropic.ContentBlockParam | [] => {
  if (block.type === "text") return { type: "text", text: block.text }
  if (block.type === "call") return { type: "tool_use", id: block.id, name: block.name, input: block.input }

  if (!block.signature) return []
  return block.redacted
    ? { type: "redacted_thinking", data: block.signature }
    : { type: "thinking", thinking: block.text, signature: block.signature }
}

const resultBlock = ({ call, content, isError }: Entry & { role: "tool" }): Anthropic.ToolResultBlockParam => {
  const result = { type: "tool_result", tool_use_id: call } as const
  const blocks = content.map(userBlock)
  if (!isError) return blocks.length === 0 ? result : { type: "tool_result", tool_use_id: call, content: blocks }

  // A result flagged as an error must hold text and nothing else, so one with an image or a file says so in words.
  if (blocks.some((block) => block.type !== "text")) return { ...result, content: [FAILED, ...blocks] }
  return { ...result, content: blocks.length === 0 ? [FAILED] : blocks, is_error: true }
}

const messagesOf = (entries: ReadonlyArray<Entry>): Array<Message> => {
  const messages: Array<Message> = []
  for (const entry of entries) {
    if (entry.role === "assistant") {
      messages.push({ role: "assistant", content: entry.content.flatMap(replyBlock) })
      continue
    }

    const content = entry.role === "tool" ? [resultBlock(entry)] : entry.content.map(userBlock)
    const last = messages.at(-1)
    if (last?.role === "user") last.content.push(...content)
    else messages.push({ role: "user", content })
  }
  return messages
}

/** Unless a tool is eager, an argument is held back until it is whole, and a long file looks like a stall. */
const toolOf = ({ name, description, schema }: ToolSpec, isEager: boolean): Anthropic.Tool => ({
  name,
  description,
  input_schema: { ...schema, type: "object" },
  ...(isEager && { eager_input_streaming: true }),
})

/** The body that the SDK is given, and sends unchanged. */
export const anthropicBody = (request: ModelRequest): Anthropic.MessageCreateParamsStreaming => {
  const isEager = usesRenderer2(request) && !leavesOut(request.model, "eager_input_streaming")
  const tools = request.tools.map((tool) => toolOf(tool, isEager))
  const system: Array<Anthropic.TextBlockParam> = /\S/.test(request.system)
    ? [{ type: "text", text: request.system }]
    : []
  const messages = messagesOf(request.messages)
  const asked = messages.filter((message) => message.role === "user")

  const markEnd = (items: ReadonlyArray<Markable | Anthropic.Tool> | undefined): void => {
    const last = items?.at(-1)
    if (!last || leavesOut(request.model, "cache_control")) return
    last.cache_control = { type: "ephemeral", ...(request.model.options.cacheTtl === "1h" && { ttl: "1h" }) }
  }
  // This prefix outlives a compaction, and is shared by every session of the same agent.
  markEnd(system.length > 0 ? system : tools)
  // A mark looks back only 20 blocks and a step may add more, so the end of the previous request keeps its mark.
  markEnd(asked.at(-2)?.content)
  // Nothing follows a summary request, so writing it to the cache would only cost more.
  if (request.purpose === "reply") markEnd(asked.at(-1)?.content)

  return withFields<Anthropic.MessageCreateParamsStreaming>(request.model, {
    model: request.model.id,
    ...tuning(request.model),
    stream: true,
    ...(tools.length > 0 && { tools }),
    ...(system.length > 0 && { system }),
    messages,
  })
}
