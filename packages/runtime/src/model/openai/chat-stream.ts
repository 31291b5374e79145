// From the chunks of a chat completion to a reply. Compatible servers leave out almost anything, so the types do too.
import type { ReplyBlock } from "../../log/content.ts"
import type { Stop } from "../../log/records.ts"
import type { Reader } from "../adapter.ts"
import { parseArguments } from "../arguments.ts"
import { broken, cutShort, unknownStop } from "../failures.ts"
import type { ModelRequest, OnDelta, Reply } from "../model.ts"
import { addFragment, type Fragment, type OpenCall } from "./chat-calls.ts"
import { type Counts, replyOf } from "./parts.ts"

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
  text: string
  refusal: string
  readonly calls: Array<OpenCall>
  reason: string
  counts: Counts
}

/** `stop` is said of replies with calls too, so the calls decide what happens next and the reason does not. */
const STOPS: ReadonlyArray<readonly [Stop, ReadonlyArray<string>]> = [
  ["end", ["stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence", "tool_use"]],
  ["length", ["length", "max_tokens"]],
  ["window", ["model_length", "model_context_window_exceeded"]],
  ["refusal", ["content_filter"]],
]

const GAVE_UP = ["insufficient_system_resource", "error", "network_error", "abort"]

const stopOf = (reason: string): Stop => {
  const [stop] = STOPS.find(([, reasons]) => reasons.includes(reason)) ?? []
  if (stop) return stop
  throw GAVE_UP.includes(reason) ? broken(`The server gave up on the reply (${reason}).`) : unknownStop(reason)
}

const countsOf = (usage: Usage): Counts => ({
  prompt: usage.prompt_tokens,
  cached: usage.prompt_tokens_details?.cached_tokens || usage.prompt_cache_hit_tokens,
  written: usage.prompt_tokens_details?.cache_write_tokens,
  output: usage.completion_tokens,
})

const textIn = ({ content }: Delta): string =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("")

/** Whether the chunk held anything. Some servers send empty ones to keep the connection open. */
const absorb = (draft: Draft, chunk: Chunk, onDelta: OnDelta): boolean => {
  const choice = chunk.choices?.[0]
  const usage = chunk.usage ?? choice?.usage
  if (usage) draft.counts = countsOf(usage)
  if (choice === undefined) return false

  const delta = choice.delta ?? {}
  const thinking = delta.reasoning_content || delta.reasoning || ""
  const text = textIn(delta)
  if (thinking) onDelta("thinking.delta", thinking)
  if (text) onDelta("text.delta", text)

  draft.started = true
  draft.thinking += thinking
  draft.text += text
  draft.refusal += delta.refusal ?? ""
  draft.reason = choice.finish_reason?.toLowerCase() || draft.reason
  for (const fragment of delta.tool_calls ?? []) addFragment(draft.calls, fragment)
  return Boolean(thinking || text || delta.refusal || delta.tool_calls?.length || choice.finish_reason)
}

const finish = ({ started, thinking, text, refusal, calls, reason, counts }: Draft, request: ModelRequest): Reply => {
  if (!reason) throw cutShort(started)

  const stop = stopOf(reason)
  const content: Array<ReplyBlock> = []
  if (thinking) content.push({ type: "thinking", text: thinking })
  if (text) content.push({ type: "text", text })
  for (const call of calls) {
    const truncated = stop !== "end" && call === calls.at(-1)
    content.push({ type: "call", id: call.id, name: call.name, ...parseArguments(call.json, truncated) })
  }
  return replyOf(request, { content, stop, refusal, counts })
}

/** Reads one reply. It is whole once it has a finish reason, as the SDK does not tell whether `[DONE]` came. */
export const chatReader = (request: ModelRequest, onDelta: OnDelta): Reader<Chunk> => {
  const draft: Draft = { started: false, thinking: "", text: "", refusal: "", calls: [], reason: "", counts: {} }
  return {
    absorb: (chunk) => absorb(draft, chunk, onDelta),
    isWhole: () => draft.reason !== "",
    finish: () => finish(draft, request),
  }
}
