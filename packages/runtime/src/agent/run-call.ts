// A call of the model's, as a task.
import * as Effect from "effect/Effect"
import { refusal } from "../session/calls.ts"
import { brief } from "../session/spill.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import type { Cleared } from "./approval.ts"
import { execute } from "./execute.ts"
import { innerCalls } from "./inner-calls.ts"
import type { LiveAgent } from "./live-agent.ts"

export const callSpec = (agent: LiveAgent, { call, tool }: Cleared): TaskSpec => ({
  kind: "step",
  name: `The tool "${tool.name}"`,
  unrepeatable: !tool.idempotent,
  recover: (error, task) => agent.conclude(task, () => agent.log(refusal(call, `The call failed: ${brief(error)}`))),
  onWait: tool.idempotent ? logWaits(agent, call.block.id) : undefined,
})

/** A call that may run again is given up after too many crashes. Those that come while it waits must not count. */
const logWaits = (agent: LiveAgent, call: string): TaskSpec["onWait"] => {
  let waits = 0
  return ({ reason }) => {
    if (reason !== "child") return undefined
    if (waits++ === 0) agent.log({ type: "tool.suspended", call, reason })
    return () => (--waits === 0 ? agent.log({ type: "tool.continued", call }) : undefined)
  }
}

export const runCall = (agent: LiveAgent, task: Task, cleared: Cleared): Effect.Effect<void, unknown> =>
  Effect.flatMap(
    Effect.flatMap(innerCalls(agent, task, cleared.call), (callTool) => execute(agent, cleared, callTool)),
    ({ event, blobs }) => {
      // Nothing may be logged for a call after its result.
      const conclude = (): Effect.Effect<void> => agent.conclude(task, () => agent.journal.append([event], blobs))
      return task.children.size > 0 ? Effect.flatMap(task.stopChildren(), conclude) : conclude()
    },
  )
