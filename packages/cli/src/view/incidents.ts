// The words for what breaks the usual course of a turn, such as a retry or a compaction.
import * as Predicate from "effect/Predicate"
import type { EventOf, SessionEvent } from "wakeline/effect"
import { subjectOf } from "./calls.ts"
import { describeDuration } from "./figures.ts"
import type { Style } from "./style.ts"
import { counted, oneLine, plain } from "./text.ts"

/** Why an agent stands still when its log cannot be written. */
export const describeStoreFailure = (cause: string): string => `Nothing can be saved, so the agent waits: ${cause}`

const NUDGES: Readonly<Record<EventOf<"turn.nudged">["cause"], string>> = {
  brief: "the model is told what form to answer in",
  truncated: "the reply was cut off, so the model is told to go on",
  output: "the model is asked again for a typed result",
  repeat: "the model repeats itself, and is told so",
  continue: "the model is told to go on",
}

/** The words for an event that breaks the usual course of a turn. */
export const incidentOf = (event: SessionEvent): string | undefined => {
  switch (event.type) {
    case "turn.resumed":
      return "recovered: the process stopped in the middle of this turn, which now goes on"
    case "model.retried":
      return `attempt ${event.attempt} failed, next in ${describeDuration(event.waitMs)}: ${event.error}`
    case "request.repaired":
      return `the provider refused the request, so its ${event.removed} will be left out`
    case "step.interrupted":
      return "the running request was interrupted and discarded"
    case "turn.nudged":
      return NUDGES[event.cause]
    case "output.rejected":
      return `the answer does not fit its schema: ${event.problem}`
    case "compaction.started":
      return "compacting: the model is asked for a summary of the history"
    case "compaction.finished":
      return `compacted: a summary of ${counted(event.summary.length, "character")} replaces the history`
    case "custom":
      return event.name === "warning" && Predicate.hasProperty(event.data, "text") ? String(event.data.text) : undefined
    default:
      return undefined
  }
}

/** A line for an inner call or an event that breaks the usual course of a turn, and nothing for the others. */
export const describeIncident = (event: SessionEvent, style: Style): string | undefined => {
  if (event.type === "inner.started") return style.dim(`  · ${oneLine(`${event.name} ${subjectOf(event.input)}`, 96)}`)
  const text = incidentOf(event)
  return text && style.yellow(`! ${plain(text)}`)
}
