// From the events of the Responses API to a reply. Deltas are only shown: each item comes again, whole, at its end.

import type { OpenAI } from "openai"
import type { ReplyBlock } from "../../log/content.ts"
import type { Reader } from "../adapter.ts"
import { parseArguments } from "../arguments.ts"
import { cutShort, textPiece } from "../failures.ts"
import type { ModelRequest, OnDelta, Reply } from "../model.ts"
import { type Counts, replyOf, usageOf } from "../usage.ts"
import { StreamedError } from "./errors.ts"
import { stopOf } from "./parts.ts"
import { signatureOf } from "./responses-body.ts"

type Event = OpenAI.Responses.ResponseStreamEvent
type Item = OpenAI.Responses.ResponseOutputItem
type Response = OpenAI.Responses.Response

interface Draft {
  started: boolean
  readonly items: Array<Item>
  /** Every delta so far, for an estimate of what a broken stream cost. */
  written: string
  counts: Counts
  ended: Response | undefined
}

const SIGNS_OF_LIFE: ReadonlyArray<string | undefined> = ["keepalive", "ping", "response.in_progress", undefined]

const countsOf = (usage: OpenAI.Responses.ResponseUsage): Counts => ({
  prompt: usage.input_tokens,
  cached: usage.input_tokens_details?.cached_tokens,
  written: usage.input_tokens_details?.cache_write_tokens,
  output: usage.output_tokens,
})

const absorb = (draft: Draft, event: Event, onDelta: OnDelta): boolean => {
  if ("delta" in event && typeof event.delta === "string") draft.written += event.delta
  if ("response" in event && event.response?.usage) draft.counts = countsOf(event.response.usage)

  switch (event.type) {
    case "response.output_text.delta":
      onDelta("text.delta", textPiece(event.delta))
      break
    case "response.reasoning_summary_text.delta":
    case "response.reasoning_text.delta":
      onDelta("thinking.delta", event.delta)
      break
    case "response.reasoning_summary_part.added":
      if (event.summary_index > 0) onDelta("thinking.delta", "\n\n")
      break
    case "response.output_item.done":
      draft.items.push(event.item)
      break
    case "response.completed":
    case "response.incomplete":
      draft.ended = event.response
      break
    case "response.failed":
      throw new StreamedError(event.response.error ?? { code: null, message: "The response failed" })
    case "error":
      throw new StreamedError(event)
  }
  draft.started = true
  return !SIGNS_OF_LIFE.includes(event.type)
}

const blocksOf = (item: Item, truncated: boolean): ReplyBlock | ReadonlyArray<ReplyBlock> => {
  switch (item.type) {
    case "message": {
      const meta = item.phase && { meta: { phase: item.phase } }
      return item.content.flatMap((part) =>
        part.type === "output_text" && part.text ? { type: "text", text: part.text, ...meta } : [],
      )
    }
    case "function_call":
      return {
        type: "call",
        id: item.call_id ?? "",
        name: item.name,
        ...parseArguments(item.arguments ?? "", truncated),
      }
    case "reasoning": {
      const text = (item.summary?.length ? item.summary : (item.content ?? [])).map((part) => part.text).join("\n\n")
      return {
        type: "thinking",
        text,
        ...(item.encrypted_content && { signature: signatureOf(item.id, item.encrypted_content) }),
      }
    }
    default:
      return []
  }
}

const refusalsIn = (item: Item): ReadonlyArray<string> =>
  item.type === "message" ? item.content.flatMap((part) => (part.type === "refusal" ? part.refusal : [])) : []

const finish = ({ started, items, counts, ended }: Draft, request: ModelRequest): Reply => {
  if (ended === undefined) throw cutShort(started)

  // The last event lists an item that was cut off too, but some gateways leave its list empty.
  const output = ended.output?.length > items.length ? ended.output : items
  const stop = ended.status === "incomplete" ? stopOf(ended.incomplete_details?.reason ?? "max_output_tokens") : "end"
  return replyOf(request, {
    content: output.flatMap((item) => blocksOf(item, stop !== "end" && item === output.at(-1))),
    stop,
    refusal: output.flatMap(refusalsIn).join(" "),
    counts,
  })
}

const spent = ({ written, counts }: Draft, request: ModelRequest): Reply["usage"] | undefined =>
  written || counts.prompt ? usageOf(counts, request, [{ type: "text", text: written }]) : undefined

/** Reads one reply. */
export const responsesReader = (request: ModelRequest, onDelta: OnDelta): Reader<Event> => {
  const draft: Draft = { started: false, items: [], written: "", counts: {}, ended: undefined }
  return {
    absorb: (event) => absorb(draft, event, onDelta),
    isWhole: () => draft.ended !== undefined,
    finish: () => finish(draft, request),
    spent: () => spent(draft, request),
  }
}
