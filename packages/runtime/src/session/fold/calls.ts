// How calls get their results.
import { toBlocks } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import { allCalls, asLost, callsOf, isRunning, openCall } from "../calls.ts"
import { afterStep } from "../loop-guard.ts"
import { type Call, type Checkpoint, ready } from "../state.ts"
import { append } from "../transcript.ts"
import { type Next, payload } from "./next.ts"

/** Changes a call that has no result yet, in the background or in the step. */
export const updateCall = (state: Next, id: string, change: Partial<Call>): void => {
  if (state.background.some(({ block }) => block.id === id)) {
    state.background = state.background.map((call) => (call.block.id === id ? { ...call, ...change } : call))
  } else updateInStep(state, id, change)
}

/** Ends the step when all its calls have a result. */
export const updateInStep = (state: Next, id: string, change: Partial<Call>): void => {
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
  const ask = allCalls(state).find((call) => call.ask?.id === event.id)?.ask
  if (ask?.kind === "approval" && event.answer === "session") state.grants = [...state.grants, ask.tool]
  if (ask) updateCall(state, ask.call, { answer: event.answer, reason: event.reason })
}

export const loseCalls = (state: Next): void => {
  for (const call of callsOf(state).filter(isRunning)) updateInStep(state, call.block.id, asLost(state, call))
}

export const openInBackground = (state: Next, id: string): void => {
  const call = openCall(state, id)
  if (call) state.background = [...state.background, { ...call, since: state.seq }]
}

/** A call that is running already was cut off. */
export const startInBackground = (state: Next, id: string): void => {
  const call = openCall(state, id)
  if (call) updateCall(state, id, { ...(isRunning(call) && asLost(state, call)), status: "running" })
}

/** A step or a wait that ends is progress, so the deaths before it no longer count. */
export const checkpoint = (
  state: Next,
  event: Draft<"tool.stepped" | "wait.started" | "wait.due" | "wait.ended">,
): void => {
  const { call, name } = event
  const earlier = openCall(state, call)?.checkpoints ?? []
  const adding = (point: Checkpoint): ReadonlyArray<Checkpoint> => [...earlier, point]
  const changing = (change: Partial<Checkpoint>): ReadonlyArray<Checkpoint> =>
    earlier.map((point) => (point.name === name ? { ...point, ...change } : point))

  const ended = state.seq
  if (event.type === "tool.stepped") {
    const { value, error } = event
    updateCall(state, call, { checkpoints: adding({ name, kind: "step", ended, value, error }), crashes: 0 })
  } else if (event.type === "wait.started") {
    const kind = event.signal === undefined ? "sleep" : "wait"
    updateCall(state, call, { checkpoints: adding({ name, kind, until: event.until, signal: event.signal }) })
  } else if (event.type === "wait.due") {
    updateCall(state, call, { checkpoints: changing({ due: true }) })
  } else {
    updateCall(state, call, { checkpoints: changing({ ended, value: event.value }), crashes: 0 })
  }
}
