// A request to the Responses API. The server stores nothing: each request holds the whole conversation.
import type { OpenAI } from "openai"
import type { Block, ReplyBlock } from "../../log/content.ts"
import type { Entry } from "../../log/records.ts"
import type { ModelRequest } from "../model.ts"
import { dataUrl, fileOf, functionOf, mediaOf, type Result, resultText } from "./parts.ts"
import { effortOf, maxTokensOf } from "./tuning.ts"

type Item = OpenAI.Responses.ResponseInputItem
type Part =
  OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage | OpenAI.Responses.ResponseInputFile

/** Reasoning goes back with its id and its encrypted form, so a thinking block's signature holds both. */
export const signatureOf = (id: string, encrypted: string): string => `${id} ${encrypted}`

const userPart = (block: Block): Part =>
  block.type === "text"
    ? { type: "input_text", text: block.text }
    : block.type === "file"
      ? { type: "input_file", ...fileOf(block) }
      : { type: "input_image", image_url: dataUrl(block), detail: "auto" }

const replyItem = (block: ReplyBlock): Item | [] => {
  if (block.type === "text") return { role: "assistant", content: block.text }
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
  const images = mediaOf(result).map(userPart)
  const output = images.length === 0 ? text : [userPart({ type: "text", text }), ...images]
  return { type: "function_call_output", call_id: result.call, output }
}

const itemsOf = (entry: Entry): Item | ReadonlyArray<Item> => {
  if (entry.role === "assistant") return entry.content.flatMap(replyItem)
  return entry.role === "tool" ? resultItem(entry) : { role: "user", content: entry.content.map(userPart) }
}

/** The body that the SDK is given, and sends unchanged. */
export const responsesBody = (request: ModelRequest): OpenAI.Responses.ResponseCreateParamsStreaming => {
  const { model, system, messages } = request
  const limit = maxTokensOf(model)
  const effort = effortOf(model)
  // Strict schemas are the default here, and most tools' schemas are not.
  const tools = request.tools.map((tool) => ({ type: "function" as const, ...functionOf(tool), strict: false }))

  return {
    model: model.id,
    ...(limit && { max_output_tokens: limit }),
    ...(effort && { reasoning: effort === "none" ? { effort } : { effort, summary: "auto" } }),
    ...(model.options.encryptedReasoning === true && { include: ["reasoning.encrypted_content"] }),
    store: false,
    stream: true,
    ...(tools.length > 0 && { tools }),
    ...(/\S/.test(system) && { instructions: system }),
    input: messages.flatMap(itemsOf),
  }
}
