import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import type { Commit } from "../log/writer.ts"
import { type Move, mustHalt } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import { askForReply, askForSummary } from "./ask-model.ts"
import { type Core, STORE_RETRY } from "./core.ts"
import { mayEnd } from "./end-turn.ts"
import type { Act, World } from "./loop.ts"
import { prepareStep, prepareSummary } from "./prepare-step.ts"
import { allowedMove, hasLostWork } from "./rest.ts"
import { runCall } from "./run-call.ts"
import { vetCall } from "./vet-call.ts"

/** The world of an open agent: its model, tools, hooks and store. */
export class LiveWorld implements World {
  constructor(private readonly core: Core) {}

  get state(): State {
    return this.core.state
  }

  awaitMove(): Effect.Effect<Move> {
    const { core } = this
    const next: Effect.Effect<Move> = Effect.suspend(() => {
      if (hasLostWork(core)) core.log({ type: "turn.resumed" })
      const move = allowedMove(core)
      if (move !== undefined) return Effect.succeed(move)
      return Effect.zipRight(
        core.watch.until(() => hasLostWork(core) || allowedMove(core) !== undefined),
        this.awaitMove(),
      )
    })
    return Effect.suspend(() => (core.writer.failure ? Effect.delay(next, STORE_RETRY) : next))
  }

  consult(move: Move): Effect.Effect<Act<never> | undefined> {
    const { core } = this
    switch (move.kind) {
      case "request":
        return this.unlessHalted(prepareStep(core), () => this.act((state) => askForReply(core, state)))
      case "compact":
        return this.unlessHalted(prepareSummary(core), () => this.act((state) => askForSummary(core, state)))
      case "call":
        return this.unlessHalted(vetCall(core, move.call), (cleared) => this.act(() => runCall(core, cleared)))
      case "end":
        return this.unlessHalted(mayEnd(core, move.ending), () => this.act())
      case "halt":
        return Effect.as(core.activities.stop(), this.act())
      default:
        return Effect.succeed(this.act())
    }
  }

  /** The host's code runs beside the loop, so that a hook that hangs cannot hold up a cancel. */
  private unlessHalted<A>(
    inquiry: Effect.Effect<A | false>,
    then: (answer: A) => Act<never>,
  ): Effect.Effect<Act<never> | undefined> {
    const { core } = this
    return Effect.suspend(() => {
      const { failure } = core.writer
      const fiber = core.activities.start(inquiry)
      const wasRolledBack = (): boolean => core.writer.failure !== undefined && core.writer.failure !== failure
      const settled = core.watch.until(() => {
        // What it would log is about a state that is gone. A result that waits to be written again must stay.
        if (wasRolledBack()) fiber.unsafeInterruptAsFork(FiberId.none)
        return fiber.unsafePoll() !== null || mustHalt(core.state)
      })

      return Effect.flatMap(settled, () => {
        const exit = fiber.unsafePoll()
        if (exit === null) return Effect.as(core.activities.stop(), undefined)
        if (Exit.isInterrupted(exit)) return Effect.succeed(undefined)
        return Exit.map(exit, (answer) => (answer === false ? undefined : then(answer)))
      })
    })
  }

  private act(activity?: (state: State) => Effect.Effect<void>): Act<never> {
    const { core } = this
    return (events) => {
      const commit: Commit = core.journal.append(events)
      const { state } = core
      if (activity)
        core.activities.start(
          Effect.matchEffect(commit, { onSuccess: () => activity(state), onFailure: () => Effect.void }),
        )
      return Effect.void
    }
  }
}
