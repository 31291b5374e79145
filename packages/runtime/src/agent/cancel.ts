import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import type { WakelineError } from "../errors.ts"
import { cancellation } from "../session/decide.ts"
import { isWorking } from "../session/moves.ts"
import type { Call } from "../session/state.ts"
import { amend, type ClosedChild, withClosedChildren } from "./closed-children.ts"
import { inOrder } from "./inbox.ts"
import type { LiveAgent } from "./live-agent.ts"

/** Ends the turn of an agent and of all its descendants, and waits until they have stopped. */
export const cancel = (agent: LiveAgent): Effect.Effect<void, WakelineError> => {
  const hasStopped = ({ state, journal, task }: LiveAgent): boolean =>
    task.hasEnded || !(state.cancelling || journal.durable.cancelling)

  return inOrder(agent, () =>
    Effect.map(
      withClosedChildren(agent, (closed) => cancelAll(agent, agent.subtree, closed)),
      (working) => agent.task.watch.until(() => working.every(hasStopped)),
    ),
  )
}

/** Cancels the children that work for calls which will never take their answer. */
export const cancelChildrenOf = (
  agent: LiveAgent,
  calls: ReadonlyArray<Call>,
): Effect.Effect<unknown, WakelineError> => {
  const worksForOne = (child: string): boolean =>
    Option.exists(HashMap.get(agent.state.children, child), (call) => calls.some(({ block }) => block.id === call))
  if (![...HashMap.keys(agent.state.children)].some(worksForOne)) return Effect.void

  return withClosedChildren(agent, (closed) => {
    const open = [...agent.children].filter(({ id }) => worksForOne(id)).flatMap(({ subtree }) => subtree)
    return cancelAll(
      agent,
      open,
      closed.filter(({ id, parent }) => open.includes(parent) || worksForOne(id)),
    )
  })
}

/** An agent with only background work is cancelled too, so that the report of that work does not wake it. */
const hasWork = ({ state, task }: LiveAgent): boolean =>
  isWorking(state) || [...task.children].some(({ spec, activity }) => spec.kind === "work" && activity !== "idle")

const cancelAll = (
  { tree }: LiveAgent,
  open: ReadonlyArray<LiveAgent>,
  closed: ReadonlyArray<ClosedChild>,
): Effect.Effect<ReadonlyArray<LiveAgent>, WakelineError> => {
  const working = open.filter(hasWork)
  for (const agent of working) {
    const hasNoLoop = agent.lifecycle.flags.stage === "opening" && isWorking(agent.state)
    agent.journal.append(hasNoLoop ? cancellation(agent.state) : [{ type: "cancel.requested" }])
  }
  for (const child of closed) amend(child, ({ state }) => cancellation(state))
  return Effect.as(working.length + closed.length > 0 ? tree.writer.flush() : Effect.void, working)
}
