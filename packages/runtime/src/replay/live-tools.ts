// Today's agent, opened in a database in memory, to be compared with a recording of it.

import { isDeepStrictEqual } from "node:util"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Cleared, Objection } from "../agent/approval.ts"
import { notDurable, outcomeOf, recall, stepKey, storable } from "../agent/durable.ts"
import { execute } from "../agent/execute.ts"
import type { Host } from "../agent/host.ts"
import { idle } from "../agent/idle.ts"
import { send } from "../agent/inbox.ts"
import { attemptInner } from "../agent/inner-calls.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { vet } from "../agent/vet-call.ts"
import type { AgentOptions } from "../api/agent.ts"
import type { CallTool, Durable } from "../api/tool.ts"
import type { Draft, EventOf, EventType, SessionEvent } from "../log/events.ts"
import { readBlobs, readEvents } from "../log/read.ts"
import type { SessionInfo } from "../log/store.ts"
import { callsOf } from "../session/calls.ts"
import { wakes } from "../session/inbox.ts"
import { mustHalt } from "../session/moves.ts"
import type { Call, CallResult, State } from "../session/state.ts"
import { emptyHost, openIn, type Scoped } from "../dry-run/scratch-host.ts"
import { writeSession } from "../transfer/write-tree.ts"

/** Today's agent on an empty session. Nothing runs in it but what replay calls. `inert` lists it and its like. */
export const openStandIn = (
  host: Host,
  { id, user }: SessionInfo,
  agent: AgentOptions,
  inert: ReadonlySet<string>,
): Scoped<LiveAgent> =>
  Effect.flatMap(emptyHost({ ...host, isInert: (session) => inert.has(session) }), (scratch) =>
    openIn(scratch, id, { ...agent, limits: {}, paused: true }, user),
  )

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

/** A live tool's steps run for real. Its waits end at once, as they ended in the recording. */
export const recordedWaits = (session: string, { block, checkpoints = [] }: Call): Durable => {
  const wait = <A>(name: string): Effect.Effect<A, unknown> => {
    const point = checkpoints.find((point) => point.name === name && point.kind !== "step")
    return point ? recall<A>(point) : Effect.fail(`The recording has no wait named "${name}".`)
  }
  return {
    step: (name, run) =>
      Effect.flatMap(run({ key: stepKey(session, block.id, name) }), (value) =>
        outcomeOf({ value: storable(value, name) }),
      ),
    sleep: wait,
    waitFor: wait,
  }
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

export const showResult = ({ content, isError }: CallResult): string =>
  (isError ? "(error)\n" : "") +
  content.map((block) => (block.type === "text" ? block.text : `(${block.mediaType}) ${block.data}`)).join("\n")

/** Goes on from `prefix` for real, and sends the recording's later messages, each once the agent is idle. */
export const goLive = (
  host: Host,
  options: AgentOptions,
  root: string,
  prefix: ReadonlyArray<SessionEvent>,
  rest: ReadonlyArray<SessionEvent>,
): Scoped<ReadonlyArray<SessionEvent>> =>
  Effect.gen(function* () {
    // The clock stands still, so that only the recording says when a message is due.
    const time = prefix.at(-1)?.time ?? host.now()
    const scratch = yield* emptyHost(host, { now: () => time })
    const blobs = yield* Stream.runCollect(readBlobs(host.store, root))
    yield* writeSession(scratch.store, root, prefix, blobs)
    const agent = yield* openIn(scratch, root, { ...options, paused: false })

    for (const event of rest) {
      if (event.type === "message.due") {
        yield* idle(agent)
        yield* agent.log({ type: event.type, id: event.id })
      }
      if (event.type !== "message.queued" || event.sender.kind === "agent" || event.sender.kind === "extension") {
        continue
      }
      const { session: _session, seq: _seq, time: _time, type: _type, ...message } = event
      if (wakes(message)) yield* idle(agent)
      yield* send(agent, { message, named: true })
    }
    yield* idle(agent)
    return Chunk.toReadonlyArray(yield* Stream.runCollect(readEvents(scratch.store, root, { after: prefix.length })))
  })
