// Whether an agent is busy, and how to wait until it is not.
import * as Effect from "effect/Effect"
import { callsOf, waitsForAnswer } from "../session/calls.ts"
import { isInFlight, type Move, nextMove } from "../session/moves.ts"
import type { Activity } from "../task/activity.ts"
import { inRealTime } from "../time.ts"
import { collectMail } from "./inbox.ts"
import type { LiveAgent } from "./live-agent.ts"

/** The loop's next move, unless a pause, a drain or a close holds it back. */
export const allowedMove = ({ state, lifecycle, isClosed }: LiveAgent): Move | undefined => {
  const move = isClosed ? undefined : nextMove(state)
  return move && lifecycle.allows(move, state) ? move : undefined
}

/** Whether the log has a request or a call under way that no task is running. */
export const hasLostWork = ({ state, step }: LiveAgent): boolean => step.children.size === 0 && isInFlight(state)

/** The activity of the loop alone. The running request and calls are tasks of their own. */
export const loopActivity = (agent: LiveAgent): Activity => {
  const { state, lifecycle } = agent
  const move = nextMove(state)
  if (move === undefined && !hasLostWork(agent)) return callsOf(state).some(waitsForAnswer) ? "waiting" : "idle"
  return (move ? lifecycle.allows(move, state) : !lifecycle.flags.paused) ? "busy" : "paused"
}

/** Whether anything is going on in the agent or in a descendant. */
export const isBusy = ({ task, isClosed }: LiveAgent): boolean => !isClosed && task.activity === "busy"

/** A slot may be freed or taken anywhere in the tree, so this listens at its root. */
const untilNotBusy = (agent: LiveAgent): Effect.Effect<void> => agent.root.task.watch.until(() => !isBusy(agent))

/** Waits until the subtree is not busy and its events are committed. It takes in mail too, which may be more work. */
export const idle = Effect.fnUntraced(function* (agent: LiveAgent): Effect.fn.Return<void> {
  const isUncommitted = ({ state, journal }: LiveAgent): boolean => state.seq > journal.durable.seq
  do {
    yield* untilNotBusy(agent)
    if (!agent.isClosed) yield* Effect.ignore(agent.tree.writer.flush())
    if (!agent.isClosed) yield* collectMail(agent)
  } while (isBusy(agent) || (!agent.isClosed && agent.subtree.some(isUncommitted)))
})

/** Lets the running steps of a subtree finish, for up to `ms`, and starts no other. */
export const drain = (agent: LiveAgent, ms: number): Effect.Effect<void> =>
  Effect.suspend(() => {
    for (const { lifecycle } of agent.subtree)
      if (lifecycle.flags.stage === "open") lifecycle.set({ stage: "draining" })
    return Effect.asVoid(inRealTime(Effect.timeoutOption(Effect.interruptible(untilNotBusy(agent)), ms)))
  })
