// Runs the recorded calls of replay's `live` tools for real.

import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Cleared, Objection } from "../agent/approval.ts"
import { notDurable } from "../agent/durable.ts"
import { execute } from "../agent/execute.ts"
import { attemptInner } from "../agent/inner-calls.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { vet } from "../agent/vet-call.ts"
import type { CallTool } from "../api/tool.ts"
import { recordedWaits } from "../dry-run/recorded-waits.ts"
import type { Draft, EventOf, EventType, SessionEvent } from "../log/events.ts"
import { callsOf } from "../session/calls.ts"
import { mustHalt } from "../session/moves.ts"
import type { Call, CallResult, State } from "../session/state.ts"

/** Runs a recorded call for real. Gives nothing for one that was not left to finish then. */
export const runAgain = (
  today: LiveAgent,
  state: State,
  callId: string,
  log: ReadonlyArray<SessionEvent>,
): Effect.Effect<Draft<"tool.finished"> | undefined> => {
  const call = callsOf(state).find(({ block, status }) => block.id === callId && status === "running")
  if (call === undefined || mustHalt(state)) return Effect.succeed(undefined)

  return Effect.flatMap(vetAsApproved(today, call), (verdict) => {
    if (!("type" in verdict)) {
      const durable = verdict.tool.durable ? recordedWaits(today.id, call) : notDurable
      return Effect.map(
        execute(today, verdict, { callTool: recordedCalls(log, callId), durable }),
        ({ event }) => event,
      )
    }
    const content = [{ type: "text" as const, text: "The call now waits for an answer." }]
    return Effect.succeed(
      verdict.type === "tool.finished"
        ? verdict
        : { type: "tool.finished", call: callId, name: call.block.name, content, isError: true },
    )
  })
}

/** Answers a live tool's inner calls from the recording, so that only the tools that were named run for real. */
const recordedCalls = (log: ReadonlyArray<SessionEvent>, outer: string): CallTool => {
  const used = new Set<string>()

  return (name, input = {}) =>
    Effect.suspend(() => {
      const started = ofType(log, "inner.started").find(
        (call) =>
          call.outer === outer && !used.has(call.call) && call.name === name && isDeepStrictEqual(call.input, input),
      )
      const result = ofType(log, "inner.finished").find(({ call }) => call === started?.call)
      if (result) used.add(result.call)
      return result ? Effect.succeed(result) : Effect.fail(`The recording has no call of ${name} with these arguments.`)
    })
}

/** Runs a recorded inner call for real. */
export const runInnerAgain = (
  today: LiveAgent,
  { call, name }: EventOf<"inner.finished">,
  log: ReadonlyArray<SessionEvent>,
): Effect.Effect<Draft<"tool.finished">> => {
  const input = ofType(log, "inner.started").find((started) => started.call === call)?.input ?? {}
  const recorded: Call = { block: { type: "call", id: call, name, input }, status: "running" }
  return Effect.map(attemptInner(today, recorded, today.registry.offered()), ({ event }) => event)
}

const ofType = <Type extends EventType>(log: ReadonlyArray<SessionEvent>, type: Type): ReadonlyArray<EventOf<Type>> =>
  log.filter((event): event is EventOf<Type> => event.type === type)

/** A call that ran was approved, in whatever words. An agent with nobody to ask takes no recording's word for that. */
const vetAsApproved = (today: LiveAgent, { block, ask, answer }: Call): Effect.Effect<Cleared | Objection> => {
  const call: Call = { block, status: "running", ...(ask?.kind === "question" && { ask, answer }) }
  const offered = today.registry.offered()
  return Effect.flatMap(vet(today, call, offered), (verdict) =>
    "type" in verdict && verdict.type === "ask.opened" && verdict.kind === "approval"
      ? vet(today, { ...call, shown: { text: verdict.text } }, offered)
      : Effect.succeed(verdict),
  )
}

/** A result as text, to compare and to show in a diff. */
export const showResult = ({ content, isError }: CallResult): string =>
  (isError ? "(error)\n" : "") +
  content.map((block) => (block.type === "text" ? block.text : `(${block.mediaType}) ${block.data}`)).join("\n")
