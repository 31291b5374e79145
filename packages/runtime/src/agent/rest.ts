// Whether an agent has anything to do.
import * as Effect from "effect/Effect"
import { callsOf, waitsForAnswer } from "../session/calls.ts"
import { isDue, isInFlight, isWorking, type Move, nextMove } from "../session/moves.ts"
import type { Core } from "./core.ts"
import { collectMail } from "./send.ts"

const STARTS_STEP: ReadonlyArray<Move["kind"]> = ["begin", "request", "compact"]

/** The next move, if the agent may make it. A paused agent only obeys a cancel, and a draining one starts no step. */
export const allowedMove = (core: Core): Move | undefined => {
  const move = core.isClosed ? undefined : nextMove(core.state)
  if (move === undefined || (core.paused && !core.state.cancelling)) return undefined
  return core.life === "draining" && STARTS_STEP.includes(move.kind) ? undefined : move
}

/**
 * Whether anything in the subtree will happen by itself. An awaited child whose subtree stands still in mid-turn, for
 * an ask or a drain, accounts for one call or piece of work of its parent's.
 */
export const isBusy = (core: Core): boolean => {
  if (core.isClosed) return false
  if (allowedMove(core) !== undefined || core.state.seq > core.journal.durable.seq) return true
  const { kind } = core.state.phase
  if (!core.paused && (kind === "asking" || kind === "summarizing" || hasLostWork(core))) return true

  const children = [...core.children]
  if (children.some(isBusy)) return true
  const stalled = children.filter(({ isAwaited, subtree }) => isAwaited && subtree.some(isInMidTurn))
  return core.activities.size + core.work.size > stalled.length
}

const isInMidTurn = ({ state, isClosed }: Core): boolean => !isClosed && isWorking(state)

/** Whether the log has something under way that nothing here is running. */
export const hasLostWork = (core: Core): boolean => !core.paused && core.activities.size === 0 && isInFlight(core.state)

export const isTreeDue = (root: Core): boolean =>
  root.dueAtClose ??
  ((root.life === "opening" && root.dueAtOpen) || root.subtree.some(({ state, work }) => work.size > 0 || isDue(state)))

/** Whether all that runs in the tree is waiting for an ask, so that opening it again would achieve nothing. */
export const onlyWaitsForAnswers = (root: Core): boolean =>
  root.subtree.every(({ life, paused }) => life === "open" && !paused) &&
  root.subtree.some(({ state }) => callsOf(state).some(waitsForAnswer)) &&
  !isBusy(root)

/** Mail is collected last, so that none that was accepted before now is left behind. */
export const idle = Effect.fnUntraced(function* (core: Core): Effect.fn.Return<void> {
  do {
    yield* core.watch.until(() => !isBusy(core))
    // Work can end after the last commit, which leaves the session marked as due.
    if (!core.isClosed) yield* Effect.ignore(core.writer.flush())
    if (!core.isClosed) yield* collectMail(core)
  } while (isBusy(core))
})
