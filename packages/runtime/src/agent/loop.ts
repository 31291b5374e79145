// The loop. A live agent runs it against the real world, and replay runs it against a recording.
import * as Effect from "effect/Effect"
import type { Draft } from "../log/events.ts"
import { decide } from "../session/decide.ts"
import { type Move, nextMove } from "../session/moves.ts"
import type { State } from "../session/state.ts"

/** Logs a move's events at once and, after their commit, starts what they announce: a request, or a tool. */
export type Act<E> = (events: ReadonlyArray<Draft>) => Effect.Effect<void, E>

/** What the loop runs against: an open agent, or a recording. */
export interface World<E = never> {
  readonly state: State
  /** Waits until there is a move to make. */
  readonly awaitMove: () => Effect.Effect<Move, E>
  /**
   * Learns what the log cannot tell before a move, such as context, a hook's verdict or the need for an approval,
   * and logs it. Gives nothing if the move must not go ahead.
   */
  readonly consult: (move: Move) => Effect.Effect<Act<E> | undefined, E>
}

/** Makes moves for ever. It is not a generator, which would keep each move's data alive while it waits for the next. */
export const runLoop = <E>(world: World<E>): Effect.Effect<never, E> => {
  const makeMove = (intended: Move): Effect.Effect<void, E> =>
    Effect.flatMap(world.consult(intended), (act) => {
      // Messages may have come meanwhile. Only the state as it is now decides, which is what makes replay exact.
      const move = nextMove(world.state)
      return act && move && identityOf(move) === identityOf(intended) ? act(decide(world.state, move)) : Effect.void
    })
  const loop = (): Effect.Effect<never, E> => Effect.flatMap(Effect.flatMap(world.awaitMove(), makeMove), loop)
  return Effect.suspend(loop)
}

const identityOf = (move: Move): string => {
  if (move.kind === "call") return `call ${move.call.block.id}`
  return move.kind === "end" ? `end ${move.ending.reason}` : move.kind
}
