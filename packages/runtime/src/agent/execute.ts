// Runs the tool of a call that has been cleared.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { CallTool, Durable } from "../api/tool.ts"
import { messageOf } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { hashOf } from "../session/journal.ts"
import { READ_OUTPUT, spill } from "../session/spill.ts"
import type { Cleared } from "./approval.ts"
import { askInCall } from "./ask-in-call.ts"
import { notDurable } from "./durable.ts"
import type { LiveAgent } from "./live-agent.ts"
import { afterTool, aroundTool } from "./tool-hooks.ts"
import { failed, toOutcome } from "./tool-output.ts"

/** A call's result, and the whole text of one that was cut, to be logged together. */
export interface Finished {
  readonly event: Draft<"tool.finished">
  readonly blobs: ReadonlyArray<Uint8Array>
}

/** The parts of a `ToolCall` that depend on where the call runs: in a step, inside a tool, or in a rerun. */
export interface CallServices {
  readonly callTool: CallTool
  readonly durable?: Durable
  /** Ends when the call has used up this much of its time-out. By default all time counts. */
  readonly ranFor?: (ms: number) => Effect.Effect<void>
}

/** Runs a tool and the hooks after it. Whatever happens becomes a result. */
export const execute = (
  agent: LiveAgent,
  cleared: Cleared,
  services: CallServices,
  cutAt = agent.settings.maxOutputChars,
): Effect.Effect<Finished> => {
  const allowed = agent.host.dryRun?.intercept(agent, cleared, services) ?? services
  return "event" in allowed ? Effect.succeed(allowed) : runAndFinish(agent, cleared, allowed, cutAt)
}

const runAndFinish = (
  agent: LiveAgent,
  cleared: Cleared,
  services: CallServices,
  cutAt: number,
): Effect.Effect<Finished> =>
  aroundTool(agent, cleared, runTool(agent, cleared, services)).pipe(
    Effect.map(toOutcome),
    Effect.catchAllCause((cause) => Effect.succeed(failed(messageOf(Cause.squash(cause))))),
    Effect.flatMap((outcome) => afterTool(agent, cleared, outcome)),
    Effect.map(({ content: whole, maxChars = Number.POSITIVE_INFINITY, ...rest }) => {
      const { id, name } = cleared.call.block
      const limit = Math.min(maxChars, cutAt)
      const { content, kept } = spill(
        whole,
        name === READ_OUTPUT ? Number.POSITIVE_INFINITY : limit,
        agent.registry.tool(READ_OUTPUT) && id,
      )
      return {
        event: { type: "tool.finished", call: id, name, content, ...rest, spill: kept && hashOf(kept) },
        blobs: kept ? [kept] : [],
      }
    }),
  )

const runTool = (
  agent: LiveAgent,
  cleared: Cleared,
  { callTool, durable = notDurable, ranFor = Effect.sleep }: CallServices,
): Effect.Effect<unknown, unknown> => {
  const { call, tool, bound } = cleared
  const { id } = call.block
  let running = true
  const stopProgress = Effect.sync(() => {
    running = false
  })
  const run = Effect.suspend(() =>
    agent.registry.tool(tool.name) === undefined
      ? Effect.fail(`${tool.name} is no longer available. Go on without it.`)
      : bound.run({
          callId: id,
          callTool,
          mayReach: tool.proxy && ((name) => agent.registry.wouldInherit(name, tool)),
          ask: (question) => askInCall(agent, cleared, question),
          step: durable.step,
          sleep: durable.sleep,
          waitFor: durable.waitFor,
          isUnloaded: durable.isUnloaded,
          agent: agent.handle,
          answer: call.ask?.kind === "question" ? String(call.answer) : undefined,
          progress: (text) =>
            void (running && agent.stream({ type: "tool.progress", session: agent.id, call: id, text })),
        }),
  ).pipe(Effect.ensuring(stopProgress))

  if (tool.timeoutMs === undefined) return run
  const late = `${tool.name} timed out after ${tool.timeoutMs} ms. It may have had some effect. Check, then ask for less.`
  const timeOut = Effect.zipRight(ranFor(tool.timeoutMs), Effect.fail(late))
  return Effect.raceFirst(Effect.disconnect(run), Effect.interruptible(timeOut))
}
