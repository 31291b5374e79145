// Shows today's code a recorded tree as it was at one of its events.
import * as Effect from "effect/Effect"
import type { LiveAgent } from "../agent/live-agent.ts"
import type { SessionEvent } from "../log/events.ts"
import { fold } from "../session/fold.ts"
import type { State } from "../session/state.ts"

/**
 * An ancestor's log, read along with a child's. Only times relate the two, so at a child's event the ancestor was
 * somewhere from `earliest` to `latest`: before and after its own events of that millisecond.
 */
export class Ancestor {
  latest: State

  constructor(
    readonly today: LiveAgent,
    private readonly log: ReadonlyArray<SessionEvent>,
    public earliest: State,
  ) {
    this.latest = earliest
  }

  /** A reader that goes on from here by itself. */
  fork(): Ancestor {
    return new Ancestor(this.today, this.log, this.earliest)
  }

  advanceTo(time: number): void {
    this.earliest = this.foldWhile(this.earliest, (event) => event.time < time)
    this.latest = this.foldWhile(this.latest, (event) => event.time <= time)
  }

  private foldWhile(from: State, holds: (event: SessionEvent) => boolean): State {
    let state = from
    for (let next = this.log[state.seq]; next && holds(next); next = this.log[state.seq]) state = fold(state, next)
    return state
  }
}

/** Runs `effect` while each agent has that state, its memory and grants included. What is written then is dropped. */
export const withStates = <A>(
  states: ReadonlyArray<readonly [LiveAgent, State]>,
  effect: Effect.Effect<A>,
): Effect.Effect<A> => Effect.acquireUseRelease(swapStates(states), () => effect, swapStates)

const swapStates = (states: ReadonlyArray<readonly [LiveAgent, State]>): Effect.Effect<typeof states> =>
  Effect.sync(() =>
    states.map(([agent, state]) => {
      const was = agent.journal.state
      agent.journal.state = { ...state, seq: was.seq, parent: was.parent }
      return [agent, was]
    }),
  )
