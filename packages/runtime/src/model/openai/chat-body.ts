// A request for a chat completion, in the plainest form that every compatible server takes.
import type { OpenAI } from "openai"
import { type Block, type ReplyBlock, textOf } from "../../log/content.ts"
import type { ModelRequest } from "../model.ts"
import { dataUrl, fileOf, functionOf, mediaOf, type Result, resultText } from "./parts.ts"
import { effortOf, maxTokensOf } from "./tuning.ts"

type Message = OpenAI.ChatCompletionMessageParam & { readonly reasoning_content?: string }

const userPart = (block: Block): OpenAI.ChatCompletionContentPart => {
  if (block.type === "file") return { type: "file", file: fileOf(block) }
  return block.type === "text"
    ? { type: "text", text: block.text }
    : { type: "image_url", image_url: { url: dataUrl(block) } }
}

/** A server for text alone takes only a string. */
const userMessage = (content: ReadonlyArray<Block>): Message => ({
  role: "user",
  content: content.some(({ type }) => type !== "text") ? content.map(userPart) : textOf(content),
})

const reasoningIn = (content: ReadonlyArray<ReplyBlock>): ReadonlyArray<string> =>
  content.flatMap((block) => (block.type === "thinking" && !block.signature ? block.text : []))

const assistantMessage = (content: ReadonlyArray<ReplyBlock>, withReasoning: boolean): Message => {
  const calls = content
    .filter((block) => block.type === "call")
    .map(({ id, name, input }) => ({
      id,
      type: "function" as const,
      function: { name, arguments: JSON.stringify(input) },
    }))

  return {
    role: "assistant",
    content: textOf(content),
    ...(withReasoning && { reasoning_content: reasoningIn(content).join("\n") }),
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

const labelledImages = (result: Result): ReadonlyArray<Block> =>
  mediaOf(result).flatMap((block) => [
    { type: "text", text: `${block.type === "file" ? "A file" : "An image"} in the result of call ${result.call}:` },
    block,
  ])

/** Neighbours of one role stay apart, since joining them would change a message that was already sent. */
function* messagesOf({ model, system, messages }: ModelRequest): Iterable<Message> {
  if (/\S/.test(system)) yield { role: "system", content: system }

  const echo = model.options.reasoningEcho
  let withReasoning = echo === "always"
  const images: Array<Block> = []

  for (const [index, entry] of messages.entries()) {
    if (entry.role === "user") {
      yield userMessage(entry.content)
    } else if (entry.role === "assistant") {
      withReasoning ||= echo === "once-seen" && reasoningIn(entry.content).length > 0
      yield assistantMessage(entry.content, withReasoning)
    } else {
      yield { role: "tool", tool_call_id: entry.call, content: resultText(entry) }
      // A result holds only text, and nothing may come between the results of one reply.
      images.push(...labelledImages(entry))
      if (images.length > 0 && messages[index + 1]?.role !== "tool") yield userMessage(images.splice(0))
    }
  }
}

/** The body that the SDK is given, and sends unchanged. */
export const chatBody = (request: ModelRequest): OpenAI.ChatCompletionCreateParamsStreaming => {
  const { model, tools } = request
  const limit = maxTokensOf(model)
  const effort = effortOf(model)

  return {
    model: model.id,
    ...(limit &&
      (model.options.limitField === "max_tokens" ? { max_tokens: limit } : { max_completion_tokens: limit })),
    ...(effort && { reasoning_effort: effort }),
    stream: true,
    stream_options: { include_usage: true },
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: functionOf(tool) })) }),
    messages: [...messagesOf(request)],
  }
}
