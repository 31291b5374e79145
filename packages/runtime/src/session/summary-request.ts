import { type Block, type ReplyBlock, toBlocks } from "../log/content.ts"
import type { Entry } from "../log/records.ts"
import type { ModelRequest } from "../model/model.ts"
import { windowOf } from "./compaction.ts"
import { requestOf } from "./request.ts"
import { headAndTail } from "./spill.ts"
import type { State } from "./state.ts"
import { framed } from "./transcript.ts"

/** The shortest that one entry is cut before whole entries are left out. */
const SHORTEST_ENTRY = 400

/**
 * The first try extends the last request, so that the provider's cache pays for it. When that does not fit or did not
 * work, the history goes as plain text with no tools, cut to half the size for each further try.
 */
export const summaryRequest = (state: State, files = true): ModelRequest => {
  const { model, system, tools, step, renderer, messages: entries } = requestOf(state, files)
  const { transcript, summaries, seq, policy } = state
  const ask = (...before: ReadonlyArray<Block>): Entry => ({
    role: "user",
    seq,
    source: "nudge",
    content: [...before, ...toBlocks(policy.summaryPrompt)],
  })

  const window = windowOf(state)
  if (summaries === 0 && transcript.tokens < policy.fitsAsItIs * window) {
    return { purpose: "summary", model, system, tools, step, renderer, messages: [...entries, ask()], latest: [ask()] }
  }

  const tokens = (policy.fitsAsText * Math.min(window, 2 * transcript.tokens)) / 2 ** Math.max(0, summaries - 1)
  const history = toBlocks(fitted(entries.map(asText), tokens * policy.bytesPerToken))
  const messages = [ask(...framed({ tag: "conversation", from: "runtime" }, history))]
  return { purpose: "summary", model, system: "", tools: [], step, renderer, messages, latest: messages }
}

const asText = (entry: Entry): string =>
  `[${entry.role === "tool" ? `result of ${entry.name}` : entry.role}]\n${entry.content.map(blockText).join("\n")}`

const blockText = (block: Block | ReplyBlock): string => {
  if (block.type === "call") return `(calls ${block.name} with ${JSON.stringify(block.input)})`
  return block.type === "text" ? block.text : `(${block.type})`
}

/** Cuts the longest parts first, and then the middle of the whole. */
const fitted = (parts: ReadonlyArray<string>, bytes: number): string => {
  const cut = (text: string, chars: number): string => headAndTail(text, chars, (omitted) => `[${omitted} omitted]`)

  for (let cap = bytes; ; cap /= 2) {
    const text = parts.map((part) => cut(part, cap)).join("\n\n")
    const size = Buffer.byteLength(text)
    if (size <= bytes) return text
    if (cap <= SHORTEST_ENTRY) return cut(text, (text.length * bytes) / size)
  }
}
