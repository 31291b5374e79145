// The calls of the running step.

import { type CallBlock, toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import type { Ask } from "../log/records.ts"
import type { Call, State } from "./state.ts"

export const MAX_OVERLAP = 10

export const UNKNOWN_OUTCOME =
  "Its outcome is unknown: it may have had all, some or none of its effect. Check before repeating it."

export const callsOf = ({ phase }: State): ReadonlyArray<Call> => (phase.kind === "calling" ? phase.calls : [])

/** The calls of the running step, and those in the background. */
export const allCalls = (state: State): ReadonlyArray<Call> =>
  state.background.length === 0 ? callsOf(state) : [...callsOf(state), ...state.background]

/** The call with this id, unless it has its result. */
export const openCall = (state: State, id: string): Call | undefined =>
  allCalls(state).find(({ block, status }) => block.id === id && status !== "done")

/** Whether all that a durable call has begun waits for a time or a signal. */
export const isAsleep = ({ status, suspended }: Call): boolean =>
  status === "running" && (suspended === "time" || suspended === "signal")

/** Whether it is too late to answer, also if no runtime has logged the denial yet. */
export const hasExpired = ({ expiresAt }: Ask, now: number): boolean => expiresAt !== undefined && now >= expiresAt

export const isRunning = (call: Call): boolean => call.status === "running"

export const waitsForAnswer = (call: Call): boolean =>
  call.status !== "done" && call.ask !== undefined && call.answer === undefined

export const hasTrait = (state: State, call: Call, trait: "concurrent" | "idempotent"): boolean =>
  state.header.tools.some((tool) => tool.name === call.block.name && tool[trait])

/** Whether the process has died so often while this call ran that it is likely to be the cause. */
export const keepsCrashing = ({ policy: { maxCrashes } }: State, { crashes = 0 }: Call): boolean =>
  maxCrashes !== false && crashes >= maxCrashes

/** A call that had started, as the next open finds it. The death counts against it unless it was suspended. */
export const asLost = ({ policy }: State, call: Call): Call => {
  const crashes = (call.crashes ?? 0) + Number(!call.suspended && policy.maxCrashes !== false)
  return { ...call, status: "lost", suspended: undefined, crashes }
}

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

/** An inner call as a block, like those of the model's own calls. */
export const innerBlock = ({ call: id, name, input }: Draft<"inner.started">): CallBlock => ({
  type: "call",
  id,
  name,
  input,
})

/** An error result that the runtime gives in a tool's place. */
export const refusal = ({ block }: Call, text: string): Draft<"tool.finished"> => ({
  type: "tool.finished",
  call: block.id,
  name: block.name,
  content: toBlocks(text),
  isError: true,
})

const STEPS_NAMED = 100

/** For a call that was stopped, so that the model knows what has happened for certain. */
const finishedSteps = ({ checkpoints = [] }: Call): string => {
  const names = checkpoints.filter(({ kind, error }) => kind === "step" && error === undefined).map(({ name }) => name)
  const earlier = names.length > STEPS_NAMED ? `${names.length - STEPS_NAMED} earlier ones, ` : ""
  return names.length === 0 ? "" : ` These steps had finished: ${earlier}${names.slice(-STEPS_NAMED).join(", ")}.`
}

/** The result of a call that is stopped for this reason. */
export const stoppage = (call: Call, why: string): Draft<"tool.finished"> =>
  call.status === "waiting"
    ? refusal(call, `${why} before this call ran.`)
    : refusal(call, `${why} while this call was running. ${UNKNOWN_OUTCOME}${finishedSteps(call)}`)

/** The result of a lost call that is not run again. */
export const abandonment = (state: State, call: Call): Draft<"tool.finished"> => {
  const why = keepsCrashing(state, call)
    ? `The process died ${call.crashes} times while this call was running, so it was not run again.`
    : "The runtime stopped while this call was running."
  return refusal(call, `${why} ${UNKNOWN_OUTCOME}${finishedSteps(call)}`)
}
