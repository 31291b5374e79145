// Today's agent, opened in a database in memory, to be compared with a recording of it.
import { isDeepStrictEqual } from "node:util"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { close } from "../agent/close.ts"
import type { Core, Host } from "../agent/core.ts"
import { toolSpecs } from "../agent/header.ts"
import { makeHost } from "../agent/host.ts"
import { attemptInner } from "../agent/inner-calls.ts"
import { openRoot } from "../agent/open.ts"
import { byName } from "../agent/registry.ts"
import { idle } from "../agent/rest.ts"
import { execute } from "../agent/run-call.ts"
import { send } from "../agent/send.ts"
import { vet } from "../agent/vet-call.ts"
import type { AgentOptions } from "../api/agent.ts"
import type { CallTool } from "../api/tool.ts"
import type { WakelineError } from "../errors.ts"
import type { Draft, EventOf, EventType, SessionEvent } from "../log/events.ts"
import { readEvents } from "../log/read.ts"
import type { Header, ToolSpec } from "../log/records.ts"
import { IN_MEMORY } from "../log/sqlite/connection.ts"
import { scriptedModel } from "../model/scripted.ts"
import { callsOf } from "../session/calls.ts"
import { wakes } from "../session/inbox.ts"
import { mustHalt } from "../session/moves.ts"
import { systemPrompt } from "../session/request.ts"
import type { Call, CallResult, State } from "../session/state.ts"
import type { Difference } from "./tape.ts"
import { writeTree } from "./write-tree.ts"

type Scoped<A> = Effect.Effect<A, WakelineError, Scope.Scope>

const NO_MODEL = scriptedModel(() => {
  throw new Error("Replay was given no model.")
})

const scratchHost = ({ model = NO_MODEL, prices }: Host): Scoped<Host> =>
  makeHost({ db: IN_MEMORY, model, prices: Object.fromEntries(prices) })

const openScoped = (host: Host, id: string, agent: AgentOptions): Scoped<Core> =>
  Effect.acquireRelease(openRoot(host, id, agent), close)

export const openStandIn = (host: Host, id: string, agent: AgentOptions): Scoped<Core> =>
  Effect.flatMap(scratchHost(host), (scratch) => openScoped(scratch, id, { ...agent, limits: {}, paused: true }))

export const comparePrompt = (today: Core, event: EventOf<"header.set">): Difference | undefined => {
  const sections = byName(today.registry.sections.items)
  const [was, is] = [event, { system: today.settings.system, sections, tools: toolSpecs(today) }]
  if (systemPrompt(was) !== systemPrompt(is)) {
    return { event, message: "the system prompt has changed", recorded: systemPrompt(was), today: systemPrompt(is) }
  }
  const [recorded, now] = [describeTools(was), describeTools(is)]
  return recorded === now ? undefined : { event, message: "the tools have changed", recorded, today: now }
}

const describeTools = ({ tools }: Pick<Header, "tools">): string =>
  tools
    .map(({ name, description, schema }: ToolSpec) => `${name}: ${description}\n${JSON.stringify(schema, null, 2)}`)
    .join("\n")

/** Runs a recorded call for real. Gives nothing for one that was not left to finish then. */
export const rerun = (
  today: Core,
  state: State,
  callId: string,
  log: ReadonlyArray<SessionEvent>,
): Effect.Effect<Draft<"tool.finished"> | undefined> => {
  const call = callsOf(state).find(({ block, status }) => block.id === callId && status === "running")
  if (call === undefined || mustHalt(state)) return Effect.succeed(undefined)

  return Effect.flatMap(vet(today, asAnswered(today, call), today.registry.offered()), (verdict) => {
    if (!("type" in verdict)) {
      return Effect.map(execute(today, verdict, recordedCalls(log, callId)), ({ event }) => event)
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

export const rerunInner = (
  today: Core,
  { call, name }: EventOf<"inner.finished">,
  log: ReadonlyArray<SessionEvent>,
): Effect.Effect<Draft<"tool.finished">> => {
  const input = ofType(log, "inner.started").find((started) => started.call === call)?.input ?? {}
  const recorded: Call = { block: { type: "call", id: call, name, input }, status: "running" }
  return Effect.map(attemptInner(today, recorded, today.registry.offered()), ({ event }) => event)
}

const ofType = <Type extends EventType>(log: ReadonlyArray<SessionEvent>, type: Type): ReadonlyArray<EventOf<Type>> =>
  log.filter((event): event is EventOf<Type> => event.type === type)

/** A call that ran was approved. An agent with nobody to ask takes no recording's word for that. */
const asAnswered = ({ settings }: Core, call: Call): Call => {
  if (call.ask?.kind === "question") return call
  const { block } = call
  if (!settings.interactive) return { block, status: "running" }
  return { ...call, ask: { id: "", kind: "approval", call: block.id, tool: block.name, text: "" }, answer: true }
}

export const showResult = ({ content, isError }: CallResult): string =>
  (isError ? "(error)\n" : "") +
  content.map((block) => (block.type === "text" ? block.text : `(${block.mediaType}) ${block.data}`)).join("\n")

/** Goes on from `prefix` for real, and sends the recording's later messages, each once the agent is idle. */
export const goLive = (
  host: Host,
  agent: AgentOptions,
  root: string,
  prefix: ReadonlyArray<SessionEvent>,
  rest: ReadonlyArray<SessionEvent>,
): Scoped<ReadonlyArray<SessionEvent>> =>
  Effect.gen(function* () {
    const scratch = yield* scratchHost(host)
    const blobs = yield* host.store.blobs(root)
    yield* writeTree(scratch.store, { root, logs: new Map([[root, prefix]]), blobs, mail: [] })
    const core = yield* openScoped(scratch, root, { ...agent, paused: false })

    for (const event of rest) {
      if (event.type !== "message.queued" || event.sender.kind === "agent" || event.sender.kind === "extension") {
        continue
      }
      const { session: _session, seq: _seq, time: _time, type: _type, ...message } = event
      if (wakes(message)) yield* idle(core)
      yield* send(core, { message, validator: undefined, named: true })
    }
    yield* idle(core)
    return Chunk.toReadonlyArray(yield* Stream.runCollect(readEvents(scratch.store, root, { after: prefix.length })))
  })
