// The messages of a chat completion.
import { hash } from "node:crypto"
import type { OpenAI } from "openai"
import { type Block, type CallBlock, isMedia, type JsonObject, type ReplyBlock, textOf } from "../../log/content.ts"
import type { Entry } from "../../log/records.ts"
import { type ModelRequest, usesRenderer2 } from "../model.ts"
import { leavesOut } from "../options.ts"
import { modelHas, NO_CALL_SIGNATURE } from "../quirks/models.ts"
import { dataUrl, fileOf, mediaOf, type Result, resultText } from "./parts.ts"
import { hasQuirk } from "./tuning.ts"

type Message = OpenAI.ChatCompletionMessageParam
type Reply = ReadonlyArray<ReplyBlock>

/** An entry, or what is sent as one. */
type Turn = Result | { readonly role: "user"; readonly content: ReadonlyArray<Block> } | (Entry & { role: "assistant" })

const userPart = (block: Block): OpenAI.ChatCompletionContentPart => {
  if (block.type === "text") return { type: "text", text: block.text }
  if (block.type === "file") return { type: "file", file: fileOf(block) }
  return { type: "image_url", image_url: { url: dataUrl(block) } }
}

/** A server for text alone takes only a string. */
const userMessage = (content: ReadonlyArray<Block>): Message => ({
  role: "user",
  content: content.some(isMedia) ? content.map(userPart) : textOf(content),
})

const labelledMedia = (result: Result): ReadonlyArray<Block> =>
  mediaOf(result).flatMap((block) => [
    { type: "text", text: `${block.type === "file" ? "A file" : "An image"} in the result of call ${result.call}:` },
    block,
  ])

/** The entries in an order that the dialect allows. Many chat templates refuse two user messages in a row. */
const turnsOf = (request: ModelRequest): ReadonlyArray<Turn> => {
  const turns: Array<Turn> = []
  const say = (content: ReadonlyArray<Block>): void => {
    const last = turns.at(-1)
    if (last?.role === "user" && usesRenderer2(request)) {
      turns[turns.length - 1] = { role: "user", content: [...last.content, ...content] }
    } else {
      turns.push({ role: "user", content })
    }
  }

  const media: Array<Block> = []
  for (const [index, entry] of request.messages.entries()) {
    if (entry.role === "user") say(entry.content)
    else turns.push(entry)

    // A result holds only text, and nothing may come between the results of one reply.
    if (entry.role === "tool") media.push(...labelledMedia(entry))
    if (media.length > 0 && request.messages[index + 1]?.role !== "tool") say(media.splice(0))
  }
  return turns
}

/** Gives the id that each call is sent with: the provider's own, unless an earlier call of the request has it. */
const callIds = (request: ModelRequest): ((logged: string) => string) => {
  if (hasQuirk(request, "needsShortCallIds")) {
    return (id) => (/^[a-z\d]{9}$/i.test(id) ? id : hash("sha256", id).slice(0, 9))
  }

  const own = new Map<string, string>()
  const taken = new Set<string>()
  for (const block of request.messages.flatMap(({ role, content }) => (role === "assistant" ? content : []))) {
    if (block.type !== "call" || typeof block.meta?.id !== "string" || taken.has(block.meta.id)) continue
    own.set(block.id, block.meta.id)
    taken.add(block.meta.id)
  }
  return (id) => own.get(id) ?? id
}

/** Thinking with `meta` says there how it goes back. */
const plainReasoningIn = (content: Reply): ReadonlyArray<string> =>
  content.flatMap((block) => (block.type === "thinking" && !block.signature && !block.meta ? block.text : []))

/** The fields that a reply came with, and that its provider wants back. */
const providerFields = (content: Reply, echoes: boolean): JsonObject => {
  const thinking = content.find((block) => block.type === "thinking" && block.meta)
  const { field, reasoning_details } = thinking?.meta ?? {}
  const { extra_content } = content.find((block) => block.type === "text")?.meta ?? {}
  return {
    ...(echoes && thinking?.type === "thinking" && typeof field === "string" && { [field]: thinking.text }),
    ...(reasoning_details !== undefined && { reasoning_details }),
    ...(extra_content !== undefined && { extra_content }),
  }
}

const toolCall = (
  { name, input, meta }: CallBlock,
  id: string,
  needsSignature: boolean,
): OpenAI.ChatCompletionMessageToolCall => {
  const extra_content = meta?.extra_content ?? (needsSignature ? NO_CALL_SIGNATURE : undefined)
  return {
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
    ...(extra_content !== undefined && { extra_content }),
  }
}

function* messagesOf(request: ModelRequest): Iterable<Message> {
  const { model, system } = request
  if (/\S/.test(system)) yield { role: "system", content: system }

  const idOf = callIds(request)
  const signs = hasQuirk(request, "needsCallSignature")
  const echoes = model.options.reasoningEcho === "always" || model.options.reasoningEcho === "once-seen"
  // A local server may be a gateway to one that refuses the field, so only a model that needs it gets it unprompted.
  let withReasoning =
    model.options.reasoningEcho === "always" && (!usesRenderer2(request) || modelHas(model.id, "needsReasoning"))

  const turns = turnsOf(request)
  for (const [index, turn] of turns.entries()) {
    if (turn.role === "tool") {
      yield { role: "tool", tool_call_id: idOf(turn.call), content: resultText(turn) }
    } else if (turn.role === "user") {
      if (turns[index - 1]?.role === "tool" && hasQuirk(request, "needsReplyAfterResult")) {
        yield { role: "assistant", content: "I have the results." }
      }
      yield userMessage(turn.content)
    } else {
      const reasoning = plainReasoningIn(turn.content)
      const calls = turn.content.filter((block) => block.type === "call")
      withReasoning ||= echoes && reasoning.length > 0
      yield {
        role: "assistant",
        content: textOf(turn.content),
        ...(withReasoning && { reasoning_content: reasoning.join("\n") }),
        ...providerFields(turn.content, echoes),
        // Gemini signs only the first call of a reply.
        ...(calls.length > 0 && {
          tool_calls: calls.map((call, at) => toolCall(call, idOf(call.id), signs && at === 0)),
        }),
      }
    }
  }
}

/** Only a part can hold a mark. */
const mark = (message: Message | undefined): void => {
  if (!message?.content) return
  const parts = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content
  const last = { ...parts.at(-1), cache_control: { type: "ephemeral" } }
  Object.assign(message, { content: [...parts.slice(0, -1), last] })
}

/** The messages of a request. Cache marks, for a model that needs them, stand where the Messages dialect has them. */
export const chatMessages = (request: ModelRequest): Array<Message> => {
  const messages = [...messagesOf(request)]
  if (!hasQuirk(request, "needsCacheMarks") || leavesOut(request.model, "cache_control")) return messages

  mark(messages.find(({ role }) => role === "system"))
  mark(messages[messages.findLastIndex(({ role }) => role === "assistant") - 1])
  if (request.purpose === "reply") mark(messages.at(-1))
  return messages
}
