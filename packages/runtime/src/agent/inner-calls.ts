// Calls that a running tool makes. They pass what the model's calls pass, and are logged but kept from the transcript.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CallTool, InnerResult } from "../api/tool.ts"
import { checked, checking, Name } from "../check.ts"
import type { StoreError } from "../errors.ts"
import { type CallBlock, toBlocks } from "../log/content.ts"
import { copyOf, toJsonObject } from "../log/json.ts"
import { throughOutage } from "../log/outage.ts"
import { readEvents } from "../log/read.ts"
import { MAX_OVERLAP, openCall, refusal, UNKNOWN_OUTCOME } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import { execute, type Finished } from "./execute.ts"
import type { LiveAgent } from "./live-agent.ts"
import { vet } from "./vet-call.ts"

/** A program can take much more than a model, so its results are cut much later. */
const MAX_INNER_CHARS = 1_000_000

const STOPPED: InnerResult = {
  content: toBlocks("The call was stopped, as the tool that made it has ended."),
  isError: true,
}

const refuseDeeper: CallTool = () => Effect.fail("A tool that was called by a tool cannot call further tools.")

/** Vets and runs a call that cannot wait for an ask. */
export const attemptInner = (
  agent: LiveAgent,
  call: Call,
  offered: ReadonlyArray<{ readonly name: string }>,
): Effect.Effect<Finished> =>
  Effect.flatMap(vet(agent, call, offered), (verdict) => {
    if (!("type" in verdict)) {
      const { name, durable, background } = verdict.tool
      if (!durable && !background) return execute(agent, verdict, { callTool: refuseDeeper }, MAX_INNER_CHARS)
      const why = `A ${durable ? "durable" : "background"} tool cannot be called from inside a tool. Call ${name} directly.`
      return Effect.succeed({ event: refusal(call, why), blobs: [] })
    }
    const asks = `This call needs the user, who cannot be asked from inside a tool. Call ${call.block.name} directly.`
    return Effect.succeed({ event: verdict.type === "tool.finished" ? verdict : refusal(call, asks), blobs: [] })
  })

/** The inner calls of the earlier runs of a call. One without a result was cut off. */
const earlierCalls = ({ id, host, state }: LiveAgent, { block, since }: Call): Effect.Effect<Array<Call>, StoreError> =>
  readEvents(host.store, id, {
    after: since ?? state.turn?.since ?? 0,
    types: ["inner.started", "inner.finished"],
  }).pipe(
    Stream.filter((event) => event.outer === block.id),
    Stream.runCollect,
    Effect.map((events) => {
      const calls = new Map<string, Call>()
      for (const event of events) {
        const { call: id, name } = event
        const started = calls.get(id)
        if (event.type === "inner.started")
          calls.set(id, { block: { type: "call", id, name, input: event.input }, status: "lost" })
        else if (started) calls.set(id, { ...started, status: "done", result: event })
      }
      return [...calls.values()]
    }),
  )

/** The `callTool` of one call. If that call runs again, an inner call that it repeats gets the earlier result. */
export const innerCalls = (agent: LiveAgent, task: Task, call: Call): Effect.Effect<CallTool, StoreError> => {
  const { block, status } = call
  let callTool: CallTool | undefined
  const lazily =
    (earlier: Array<Call>): CallTool =>
    (name, input) => {
      callTool ??= caller(agent, task, block, earlier)
      return callTool(name, input)
    }
  return status === "lost" ? Effect.map(throughOutage(earlierCalls(agent, call)), lazily) : Effect.succeed(lazily([]))
}

const caller = (agent: LiveAgent, task: Task, outer: CallBlock, earlier: Array<Call>): CallTool => {
  let count = Math.max(0, ...earlier.map(({ block }) => Number(block.id.slice(outer.id.length + 1))))
  let slots: Effect.Semaphore | undefined

  const match = (name: string, given: unknown): Call => {
    const input = toJsonObject(given, "the arguments")
    const index = earlier.findIndex(({ block }) => block.name === name && isDeepStrictEqual(block.input, input))
    const [found] = index === -1 ? [] : earlier.splice(index, 1)
    return found ?? { block: { type: "call", id: `${outer.id}_${++count}`, name, input }, status: "waiting" }
  }

  const attempt = (call: Call): Effect.Effect<Finished, unknown> => {
    const { id, name, input } = call.block
    if (call.status === "lost" && !agent.registry.tool(name)?.idempotent) {
      const event = refusal(call, `The runtime stopped while this call was running. ${UNKNOWN_OUTCOME}`)
      return Effect.succeed({ event, blobs: [] })
    }
    const offered = agent.state.header.tools.filter((tool) => tool.name !== outer.name)
    const started = agent.record(() => agent.log({ type: "inner.started", outer: outer.id, call: id, name, input }))
    return Effect.zipRight(
      started,
      agent.whileOpen(() => attemptInner(agent, call, offered)),
    )
  }

  const run = (call: Call, inner: Task): Effect.Effect<InnerResult, unknown> => {
    slots ??= Effect.unsafeMakeSemaphore(MAX_OVERLAP)
    // It counts as idle while in line, since the calls ahead of it already give the tree its activity.
    const hasSlot = inner.wait({ reason: "slot", activity: () => "idle" })
    return slots.withPermits(agent.registry.tool(call.block.name)?.concurrent ? 1 : MAX_OVERLAP)(
      Effect.gen(function* () {
        hasSlot()
        const { event, blobs } = yield* attempt(call)
        yield* agent.record(() => agent.journal.append([{ ...event, type: "inner.finished", outer: outer.id }], blobs))
        return event
      }),
    )
  }

  const start = (call: Call): Effect.Effect<InnerResult, unknown> => {
    if (call.result) return Effect.succeed(call.result)
    if (task.isStopped || openCall(agent.state, outer.id)?.status !== "running") {
      return Effect.fail(new Error(`The call of ${outer.name} has ended, so it cannot call another tool.`))
    }
    const spec: TaskSpec = {
      kind: "step",
      name: `The tool "${call.block.name}"`,
      unrepeatable: !agent.registry.tool(call.block.name)?.idempotent,
      onWait: (wait) => (wait.reason !== "slot" ? task.wait(wait) : undefined),
    }
    return task.perform(
      spec,
      (inner) => run(call, inner),
      () => Effect.succeed(STOPPED),
    )
  }

  return (name, input = {}) =>
    checking(() => match(checked(Name, String(name), "tool's name"), input)).pipe(
      Effect.flatMap(start),
      Effect.map(({ content, isError }) => ({ content: copyOf(content), isError })),
    )
}
