// Runs the loop against a log. It is fed the logged inputs in order, and its decisions are compared with the logged ones.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { type Act, runLoop, type World } from "../agent/loop.ts"
import { type Draft, isDecision, type SessionEvent } from "../log/events.ts"
import { fold } from "../session/fold.ts"
import { type Move, nextMove } from "../session/moves.ts"
import { initialState, type State } from "../session/state.ts"
import { yieldToEventLoop } from "../task/yield.ts"

/** A divergence, before its two texts are made into a diff. */
export interface Difference {
  readonly event: SessionEvent
  readonly message: string
  readonly recorded: string
  readonly today: string
}

/** What a playback tells its caller. */
export interface Observer<E> {
  /** Called before an input is fed, with the state that it meets. */
  readonly beforeInput: (event: SessionEvent, state: State) => Effect.Effect<void, E>
  /** Called before the loop makes a move, of which `event` is the first that was logged. */
  readonly beforeMove: (move: Move, event: SessionEvent, state: State) => Effect.Effect<void, E>
  /** If this succeeds, the replay goes on from what was recorded. */
  readonly differs: (difference: Difference) => Effect.Effect<void, E>
}

const END = Symbol("the end of the log")

/** Runs the real loop over a session's events, to their end. */
export const play = <E>(events: ReadonlyArray<SessionEvent>, observer: Observer<E>): Effect.Effect<void, E> =>
  Effect.catchAll(runLoop(new Playback(events, observer)), (error) =>
    error === END ? Effect.void : Effect.fail(error as E),
  )

class Playback<E> implements World<E | typeof END> {
  state: State = initialState

  constructor(
    private readonly events: ReadonlyArray<SessionEvent>,
    private readonly observer: Observer<E>,
  ) {}

  private get next(): SessionEvent | undefined {
    return this.events[this.state.seq]
  }

  awaitMove(): Effect.Effect<Move, E | typeof END> {
    return Effect.gen(this, function* () {
      for (let event = this.next; event !== undefined; event = this.next) {
        yield* yieldToEventLoop
        if (isDecision(event)) {
          const move = nextMove(this.state)
          if (move !== undefined) return yield* Effect.as(this.observer.beforeMove(move, event, this.state), move)
          yield* this.observer.differs(difference(event, undefined))
        } else {
          yield* this.observer.beforeInput(event, this.state)
        }
        this.state = fold(this.state, event)
      }
      return yield* Effect.fail(END)
    })
  }

  consult(): Effect.Effect<Act<E>> {
    return Effect.succeed((decided) => this.compare(decided))
  }

  private compare(decided: ReadonlyArray<Draft>): Effect.Effect<void, E> {
    for (const draft of decided) {
      const event = this.next
      // A fork may be cut between two events that were decided together.
      if (event === undefined || event.type === "session.forked") break
      this.state = fold(this.state, event)
      if (!isDeepStrictEqual(substance(event), substance(draft))) return this.observer.differs(difference(event, draft))
      // The request that follows a nudge in older words is decided again, from those words.
      if (event.type === "turn.nudged" && draft.type === event.type && draft.text !== event.text) break
    }
    return Effect.void
  }
}

/** An event without its place and without the runtime's wording, which a later release may improve. */
const substance = (event: Draft): object => {
  const wording = event.type === "turn.nudged" ? "text" : "error"
  const ignored = ["session", "seq", "time", wording]
  return Object.fromEntries(
    Object.entries(event).filter(([key, value]) => value !== undefined && !ignored.includes(key)),
  )
}

const difference = (event: SessionEvent, decided: Draft | undefined): Difference => ({
  event,
  message: explain(event, decided),
  recorded: JSON.stringify(substance(event), null, 2),
  today: decided ? JSON.stringify(substance(decided), null, 2) : "",
})

const explain = (event: SessionEvent, decided: Draft | undefined): string => {
  if (decided?.type !== event.type) return `the loop would ${decided ? `log ${decided.type}` : "wait"} here`
  return "digest" in event ? "the request is not the one that was sent" : "the loop decides otherwise"
}
