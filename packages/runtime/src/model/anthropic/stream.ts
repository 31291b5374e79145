// From stream events to a reply. The SDK's own helper is not used, because it repairs arguments that were cut off.
import type Anthropic from "@anthropic-ai/sdk"
import type { ReplyBlock } from "../../log/content.ts"
import type { Stop } from "../../log/records.ts"
import type { Reader } from "../adapter.ts"
import { parseArguments } from "../arguments.ts"
import { broken, cutShort, textPiece, unknownStop } from "../failures.ts"
import type { OnDelta, Reply } from "../model.ts"
import { estimate } from "../tokens.ts"

const STOPS: ReadonlyMap<string, Stop> = new Map([
  ["end_turn", "end"],
  ["stop_sequence", "end"],
  ["tool_use", "end"],
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "window"],
  ["pause_turn", "pause"],
  ["refusal", "refusal"],
])

interface OpenBlock {
  readonly start: Anthropic.ContentBlock
  /** The text, thinking or JSON so far. */
  text: string
  signature: string
}

/** A reply under way. It is changed in place, because this runs for each token. */
interface Draft {
  readonly blocks: Map<number, OpenBlock>
  usage: Reply["usage"]
  ending: Anthropic.RawMessageDeltaEvent.Delta | undefined
  progress: "nothing" | "started" | "whole"
}

/** Counts are totals so far, and null where they have not changed. */
const updated = (usage: Reply["usage"], counts: Anthropic.MessageDeltaUsage | undefined): Reply["usage"] => ({
  inputTokens: counts?.input_tokens ?? usage.inputTokens,
  cacheReadTokens: counts?.cache_read_input_tokens ?? usage.cacheReadTokens,
  cacheWriteTokens: counts?.cache_creation_input_tokens ?? usage.cacheWriteTokens,
  outputTokens: counts?.output_tokens ?? usage.outputTokens,
})

const extend = (block: OpenBlock | undefined, delta: Anthropic.RawContentBlockDelta, onDelta: OnDelta): void => {
  if (block === undefined) throw broken("The reply's stream added to a block that it had not started.")
  switch (delta.type) {
    case "text_delta":
      block.text += textPiece(delta.text)
      onDelta("text.delta", delta.text)
      break
    case "thinking_delta":
      block.text += textPiece(delta.thinking)
      onDelta("thinking.delta", delta.thinking)
      break
    case "input_json_delta":
      block.text += textPiece(delta.partial_json)
      break
    case "signature_delta":
      block.signature = delta.signature
  }
}

/** A gateway may put a block's content in its start, and send no deltas. */
const open = (start: Anthropic.ContentBlock, onDelta: OnDelta): OpenBlock => {
  const text = start.type === "text" ? start.text : start.type === "thinking" ? start.thinking : ""
  if (text) onDelta(start.type === "text" ? "text.delta" : "thinking.delta", text)
  return { start, text: text ?? "", signature: start.type === "thinking" ? start.signature : "" }
}

/** Adds one event to a draft. Kinds of event that are unknown today are ignored. */
const absorb = (draft: Draft, event: Anthropic.RawMessageStreamEvent, onDelta: OnDelta): void => {
  switch (event.type) {
    case "content_block_delta":
      extend(draft.blocks.get(event.index), event.delta, onDelta)
      break
    case "content_block_start":
      draft.blocks.set(event.index, open(event.content_block, onDelta))
      break
    case "message_start":
      if (draft.blocks.size > 0) throw broken("The reply's stream started over.")
      draft.progress = "started"
      draft.usage = updated(draft.usage, event.message.usage)
      break
    case "message_delta":
      if (event.delta.stop_reason) draft.ending = event.delta
      draft.usage = updated(draft.usage, event.usage)
      break
    case "message_stop":
      draft.progress = "whole"
  }
}

const close = ({ start, text, signature }: OpenBlock, truncated: boolean): ReplyBlock | [] => {
  switch (start.type) {
    case "text":
      return { type: "text", text }
    case "thinking":
      return signature ? { type: "thinking", text, signature } : { type: "thinking", text }
    case "redacted_thinking":
      return { type: "thinking", text: "", signature: start.data, redacted: true }
    case "tool_use": {
      const json = text || (truncated ? "" : JSON.stringify(start.input ?? {}))
      return { type: "call", id: start.id ?? "", name: start.name, ...parseArguments(json, truncated) }
    }
    default:
      return []
  }
}

const stopOf = (reason: string | null | undefined): Stop => {
  if (!reason) throw broken("The reply ended without a stop reason.")
  if (reason === "schema_enforcement_failed") throw broken("The provider could not hold the reply to its schema.")

  const stop = STOPS.get(reason)
  if (stop) return stop
  throw unknownStop(reason)
}

const explain = (details: Anthropic.RefusalStopDetails | null | undefined): string | undefined =>
  [details?.explanation, details?.category && `(${details.category})`].filter(Boolean).join(" ") || undefined

const finish = ({ blocks, usage, ending, progress }: Draft): Reply => {
  if (progress !== "whole") throw cutShort(progress === "started")

  const stop = stopOf(ending?.stop_reason)
  const cutAt = stop === "end" ? -1 : blocks.size - 1
  const content = [...blocks.values()].flatMap((block, index) => close(block, index === cutAt))
  if (stop !== "refusal") return { content, stop, usage }

  const withoutCalls = content.filter((block) => block.type !== "call")
  return { content: withoutCalls, stop, explanation: explain(ending?.stop_details), usage }
}

/** The output is counted only at the end of a stream, so that of a broken one is estimated. */
const spent = ({ blocks, usage, ending, progress }: Draft): Reply["usage"] | undefined => {
  if (progress === "nothing") return undefined
  const written = ending ? 0 : estimate([...blocks.values()].map(({ text }) => text).join(""))
  return { ...usage, outputTokens: Math.max(usage.outputTokens, written) }
}

/** Reads one reply. The SDK hides pings, so each event is progress. */
export const messageReader = (onDelta: OnDelta): Reader<Anthropic.RawMessageStreamEvent> => {
  const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }
  const draft: Draft = { blocks: new Map(), usage, ending: undefined, progress: "nothing" }
  return {
    absorb: (event) => {
      absorb(draft, event, onDelta)
      return true
    },
    isWhole: () => draft.progress === "whole",
    finish: () => finish(draft),
    spent: () => spent(draft),
  }
}
