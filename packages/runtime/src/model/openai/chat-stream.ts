// From the chunks of a chat completion to a reply. Compatible servers leave out almost anything, so the types do too.

import type { Json, JsonObject, ReplyBlock } from "../../log/content.ts"
import type { Reader } from "../adapter.ts"
import { cutShort, textPiece } from "../failures.ts"
import type { ModelRequest, OnDelta, Reply } from "../model.ts"
import { REASONING_FIELDS } from "../quirks/models.ts"
import { type Counts, replyOf, usageOf } from "../usage.ts"
import { addFragment, callBlock, type Fragment, type OpenCall } from "./chat-calls.ts"
import { stopOf } from "./parts.ts"

interface Usage {
  readonly prompt_tokens?: number
  readonly completion_tokens?: number
  readonly prompt_tokens_details?: { readonly cached_tokens?: number; readonly cache_write_tokens?: number } | null
  readonly prompt_cache_hit_tokens?: number
}

interface Delta {
  readonly content?: string | ReadonlyArray<{ readonly text?: string }> | null
  readonly refusal?: string | null
  readonly reasoning_content?: string | null
  readonly reasoning?: string | null
  /** OpenRouter's signed or encrypted reasoning, in pieces. */
  readonly reasoning_details?: ReadonlyArray<JsonObject> | null
  /** Holds Gemini's thought signature. */
  readonly extra_content?: Json
  readonly tool_calls?: ReadonlyArray<Fragment> | null
}

interface Choice {
  readonly delta?: Delta | null
  readonly finish_reason?: string | null
  readonly usage?: Usage | null
}

interface Chunk {
  readonly choices?: ReadonlyArray<Choice> | null
  readonly usage?: Usage | null
}

/** A reply under way. It is changed in place, because this runs for each token. */
interface Draft {
  started: boolean
  thinking: string
  /** Where the thinking came. */
  field: (typeof REASONING_FIELDS)[number] | undefined
  readonly details: Array<JsonObject>
  extra: Json
  text: string
  refusal: string
  readonly calls: Array<OpenCall>
  reason: string
  counts: Counts
}

const countsOf = (usage: Usage): Counts => ({
  prompt: usage.prompt_tokens,
  cached: usage.prompt_tokens_details?.cached_tokens || usage.prompt_cache_hit_tokens,
  written: usage.prompt_tokens_details?.cache_write_tokens,
  output: usage.completion_tokens,
})

const textIn = ({ content }: Delta): string =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("")

/** The text of one detail comes in pieces, and its signature last. It is valid only as a whole. */
const addDetail = (details: Array<JsonObject>, piece: JsonObject): void => {
  const last = details.at(-1)
  const key = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined
  if (!key || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push(piece)
    return
  }
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value !== null))
  details[details.length - 1] = { ...last, ...given, [key]: `${last[key] ?? ""}${piece[key] ?? ""}` }
}

/** Whether the chunk held anything. Some servers send empty ones to keep the connection open. */
const absorb = (draft: Draft, chunk: Chunk, onDelta: OnDelta): boolean => {
  const choice = chunk.choices?.[0]
  const usage = chunk.usage ?? choice?.usage
  if (usage) draft.counts = countsOf(usage)
  if (choice === undefined) return false

  const delta = choice.delta ?? {}
  const field = REASONING_FIELDS.find((name) => delta[name])
  const thinking = field ? textPiece(delta[field]) : ""
  const text = textIn(delta)
  if (thinking) onDelta("thinking.delta", thinking)
  if (text) onDelta("text.delta", text)

  draft.started = true
  draft.thinking += thinking
  draft.field ??= field
  draft.extra = delta.extra_content ?? draft.extra
  draft.text += text
  draft.refusal += delta.refusal ?? ""
  draft.reason = choice.finish_reason?.toLowerCase() || draft.reason
  for (const fragment of delta.tool_calls ?? []) addFragment(draft.calls, fragment)
  for (const detail of delta.reasoning_details ?? []) addDetail(draft.details, detail)

  const pieces = delta.tool_calls?.length || delta.reasoning_details?.length
  return Boolean(thinking || text || delta.refusal || pieces || choice.finish_reason)
}

const contentOf = ({ thinking, field, details, text, extra, calls }: Draft, isCut: boolean): Array<ReplyBlock> => {
  const meta = {
    ...(field && field !== "reasoning_content" && { field }),
    ...(details.length > 0 && { reasoning_details: details }),
  }

  const content: Array<ReplyBlock> = []
  if (Object.keys(meta).length > 0) content.push({ type: "thinking", text: thinking, meta })
  else if (thinking) content.push({ type: "thinking", text: thinking })
  if (extra !== null) content.push({ type: "text", text, meta: { extra_content: extra } })
  else if (text) content.push({ type: "text", text })
  return [...content, ...calls.map((call) => callBlock(call, isCut && call === calls.at(-1)))]
}

const finish = (draft: Draft, request: ModelRequest): Reply => {
  const { started, refusal, reason, counts } = draft
  if (!reason) throw cutShort(started)

  const stop = stopOf(reason)
  return replyOf(request, { content: contentOf(draft, stop !== "end"), stop, refusal, counts })
}

const spent = ({ thinking, text, calls, counts }: Draft, request: ModelRequest): Reply["usage"] | undefined => {
  const written = thinking + text + calls.map(({ json }) => json).join("")
  return written || counts.prompt ? usageOf(counts, request, [{ type: "text", text: written }]) : undefined
}

/** Reads one reply. It is whole once it has a finish reason, as the SDK does not tell whether `[DONE]` came. */
export const chatReader = (request: ModelRequest, onDelta: OnDelta): Reader<Chunk> => {
  const draft: Draft = {
    started: false,
    thinking: "",
    field: undefined,
    details: [],
    extra: null,
    text: "",
    refusal: "",
    calls: [],
    reason: "",
    counts: {},
  }
  return {
    absorb: (chunk) => absorb(draft, chunk, onDelta),
    isWhole: () => draft.reason !== "",
    finish: () => finish(draft, request),
    spent: () => spent(draft, request),
  }
}
