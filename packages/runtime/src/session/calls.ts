// The calls of the running step.
import { toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import type { Call, State } from "./state.ts"

export const MAX_OVERLAP = 10

export const UNKNOWN_OUTCOME =
  "Its outcome is unknown: it may have had all, some or none of its effect. Check before repeating it."

export const callsOf = ({ phase }: State): ReadonlyArray<Call> => (phase.kind === "calling" ? phase.calls : [])

export const isRunning = (call: Call): boolean => call.status === "running"

export const waitsForAnswer = (call: Call): boolean =>
  call.status !== "done" && call.ask !== undefined && call.answer === undefined

export const hasTrait = (state: State, call: Call, trait: "concurrent" | "idempotent"): boolean =>
  state.header.tools.some((tool) => tool.name === call.block.name && tool[trait])

/** Whether the process has died so often while this call ran that it is likely to be the cause. */
export const keepsCrashing = ({ policy: { maxCrashes } }: State, { crashes = 0 }: Call): boolean =>
  maxCrashes !== false && crashes >= maxCrashes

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
