// How calls get their results.
import { isDeepStrictEqual } from "node:util"
import { toBlocks } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import { callsOf } from "../calls.ts"
import { type Call, ready } from "../state.ts"
import { append } from "../transcript.ts"
import type { Next } from "./next.ts"

/** Changes the calls that match, and ends the step when all have their results. */
export const updateCalls = (state: Next, matches: (call: Call) => boolean, change: Partial<Call>): void => {
  if (state.phase.kind !== "calling") return
  const calls = state.phase.calls.map((call) =>
    call.status !== "done" && matches(call) ? Object.assign({}, call, change) : call,
  )
  state.phase = { kind: "calling", calls }
  if (calls.every(({ status }) => status === "done")) closeCalls(state)
}

/** Moves the step's results to the transcript in the model's order, giving one to any call that has none. */
export const closeCalls = (state: Next, missing = "This call has no result."): void => {
  const { phase, seq, turn } = state
  if (phase.kind !== "calling") return

  for (const { block, result } of phase.calls) {
    const { content, isError } = result ?? { content: toBlocks(missing), isError: true }
    state.transcript = append(state.transcript, {
      role: "tool",
      seq,
      call: block.id,
      name: block.name,
      content,
      isError,
    })
  }
  state.phase = ready
  if (turn === undefined) return

  const { calls } = phase
  const isRepeat =
    calls.length === turn.lastStep.length && turn.lastStep.every((last, index) => isSame(last, calls[index]))
  turn.repeats = isRepeat ? turn.repeats + 1 : 1
  turn.lastStep = calls
}

const isSame = (a: Call, b: Call | undefined): boolean =>
  a.block.name === b?.block.name &&
  JSON.stringify(a.block.input) === JSON.stringify(b.block.input) &&
  isDeepStrictEqual(a.result, b.result)

export const answer = (state: Next, event: Draft<"ask.answered">): void => {
  const ask = callsOf(state).find((call) => call.ask?.id === event.id)?.ask
  if (ask?.kind === "approval" && event.answer === "session") state.grants = [...state.grants, ask.tool]
  updateCalls(state, (call) => call.ask?.id === event.id, { answer: event.answer })
}
