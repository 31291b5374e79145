import { type Block, type ReplyBlock, toBlocks } from "../log/content.ts"
import type { Entry } from "../log/records.ts"
import type { ModelRequest } from "../model/model.ts"
import { windowOf } from "./compaction.ts"
import { requestOf } from "./request.ts"
import { headAndTail } from "./spill.ts"
import type { State } from "./state.ts"
import { BYTES_PER_TOKEN, entriesOf, framed } from "./transcript.ts"

// It is in the digest of each summary request, so new wording needs a new `RENDERER`.
const INSTRUCTION = `<summarize>
The conversation above is about to be replaced by your summary of it, and you will go on from that summary alone.
Write down what was asked, what has been done and found, the decisions and their reasons, the files and commands that
matter, the errors met, and what remains. Keep names, paths and numbers exact. Call no tool: \
reply with the summary only.
</summarize>`

/** Shares of the window. */
const FITS_AS_IT_IS = 0.9
const FITS_AS_TEXT = 0.6

/** The shortest that one entry is cut before whole entries are left out. */
const SHORTEST_ENTRY = 400

/**
 * The first try extends the last request, so that the provider's cache pays for it. When that does not fit or did not
 * work, the history goes as plain text with no tools, cut to half the size for each further try.
 */
export const summaryRequest = (state: State): ModelRequest => {
  const { model, system, tools, step } = requestOf(state)
  const { transcript, summaries, seq } = state
  const entries = entriesOf(transcript)
  const ask = (...before: ReadonlyArray<Block>): Entry => ({
    role: "user",
    seq,
    source: "nudge",
    content: [...before, ...toBlocks(INSTRUCTION)],
  })

  const window = windowOf(state)
  if (summaries === 0 && transcript.tokens < FITS_AS_IT_IS * window) {
    return { purpose: "summary", model, system, tools, step, messages: [...entries, ask()], latest: [ask()] }
  }

  const tokens = (FITS_AS_TEXT * Math.min(window, 2 * transcript.tokens)) / 2 ** Math.max(0, summaries - 1)
  const history = toBlocks(fitted(entries.map(asText), tokens * BYTES_PER_TOKEN))
  const messages = [ask(...framed({ tag: "conversation", from: "runtime" }, history))]
  return { purpose: "summary", model, system: "", tools: [], step, messages, latest: messages }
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
