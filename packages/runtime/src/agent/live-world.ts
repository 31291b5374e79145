import * as Effect from "effect/Effect"
import { warn } from "../errors.ts"
import { STORE_RETRY_MS } from "../log/store.ts"
import { type Move, mustHalt } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import { close } from "./close.ts"
import type { Core } from "./core.ts"
import { mayEnd } from "./end-turn.ts"
import { innerCalls } from "./inner-calls.ts"
import { type Act, runLoop, type World } from "./loop.ts"
import { prepareStep, prepareSummary } from "./prepare-step.ts"
import { askForReply, askForSummary } from "./request.ts"
import { allowedMove, hasLostWork } from "./rest.ts"
import { runCall } from "./run-call.ts"
import { vetCall } from "./vet-call.ts"

/** Starts the agent's fiber, in place of the one that it has. */
export const startLoop = (core: Core): void => {
  const giveUp = (defect: unknown): void => {
    warn(`The loop of "${core.id}" failed, so the agent was closed`, defect)
    core.host.fork(close(core))
  }
  const loop = Effect.zipRight(Effect.yieldNow(), runLoop(new LiveWorld(core)))
  core.loop.interrupt()
  core.loop.start(Effect.catchAllDefect(loop, (defect) => Effect.sync(() => giveUp(defect))))
}

/** The world of an open agent: its model, tools, hooks and store. */
class LiveWorld implements World {
  constructor(private readonly core: Core) {}

  private readonly hasMove = (): boolean => hasLostWork(this.core) || allowedMove(this.core) !== undefined
  private readonly nextMove = Effect.suspend(() => this.awaitMove())

  get state(): State {
    return this.core.state
  }

  awaitMove(): Effect.Effect<Move> {
    return this.core.writer.failure ? Effect.flatMap(Effect.sleep(STORE_RETRY_MS), () => this.poll()) : this.poll()
  }

  private poll(): Effect.Effect<Move> {
    const { core } = this
    if (hasLostWork(core)) core.log({ type: "turn.resumed" })
    const move = allowedMove(core)
    if (move !== undefined) return Effect.succeed(move)
    // Unlike `until`, this does not withdraw when interrupted, which is costly and happens only as the loop ends.
    return Effect.async((resume) => void core.watch.once(this.hasMove, () => resume(this.nextMove)))
  }

  consult(move: Move): Effect.Effect<Act<never> | undefined> {
    const { core } = this
    switch (move.kind) {
      case "request":
        return this.unlessHalted(prepareStep(core), () => this.act((state) => askForReply(core, state)))
      case "compact":
        return this.unlessHalted(prepareSummary(core), () => this.act((state) => askForSummary(core, state)))
      case "call":
        return this.unlessHalted(vetCall(core, move.call), (cleared) =>
          this.act(() => runCall(core, cleared, innerCalls(core, cleared.call.block))),
        )
      case "end":
        return this.unlessHalted(mayEnd(core, move.ending), () => this.act())
      case "halt":
        return Effect.as(core.activities.stop(), this.act())
      default:
        return Effect.succeed(this.act())
    }
  }

  /**
   * A hook that hangs must not hold up a cancel, and a verdict must not outlive the state that it was about. So a halt
   * or a failed write leaves this fiber behind, and starts the loop anew.
   */
  private unlessHalted<A>(
    inquiry: Effect.Effect<A | false>,
    then: (answer: A) => Act<never>,
  ): Effect.Effect<Act<never> | undefined> {
    const { core } = this
    const { failure } = core.writer
    const wasRolledBack = (): boolean => core.writer.failure !== undefined && core.writer.failure !== failure
    const stopWatching = core.watch.once(
      () => !core.isClosed && (mustHalt(core.state) || wasRolledBack()),
      () => startLoop(core),
    )
    return Effect.map(inquiry, (answer) => {
      stopWatching()
      return answer === false ? undefined : then(answer)
    })
  }

  private act(activity?: (state: State) => Effect.Effect<void>): Act<never> {
    const { core } = this
    return (events) => {
      const commit = core.journal.append(events)
      const { state } = core
      if (activity) {
        core.activities.start(
          Effect.matchEffect(commit, { onSuccess: () => activity(state), onFailure: () => Effect.void }),
        )
      }
      return Effect.void
    }
  }
}
