// A request to the Responses API. The server stores nothing: each request holds the whole conversation.
import type { OpenAI } from "openai"
import type { Block, ReplyBlock } from "../../log/content.ts"
import type { Entry } from "../../log/records.ts"
import { type ModelRequest, usesRenderer2 } from "../model.ts"
import { withFields } from "../options.ts"
import { dataUrl, fileOf, functionOf, mediaOf, type Result, resultText } from "./parts.ts"
import { cacheKeyOf, effortOf, maxTokensOf } from "./tuning.ts"

type Item = OpenAI.Responses.ResponseInputItem
type Body = OpenAI.Responses.ResponseCreateParamsStreaming & { input: Array<Item> }
type Part =
  OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage | OpenAI.Responses.ResponseInputFile

/** Reasoning goes back with its id and its encrypted form, so a thinking block's signature holds both. */
export const signatureOf = (id: string, encrypted: string): string => `${id} ${encrypted}`

const userPart = (block: Block): Part => {
  if (block.type === "text") return { type: "input_text", text: block.text }
  if (block.type === "file") return { type: "input_file", ...fileOf(block) }
  return { type: "input_image", image_url: dataUrl(block), detail: "auto" }
}

const replyItem = (block: ReplyBlock, isTyped: boolean): Item | [] => {
  // llama.cpp reads a reply only if it says that it is a message.
  if (block.type === "text")
    return { ...(isTyped && { type: "message" }), role: "assistant", content: block.text, ...block.meta }
  if (block.type === "call") {
    return { type: "function_call", call_id: block.id, name: block.name, arguments: JSON.stringify(block.input) }
  }

  const [, id, encrypted_content] = /^(\S*) (.+)$/s.exec(block.signature ?? "") ?? []
  if (id === undefined) return []
  const summary = block.text ? [{ type: "summary_text" as const, text: block.text }] : []
  return { type: "reasoning", id, summary, encrypted_content }
}

const resultItem = (result: Result): Item => {
  const text = resultText(result)
  const media = mediaOf(result).map(userPart)
  const output = media.length === 0 ? text : [userPart({ type: "text", text }), ...media]
  return { type: "function_call_output", call_id: result.call, output }
}

const itemsOf = (entry: Entry, isTyped: boolean): Item | ReadonlyArray<Item> => {
  if (entry.role === "assistant") return entry.content.flatMap((block) => replyItem(block, isTyped))
  return entry.role === "tool" ? resultItem(entry) : { role: "user", content: entry.content.map(userPart) }
}

/** The body that the SDK is given, and sends unchanged. */
export const responsesBody = (request: ModelRequest): Body => {
  const { model, system, messages } = request
  const limit = maxTokensOf(model)
  const effort = effortOf(model)
  // Strict schemas are the default here, and most tools' schemas are not.
  const tools = request.tools.map((tool) => ({ type: "function" as const, ...functionOf(tool), strict: false }))

  return withFields<Body>(model, {
    model: model.id,
    ...(limit && { max_output_tokens: limit }),
    ...(effort && { reasoning: effort === "none" ? { effort } : { effort, summary: "auto" } }),
    ...(model.options.encryptedReasoning === true && { include: ["reasoning.encrypted_content"] }),
    ...cacheKeyOf(request),
    store: false,
    stream: true,
    ...(tools.length > 0 && { tools }),
    ...(/\S/.test(system) && { instructions: system }),
    input: messages.flatMap((entry) => itemsOf(entry, usesRenderer2(request))),
  })
}
