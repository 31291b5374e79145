// The calls of the running step.
import { isDeepStrictEqual } from "node:util"
import { type Json, toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { type Call, ready, type State, turnWith } from "./state.ts"
import { append } from "./transcript.ts"

const MAX_OVERLAP = 10

export const callsOf = ({ phase }: State): ReadonlyArray<Call> => (phase.kind === "calling" ? phase.calls : [])

export const isRunning = (call: Call): boolean => call.status === "running"

export const waitsForAnswer = (call: Call): boolean =>
  call.status !== "done" && call.ask !== undefined && call.answer === undefined

export const hasTrait = (state: State, call: Call, trait: "concurrent" | "idempotent"): boolean =>
  state.header.tools.some((tool) => tool.name === call.block.name && tool[trait])

/** The call that may start now. Consecutive concurrent calls overlap, and any other runs alone. */
export const nextCall = (state: State): Call | undefined => {
  const calls = callsOf(state)
  const next = calls.find(({ status }) => status === "waiting" || status === "lost")
  if (next === undefined || waitsForAnswer(next)) return undefined

  const running = calls.filter(isRunning)
  const overlaps =
    running.length < MAX_OVERLAP && [next, ...running].every((call) => hasTrait(state, call, "concurrent"))
  return running.length === 0 || overlaps ? next : undefined
}

/** An error result that the runtime gives in a tool's place. */
export const refusal = ({ block }: Call, text: string): Draft<"tool.finished"> => ({
  type: "tool.finished",
  call: block.id,
  name: block.name,
  content: toBlocks(text),
  isError: true,
})

/** Changes the calls that match, and ends the step when all have their results. */
export const updateCalls = (state: State, matches: (call: Call) => boolean, change: Partial<Call>): State => {
  if (state.phase.kind !== "calling") return state
  const calls = state.phase.calls.map((call) =>
    call.status !== "done" && matches(call) ? { ...call, ...change } : call,
  )
  const updated: State = { ...state, phase: { kind: "calling", calls } }
  return calls.every(({ status }) => status === "done") ? closeCalls(updated) : updated
}

/** Moves the step's results to the transcript in the model's order, giving one to any call that has none. */
export const closeCalls = (state: State, missing = "This call has no result."): State => {
  if (state.phase.kind !== "calling") return state
  const results = state.phase.calls.map(({ block, result }) => ({
    block,
    ...(result ?? { content: toBlocks(missing), isError: true }),
  }))
  const step: Json = results.map(({ block, content }) => [block.name, block.input, content])

  return {
    ...state,
    phase: ready,
    transcript: results.reduce(
      (transcript, { block, content, isError }) =>
        append(transcript, { role: "tool", seq: state.seq, call: block.id, name: block.name, content, isError }),
      state.transcript,
    ),
    turn: turnWith(state, ({ lastStep, repeats }) => ({
      lastStep: step,
      repeats: isDeepStrictEqual(step, lastStep) ? repeats + 1 : 1,
    })),
  }
}
