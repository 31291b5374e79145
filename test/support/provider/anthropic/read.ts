import type Anthropic from "@anthropic-ai/sdk"
import { alternating, type Conversation, type Image, type Part } from "../conversation.ts"

export type Body = Omit<Anthropic.MessageCreateParams, "tools"> & { tools?: Array<Anthropic.Tool> }

export const blocksOf = <Block>(content: string | Array<Block> | undefined): Array<Block | Anthropic.TextBlockParam> =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])

const textIn = (blocks: ReadonlyArray<{ type: string; text?: string }>): string =>
  blocks.flatMap((block) => block.text ?? []).join("\n")

const readImage = ({ source }: Anthropic.ImageBlockParam): Image => {
  if (source.type !== "base64") throw new Error("this provider takes only base64 images")
  return { type: "image", mediaType: source.media_type, data: source.data }
}

const readBlock = (block: Anthropic.ContentBlockParam): Part => {
  switch (block.type) {
    case "text":
      return { type: "text", text: block.text }
    case "image":
      return readImage(block)
    case "document":
      return { type: "text", text: `(a document named ${block.title})` }
    case "thinking":
      return { type: "thinking", text: block.thinking, signature: block.signature }
    case "redacted_thinking":
      return { type: "thinking", text: "", signature: block.data }
    case "tool_use":
      return { type: "call", id: block.id, name: block.name, input: block.input }
    case "tool_result": {
      const inner = blocksOf(block.content)
      const images = inner.flatMap((item) => (item.type === "image" ? readImage(item) : []))
      return { type: "result", id: block.tool_use_id, text: textIn(inner), images, isError: block.is_error === true }
    }
    default:
      throw new Error(`this provider takes no ${block.type} blocks`)
  }
}

export const read = (body: Body): Conversation => ({
  system: textIn(blocksOf(body.system)),
  tools: (body.tools ?? []).map(({ name, description, input_schema }) => ({ name, description, schema: input_schema })),
  messages: alternating(body.messages.map(({ role, content }) => ({ role, parts: blocksOf(content).map(readBlock) }))),
})
