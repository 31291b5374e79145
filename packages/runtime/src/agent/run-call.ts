// A call of the model's, as a task.
import * as Effect from "effect/Effect"
import type { Tool } from "../api/tool.ts"
import { openCall, refusal } from "../session/calls.ts"
import { brief } from "../session/spill.ts"
import type { Call } from "../session/state.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import type { Cleared } from "./approval.ts"
import { durable } from "./durable.ts"
import { execute, type Finished } from "./execute.ts"
import { innerCalls } from "./inner-calls.ts"
import type { LiveAgent } from "./live-agent.ts"
import { logChildWaits, loggingWaits, ranFor } from "./waits.ts"

/** However a call's task fails, that is logged as the call's result. */
export const callSpec = (agent: LiveAgent, call: Call, tool: Tool | undefined): TaskSpec => ({
  kind: "step",
  name: `The tool "${call.block.name}"`,
  unrepeatable: !tool?.idempotent,
  recover: (error, task) => agent.conclude(task, () => agent.log(refusal(call, `The call failed: ${brief(error)}`))),
  onWait: tool?.idempotent && !tool.durable ? logChildWaits(agent, call.block.id) : undefined,
})

/** Runs the call in `task`. Its result is yet to be logged. */
export const resultOf = (agent: LiveAgent, task: Task, cleared: Cleared): Effect.Effect<Finished, unknown> =>
  Effect.flatMap(innerCalls(agent, task, cleared.call), (callTool) => {
    if (!cleared.tool.durable) return execute(agent, cleared, { callTool })

    const { id } = cleared.call.block
    const isUnloaded = (): boolean => agent.isClosed && Boolean(openCall(agent.state, id)?.suspended)
    const services = {
      callTool,
      durable: { ...durable(agent, task, id), isUnloaded },
      ranFor: (ms: number) => ranFor(task, ms),
    }
    return Effect.map(loggingWaits(agent, task, id, execute(agent, cleared, services)), (finished) =>
      openCall(agent.state, id)?.checkpoints?.some(({ kind }) => kind !== "step")
        ? { ...finished, event: { ...finished.event, waited: true } }
        : finished,
    )
  })

/** Runs the call in `task`, and logs its result. */
export const runCall = (agent: LiveAgent, task: Task, cleared: Cleared): Effect.Effect<void, unknown> =>
  Effect.flatMap(resultOf(agent, task, cleared), ({ event, blobs }) => {
    // Nothing may be logged for a call after its result.
    const conclude = (): Effect.Effect<void> => agent.conclude(task, () => agent.journal.append([event], blobs))
    return task.children.size > 0 ? Effect.flatMap(task.stopChildren(), conclude) : conclude()
  })
