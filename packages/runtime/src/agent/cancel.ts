import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import type { Attempt } from "../errors.ts"
import type { Commit } from "../log/writer.ts"
import { cancelClosed } from "../session/commands.ts"
import { cancellation, cancelRequest } from "../session/decide.ts"
import { hasOpenWork, isWorking } from "../session/moves.ts"
import type { Call } from "../session/state.ts"
import { amend, type ClosedChild, withClosedChildren } from "./closed-children.ts"
import type { LiveAgent } from "./live-agent.ts"

/** Cancels an agent and its open descendants at once. The Effect cancels the closed ones, and waits until all stop. */
export const stageCancel = (agent: LiveAgent): Attempt => {
  // Those that are open stop at once, and do not wait for the logs of the others to be read.
  const open = agent.subtree
  const commit = cancelOpen(open, agent)
  const others = withClosedChildren(agent, (closed) =>
    cancelAll(
      agent,
      agent.subtree.filter((late) => !open.includes(late)),
      closed,
    ),
  )
  const hasStopped = ({ state, journal, isClosed }: LiveAgent): boolean =>
    isClosed || !(state.cancelling || journal.durable.cancelling)
  const stopped = agent.task.watch.until(() => agent.subtree.every(hasStopped))
  const unlessClosed = Effect.catchTag(others, "AgentClosed", () => Effect.void)
  return Effect.all([unlessClosed, commit, stopped], { discard: true })
}

/** Cancels the children that work for calls which will never take their answer. */
export const cancelChildrenOf = (agent: LiveAgent, calls: ReadonlyArray<Call>): Attempt => {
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

const cancelAll = (agent: LiveAgent, open: ReadonlyArray<LiveAgent>, closed: ReadonlyArray<ClosedChild>): Commit => {
  for (const child of closed) amend(child, cancelClosed)
  const commit = cancelOpen(open, agent)
  return closed.length > 0 ? agent.tree.writer.flush() : commit
}

/** An agent with only background work is cancelled too, so that the report of that work does not wake it. */
const hasWork = ({ state, task }: LiveAgent): boolean =>
  hasOpenWork(state) || [...task.children].some(({ spec, activity }) => spec.kind === "work" && activity !== "idle")

/** One that is still opening has no loop to obey a cancel. If it is a descendant, its set-up is given up too. */
const cancelOpen = (agents: ReadonlyArray<LiveAgent>, top: LiveAgent): Commit => {
  const isOpening = ({ lifecycle }: LiveAgent): boolean => lifecycle.flags.stage === "opening"
  const commits = agents
    .filter((agent) => !agent.isClosed && hasWork(agent))
    .map((agent) =>
      agent.journal.append(
        isOpening(agent) && isWorking(agent.state) ? cancellation(agent.state) : cancelRequest(agent.state),
      ),
    )
  for (const agent of agents) if (agent !== top && isOpening(agent)) top.host.fork(agent.close())
  return commits[0] ?? Effect.void
}
