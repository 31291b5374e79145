// The events that each move logs.

import type { Draft } from "../log/events.ts"
import type { Message } from "../log/records.ts"
import { abandonment, callsOf, stoppage } from "./calls.ts"
import { tailLength } from "./compaction.ts"
import { foldAll } from "./fold.ts"
import { claim, deliver, drop } from "./inbox.ts"
import { circlingWarning } from "./loop-guard.ts"
import { hasOpenWork, isInFlight, type Move } from "./moves.ts"
import { askForOutput, readOutput } from "./output.ts"
import { digestOf, nextDigest } from "./request.ts"
import { type Ending, isRefused, type State } from "./state.ts"
import { summaryRequest } from "./summary-request.ts"
import { newest } from "./transcript.ts"

type Drafts = ReadonlyArray<Draft>

/** The events that a move logs. */
export const decide = (state: State, move: Move): Drafts => {
  switch (move.kind) {
    case "begin":
      return [{ type: "turn.started", turn: state.turns + 1 }, ...claim(state.inbox, true).flatMap(deliverFirst)]
    case "request":
      return request(state)
    case "call":
      return [{ type: "tool.started", call: move.call.block.id, name: move.call.block.name }]
    case "abandon":
      return [abandonment(state, move.call)]
    case "nudge":
      return [{ type: "turn.nudged", cause: move.cause, text: nudgeText(state, move.cause) }]
    case "repair":
      return [{ type: "request.repaired", removed: move.removed }]
    case "compact": {
      const digest = digestOf("", summaryRequest(state).messages)
      return [{ type: "compaction.started", keep: tailLength(state), renderer: state.policy.renderer, digest }]
    }
    case "halt":
      return halt(state)
    case "end":
      return end(state, move.ending)
  }
}

/** The events that begin a cancel. The loop has no part in background calls, so they get their results here. */
export const cancelRequest = ({ background }: State): Drafts => [
  ...background.map(
    (call): Draft => ({ ...stoppage(call, "The work was cancelled"), type: "background.finished", cancelled: true }),
  ),
  { type: "cancel.requested" },
]

/** A cancel and all that follows from it, for a session that no loop is running. */
export const cancellation = (state: State): Drafts => {
  const request: Drafts = hasOpenWork(state) ? cancelRequest(state) : []
  const after = foldAll(state, request)
  return after.cancelling ? [...request, ...halt(after)] : request
}

const deliverFirst = (message: Message): Drafts =>
  message.output
    ? [deliver(message), { type: "turn.nudged", cause: "brief", text: askForOutput(message.output) }]
    : [deliver(message)]

const request = (state: State): Drafts => {
  const deliveries = claim(state.inbox, false).map(deliver)
  const additions = [...deliveries, ...lastWord(foldAll(state, deliveries))]
  const digest = nextDigest(foldAll(state, additions))
  const step = (state.turn?.steps ?? 0) + 1
  return [...additions, { type: "model.requested", step, renderer: state.policy.renderer, digest }]
}

/** Warns a model that repeats itself, and sees to it that no request ends on the model's side. */
const lastWord = ({ transcript, turn, policy }: State): Drafts => {
  const [last] = newest(transcript, (_, count) => count === 0)
  if (last === undefined || last.role === "assistant") {
    return [{ type: "turn.nudged", cause: "continue", text: "Go on." }]
  }
  const text = turn?.nudges === 0 ? circlingWarning(turn.laps, policy) : undefined
  return text === undefined ? [] : [{ type: "turn.nudged", cause: "repeat", text }]
}

const nudgeText = ({ phase }: State, cause: "truncated" | "output"): string =>
  cause === "output" && phase.kind === "answered"
    ? `That answer does not fit the schema: ${phase.problem}. Answer again, with only the JSON.`
    : "Your reply was cut off. Go on exactly where it stopped."

const halt = (state: State): Drafts => {
  const why = state.cancelling ? "The turn was cancelled" : "A new message interrupted the step"
  const open = callsOf(state).filter(({ status }) => status !== "done")
  const discarded: Drafts = open.length === 0 && isInFlight(state) ? [{ type: "step.interrupted" }] : []
  return [
    ...open.map((call) => stoppage(call, why)),
    ...discarded,
    ...(state.cancelling ? end(state, { reason: "cancelled" }) : []),
  ]
}

const end = ({ turn, turns, inbox, spent, phase, policy }: State, { reason, error }: Ending): Drafts => {
  if (turn === undefined) return []
  const { text, messages } = turn
  const output = reason === "completed" && turn.output ? readOutput(text) : undefined
  // A model goes on refusing for as long as it is shown what it refused.
  const refusalStands = isRefused(phase) || (turn.refused && phase.kind === "failed")
  const repair: Drafts =
    policy.dropsRefused && refusalStands ? [{ type: "request.repaired", removed: "latest input" }] : []
  return [
    ...repair,
    ...inbox.filter((message) => message.turn !== undefined).map(({ id }) => drop(id, "declined")),
    { type: "turn.ended", turn: turns, reason, text, output, error, usage: spent, messages },
  ]
}
