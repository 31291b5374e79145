// How calls get their results.
import { toBlocks } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import { callsOf, isRunning } from "../calls.ts"
import { afterStep } from "../loop-guard.ts"
import { type Call, ready } from "../state.ts"
import { append } from "../transcript.ts"
import { type Next, payload } from "./next.ts"

/** Changes a call that has no result yet, and ends the step when all have one. */
export const updateCall = (state: Next, id: string, change: Partial<Call>): void => {
  if (state.phase.kind !== "calling") return
  const calls = state.phase.calls.map((call) =>
    call.status !== "done" && call.block.id === id ? Object.assign({}, call, change) : call,
  )
  state.phase = { kind: "calling", calls }
  if (calls.every(({ status }) => status === "done")) closeCalls(state)
}

/** Moves the step's results to the transcript in the model's order, giving one to any call that has none. */
export const closeCalls = (state: Next, missing = "This call has no result."): void => {
  const { phase, seq, turn, policy } = state
  if (phase.kind !== "calling") return

  for (const { block, result } of phase.calls) {
    const { content, isError } = result ?? { content: toBlocks(missing), isError: true }
    const entry = { role: "tool", seq, call: block.id, name: block.name, content, isError } as const
    state.transcript = append(state.transcript, entry, policy)
  }
  state.phase = ready
  if (turn) turn.laps = afterStep(turn.laps, phase.calls, policy)
}

export const openAsk = (state: Next, event: Draft<"ask.opened">): void => {
  const { converted, ...ask } = payload(event)
  const shown = ask.kind === "approval" && { shown: { text: ask.text, converted } }
  updateCall(state, ask.call, { ask, answer: undefined, ...shown })
}

export const answer = (state: Next, event: Draft<"ask.answered">): void => {
  const ask = callsOf(state).find((call) => call.ask?.id === event.id)?.ask
  if (ask?.kind === "approval" && event.answer === "session") state.grants = [...state.grants, ask.tool]
  if (ask) updateCall(state, ask.call, { answer: event.answer, reason: event.reason })
}

/** The calls that had started are lost. It counts against those that were neither waiting nor stopped by a close. */
export const loseCalls = (state: Next): void => {
  for (const { block, suspended, crashes = 0 } of callsOf(state).filter(isRunning)) {
    const counts = !suspended && state.policy.maxCrashes !== false
    updateCall(state, block.id, { status: "lost", suspended: false, crashes: crashes + Number(counts) })
  }
}
