// The runtime's records in the words of OpenTelemetry's semantic conventions for generative AI.
import type { Attributes } from "@opentelemetry/api"
import type { Entry, EventOf, JsonObject, Usage } from "wakeline/effect"

type Reply = EventOf<"model.replied">

/** The conventions count cached tokens as input too. */
export const usageAttributes = (usage: Usage): Attributes => ({
  "gen_ai.usage.input_tokens": usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
  "gen_ai.usage.cache_read.input_tokens": usage.cacheReadTokens,
  "gen_ai.usage.cache_write.input_tokens": usage.cacheWriteTokens,
  "gen_ai.usage.output_tokens": usage.outputTokens,
  "wakeline.cost_usd": usage.costUsd ?? undefined,
})

const FINISH_REASONS = { end: "stop", length: "length", window: "length", pause: "pause", refusal: "content_filter" }

/** Why a model stopped. */
export const finishReason = ({ stop, content }: Reply): string =>
  stop === "end" && content.some(({ type }) => type === "call") ? "tool_call" : FINISH_REASONS[stop]

const partOf = (block: Entry["content"][number]): JsonObject => {
  switch (block.type) {
    case "text":
      return { type: "text", content: block.text }
    case "thinking":
      return { type: "reasoning", content: block.text }
    case "call":
      return { type: "tool_call", id: block.id, name: block.name, arguments: block.input }
    case "image":
    case "file":
      return { type: "text", content: `(${block.mediaType})` }
  }
}

/** A tool's result as text. An image is named by its type, since collectors refuse large spans. */
export const resultText = (content: EventOf<"tool.finished">["content"]): string =>
  content.map((block) => partOf(block).content).join("\n")

const messageOf = (entry: Entry): JsonObject => ({
  role: entry.role,
  parts:
    entry.role === "tool"
      ? [{ type: "tool_call_response", id: entry.call, response: resultText(entry.content) }]
      : entry.content.map(partOf),
})

/** What the request at `seq` adds to the last reply. Whole requests would make a trace grow quadratically. */
export const inputAttributes = (transcript: ReadonlyArray<Entry>, seq: number): Attributes => {
  const seen = transcript.filter((entry) => entry.seq < seq)
  const added = seen.slice(seen.findLastIndex(({ role }) => role === "assistant") + 1)
  return { "gen_ai.input.messages": JSON.stringify(added.map(messageOf)) }
}

/** A reply, a summary or a turn's answer. */
export const outputAttributes = (content: Reply["content"] | string, reason: string): Attributes => {
  const parts = typeof content === "string" ? [partOf({ type: "text", text: content })] : content.map(partOf)
  return { "gen_ai.output.messages": JSON.stringify([{ role: "assistant", parts, finish_reason: reason }]) }
}

/** The arguments that the model gave a call. */
export const argumentsOf = (transcript: ReadonlyArray<Entry>, call: string): JsonObject | undefined => {
  const reply = transcript.findLast((entry) => entry.role === "assistant")
  return reply?.content.filter((block) => block.type === "call").find(({ id }) => id === call)?.input
}
