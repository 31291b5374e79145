// What the loop does next, as a pure function of folded state. Recovery is nothing more than asking again.

import type { Removal } from "../log/records.ts"
import { callsOf, hasTrait, isRunning, keepsCrashing, nextCall } from "./calls.ts"
import { canShrink, isCrowded } from "./compaction.ts"
import { hasSteer, wantsTurn } from "./inbox.ts"
import { circlingError } from "./loop-guard.ts"
import { repairFor } from "./repair.ts"
import type { Call, Ending, Phase, State, Turn } from "./state.ts"
import { entriesOf } from "./transcript.ts"
import { overBudget } from "./usage.ts"

/** One thing that the loop can do next. */
export type Move =
  | { readonly kind: "halt" | "begin" | "request" | "compact" }
  | { readonly kind: "call" | "abandon"; readonly call: Call }
  | { readonly kind: "nudge"; readonly cause: "truncated" | "output" }
  | { readonly kind: "repair"; readonly removed: Removal }
  | { readonly kind: "end"; readonly ending: Ending }

/** Nothing when the loop has to wait: for a message, a reply, a result or an answer. */
export const nextMove = (state: State): Move | undefined => {
  const { phase, turn } = state
  if (mustHalt(state)) return { kind: "halt" }
  if (phase.kind === "asking" || phase.kind === "summarizing") return undefined
  if (turn === undefined) {
    if (state.compactionWanted) return { kind: "compact" }
    return wantsTurn(state) ? { kind: "begin" } : undefined
  }

  switch (phase.kind) {
    case "ready":
      return takeStep(state, turn)
    case "calling":
      return startCall(state)
    case "answered":
      return afterAnswer(state, turn, phase)
    case "failed":
      return afterFailure(state, turn, phase)
    case "stopped":
      return { kind: "end", ending: phase.ending }
  }
}

/** Whether a cancel or an interrupting steer wants the running step stopped. */
export const mustHalt = ({ cancelling, phase, inbox }: State): boolean =>
  cancelling ||
  ((phase.kind === "asking" || phase.kind === "calling") &&
    inbox.some(({ interrupt, at }) => interrupt && at === undefined))

/** Whether the log says that a request or a tool is under way. */
export const isInFlight = (state: State): boolean =>
  state.phase.kind === "asking" || state.phase.kind === "summarizing" || callsOf(state).some(isRunning)

/** Whether opening the session would set something going. */
export const isDue = (state: State): boolean => isInFlight(state) || nextMove(state) !== undefined

/** Whether a turn is under way, if only waiting for an answer, or about to begin. */
export const isWorking = (state: State): boolean => state.turn !== undefined || isDue(state)

/** The same, or a call is under way in the background. */
export const hasOpenWork = (state: State): boolean => isWorking(state) || state.background.length > 0

const end = (reason: Ending["reason"], error?: string): Move => ({ kind: "end", ending: { reason, error } })

/** Why the turn may take no further step, if it may not. */
export const limitReached = ({ limits, spent, policy }: State, turn: Turn): string | undefined => {
  if (limits.steps !== undefined && turn.steps >= limits.steps) {
    return `The limit of ${limits.steps} step${limits.steps === 1 ? "" : "s"} was reached.`
  }
  return circlingError(turn.laps, policy) ?? overBudget(limits, spent)
}

const takeStep = (state: State, turn: Turn): Move => {
  const limit = limitReached(state, turn)
  if (limit !== undefined) return end("limit", limit)
  return { kind: state.compactionWanted || isCrowded(state) ? "compact" : "request" }
}

const startCall = (state: State): Move | undefined => {
  const call = nextCall(state)
  if (call === undefined) return undefined
  return {
    kind:
      call.status === "lost" && (!hasTrait(state, call, "idempotent") || keepsCrashing(state, call))
        ? "abandon"
        : "call",
    call,
  }
}

const afterAnswer = (state: State, turn: Turn, { stop, problem }: Phase & { kind: "answered" }): Move => {
  if (stop === "refusal") return end("failed", `The model refused to answer${problem ? `: ${problem}` : "."}`)
  if (hasSteer(state) && limitReached(state, turn) === undefined) return takeStep(state, turn)
  if (stop === "end" && problem === undefined) return end("completed")

  if (turn.nudges < state.policy.maxNudges) return { kind: "nudge", cause: stop === "end" ? "output" : "truncated" }
  return stop === "end"
    ? end("failed", `The model's answer does not fit the output schema: ${problem}`)
    : end("failed", "The model's answer was cut off again and again. Raise the model's maxTokens, or ask for less.")
}

const afterFailure = (state: State, turn: Turn, { failure, error }: Phase & { kind: "failed" }): Move => {
  const removed = repairFor(failure, entriesOf(state.transcript))
  if (removed) return { kind: "repair", removed }
  if (failure !== "overflow" && failure !== "size" && failure !== "summary") return end("failed", error)

  const limit = overBudget(state.limits, state.spent)
  if (limit !== undefined) return end("limit", limit)
  if (state.summaries < state.policy.maxSummaries && canShrink(state, turn)) return { kind: "compact" }
  return end("failed", `Compaction cannot make room (${error}). Send less at once, or use a larger context window.`)
}
