// When to compact, and what survives it. All pure, so that replay checks these decisions too.
import { toBlocks } from "../log/content.ts"
import type { Entry } from "../log/records.ts"
import { setting } from "../model/model.ts"
import { type TokenRates, tokensIn } from "../model/tokens.ts"
import { claim } from "./inbox.ts"
import type { State, Turn } from "./state.ts"
import { entriesOf, framed, newest } from "./transcript.ts"

/** The context window in tokens: the model's stated one, or a smaller one that an overflow error named. */
export const windowOf = ({ header, learnedWindow, policy }: State): number => {
  const stated = setting(header.model, "contextWindow")
  return typeof stated === "number"
    ? Math.min(stated, learnedWindow ?? stated)
    : (learnedWindow ?? policy.defaultWindow)
}

const sizeOf = (entries: ReadonlyArray<Pick<Entry, "content">>, rates: TokenRates): number =>
  entries.reduce((sum, { content }) => sum + tokensIn(content, rates), 0)

/** What the running turn was asked to do, which survives word for word. */
const isPinned = (entry: Entry, turn: Turn | undefined): boolean =>
  entry.role === "user" &&
  entry.seq > (turn?.since ?? Number.POSITIVE_INFINITY) &&
  (entry.source === "followup" || entry.source === "steer" || entry.source === "brief")

export const isContext = (entry: Entry): boolean => entry.role === "user" && entry.source === "context"

/** The size of what a summary would replace. Context does not count, as it is projected again. */
const reclaimable = ({ transcript, policy }: State, turn: Turn | undefined): number =>
  sizeOf(
    entriesOf(transcript).filter((entry) => !isPinned(entry, turn) && !isContext(entry)),
    policy,
  )

/** Whether a summary would replace anything. */
export const canShrink = (state: State, turn: Turn): boolean => reclaimable(state, turn) > 0

/** Whether to compact first. Never right after a compaction, so that a wrong estimate cannot cause a loop. */
export const isCrowded = (state: State): boolean => {
  const { policy } = state
  const window = windowOf(state)
  return (
    !state.justCompacted &&
    state.transcript.tokens + sizeOf(claim(state.inbox, false), policy) > policy.compactAt * window &&
    reclaimable(state, state.turn) > Math.min(policy.worthReclaiming, policy.compactAt / 2) * window
  )
}

/** How many of the newest entries stay as they are: whole steps, and none when an earlier try did not help. */
export const tailLength = (state: State): number => {
  let room = state.summaries > 0 ? 0 : state.policy.keptTail * Math.min(windowOf(state), state.transcript.tokens)
  const tail = newest(state.transcript, ({ content }) => {
    room -= tokensIn(content, state.policy)
    return room >= 0
  })
  const start = tail.findIndex(({ role }) => role !== "tool")
  return start === -1 ? 0 : tail.length - start
}

/** The transcript after the compaction that is under way. */
export const compacted = ({ transcript, phase, turn, seq }: State, summary: string): ReadonlyArray<Entry> => {
  const entries = entriesOf(transcript)
  const tailStart = entries.length - (phase.kind === "summarizing" ? phase.keep : 0)
  const text = `The conversation so far was replaced by this summary of it.\n\n${summary}`
  return [
    { role: "user", seq, source: "summary", content: framed({ tag: "summary", from: "runtime" }, toBlocks(text)) },
    ...entries.filter((entry, index) => (index < tailStart ? isPinned(entry, turn) : !isContext(entry))),
  ]
}

/** Why a summary may not replace the history, if it may not. */
export const faultOfSummary = (state: State, summary: string): string | undefined => {
  if (summary.trim() === "") return "the summary was empty"
  const size = tokensIn(toBlocks(summary), state.policy)
  const tooLong = size >= reclaimable(state, state.turn) || size > state.policy.longestSummary * windowOf(state)
  return tooLong ? "the summary was too long to save space" : undefined
}
