// What requests, replies and epochs do to the state.
import { isDeepStrictEqual } from "node:util"
import * as HashMap from "effect/HashMap"
import { hasMeta, textOf } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import type { PolicyChange } from "../../log/policy.ts"
import type { Entry, Usage } from "../../log/records.ts"
import { compacted } from "../compaction.ts"
import { type Call, isRefused, ready } from "../state.ts"
import { append, entriesOf, newEpoch, sent } from "../transcript.ts"
import { addUsage, noUsage, totalTokens } from "../usage.ts"
import { closeCalls } from "./calls.ts"
import { type Next, payload, set } from "./next.ts"

/** Starts an epoch. */
export const rewrite = (state: Next, entries: ReadonlyArray<Entry>): void => {
  state.transcript = newEpoch(state.header, entries, state.policy)
}

export const setPolicy = (state: Next, change: PolicyChange | undefined): void => {
  state.policy = { ...state.policy, ...change }
}

export const setHeader = (state: Next, event: Draft<"header.set">): void => {
  const { policy, ...header } = payload(event)
  setPolicy(state, policy)
  if (!isDeepStrictEqual(header.model, state.header.model)) state.learnedWindow = undefined
  // A fallback model gets the request that the first one failed or refused.
  if (state.phase.kind === "failed" || isRefused(state.phase)) state.phase = ready
  state.header = header
  rewrite(state, entriesOf(state.transcript))
}

export const spend = (state: Next, usage: Usage): void => {
  state.spent = addUsage(state.spent, usage)
  state.treeUsage = addUsage(state.treeUsage, usage)
}

/** No request is under way any more. Outside a turn, that also leaves nothing to cancel. */
export const discard = (state: Next): void => {
  closeCalls(state)
  state.phase = ready
  state.cancelling &&= state.turn !== undefined
}

export const spendOwn = (state: Next, usage: Usage): void => {
  spend(state, usage)
  state.ownUsage = addUsage(state.ownUsage, usage)
}

const conclude = (state: Next, usage: Usage): void => {
  discard(state)
  spendOwn(state, usage)
}

export const request = (state: Next, { digest }: Draft<"model.requested">): void => {
  closeCalls(state)
  state.phase = { kind: "asking" }
  state.transcript = sent(state.transcript, digest)
  state.requested = true
  if (state.turn) state.turn.requested = true
}

export const reply = (state: Next, event: Draft<"model.replied">): void => {
  const { stop, usage, explanation } = event
  const content = stop === "refusal" ? [] : event.content
  const calls = content.filter((block) => block.type === "call").map((block): Call => ({ block, status: "waiting" }))
  conclude(state, usage)

  state.phase = calls.length > 0 ? { kind: "calling", calls } : { kind: "answered", stop, problem: explanation }
  const entry = { role: "assistant", seq: state.seq, content } as const
  const { provider, id } = state.header.model
  state.transcript = append(
    state.transcript,
    content.some(hasMeta) ? { ...entry, model: { provider, id } } : entry,
    state.policy,
  )
  if (totalTokens(usage) > usage.outputTokens) state.transcript = { ...state.transcript, tokens: totalTokens(usage) }
  state.steps += 1
  state.summaries = 0
  state.justCompacted = false
  state.compactionWanted ||= stop === "window"

  const { turn } = state
  if (turn === undefined) return
  const text = textOf(content)
  if (turn.continuing) turn.text += text
  else if (calls.length === 0 || text.trim() !== "") turn.text = text
  turn.steps += 1
  turn.continuing = false
  turn.refused = stop === "refusal"
  if (calls.length > 0) turn.nudges = 0
  else turn.laps = []
}

export const fail = (state: Next, event: Draft<"model.failed">): void => {
  const { kind, error, refused = false, window, usage = noUsage } = event
  const wasSummary = state.phase.kind === "summarizing"
  // A turn can do without a summary that was only asked for. If it does need room, it asks for its own.
  const wasOptional = wasSummary && state.compactionWanted
  conclude(state, usage)
  if (state.turn && !wasOptional) {
    state.phase = { kind: "failed", failure: kind, error }
    state.turn.refused ||= refused
  }
  state.learnedWindow = window ?? state.learnedWindow
  if (wasSummary) set(state, { summaries: state.summaries + 1, compactionWanted: false })
}

export const summarize = (state: Next, { keep }: Draft<"compaction.started">): void => {
  closeCalls(state)
  state.phase = { kind: "summarizing", keep }
  if (state.turn) state.turn.requested = true
}

export const compact = (state: Next, { summary, usage }: Draft<"compaction.finished">): void => {
  closeCalls(state)
  rewrite(state, compacted(state, summary))
  conclude(state, usage)
  state.contexts = HashMap.empty()
  state.compactionWanted = false
  state.summaries += 1
  state.justCompacted = true
  if (state.turn) state.turn.refused = false
}
