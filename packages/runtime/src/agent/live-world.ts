import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { isOutage, pauseForStore } from "../log/outage.ts"
import { callsOf } from "../session/calls.ts"
import { type Move, mustHalt } from "../session/moves.ts"
import type { Call, State } from "../session/state.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import { admitCall } from "./admit-call.ts"
import { cancelChildrenOf } from "./cancel.ts"
import { mayEnd } from "./end-turn.ts"
import { updatePolicy } from "./header.ts"
import { allowedMove, hasLostWork, loopActivity } from "./idle.ts"
import type { LiveAgent } from "./live-agent.ts"
import { type Act, runLoop, type World } from "./loop.ts"
import { failStep, prepareStep, prepareSummary } from "./prepare-step.ts"
import { askForReply, askForSummary, requestSpec } from "./request.ts"
import { callSpec, runCall } from "./run-call.ts"

type Consulted = Effect.Effect<Act<never> | undefined>

/** Starts the loop. Hooks run in its own fiber, since one for each would cost more than the rest of a step. */
export const startLoop = (agent: LiveAgent): void => {
  agent.task.fork(
    { kind: "hook", name: "A hook", activity: () => loopActivity(agent), recover: agent.giveUp },
    (task) => Effect.zipRight(Effect.yieldNow(), runLoop(new LiveWorld(agent, task))),
  )
}

/** The world of an open agent: its model, tools, hooks and store. */
class LiveWorld implements World {
  constructor(
    private readonly agent: LiveAgent,
    private readonly loop: Task,
  ) {}

  private readonly mustResume = (): boolean => !this.agent.lifecycle.flags.paused && hasLostWork(this.agent)
  private readonly hasMove = (): boolean => this.mustResume() || allowedMove(this.agent) !== undefined

  private readonly askAgain = Effect.suspend(() => this.awaitMove())

  /** Unlike `until`, this does not withdraw when interrupted, which is costly and happens only as the loop ends. */
  private readonly nextMove = Effect.async<Move>((resume) => {
    const goOn = (): void => resume(this.askAgain)
    if (this.hasMove()) goOn()
    else this.agent.task.watch.once(this.hasMove, goOn)
  })

  get state(): State {
    return this.agent.state
  }

  awaitMove(): Effect.Effect<Move> {
    return this.agent.tree.writer.failure ? Effect.flatMap(pauseForStore, () => this.poll()) : this.poll()
  }

  private poll(): Effect.Effect<Move> {
    const { agent } = this
    if (!agent.isClosed && this.mustResume()) {
      agent.log({ type: "turn.resumed" })
      updatePolicy(agent)
    }
    const move = allowedMove(agent)
    return move ? Effect.succeed(move) : this.nextMove
  }

  consult(move: Move): Consulted {
    const { agent } = this
    switch (move.kind) {
      case "request":
        return this.check(prepareStep(agent), () =>
          this.start(requestSpec(agent), (task, state) => askForReply(agent, task, state)),
        )
      case "compact":
        return this.check(prepareSummary(agent), () =>
          this.start(requestSpec(agent), (task, state) => askForSummary(agent, task, state)),
        )
      case "call":
        return this.check(admitCall(agent, move.call), (cleared) =>
          this.start(callSpec(agent, cleared.call, cleared.tool), (task) => runCall(agent, task, cleared)),
        )
      case "end":
        return this.check(mayEnd(agent, move.ending), () => this.log)
      case "abandon":
        return this.giveUpOn([move.call])
      case "halt":
        return Effect.flatMap(agent.step.stopChildren(), () =>
          this.giveUpOn(callsOf(agent.state).filter(({ status }) => status !== "done")),
        )
      default:
        return Effect.succeed(this.log)
    }
  }

  /**
   * Runs the checks before a move, hooks included. A cancel must not wait for a hook that hangs, and a failed write takes
   * back the state that is being checked. So either stops the loop's task, and starts a new one.
   */
  private check<A>(inquiry: Effect.Effect<A | false, unknown>, then: (answer: A) => Act<never>): Consulted {
    const { agent, loop } = this
    const { writer } = agent.tree
    const { failure } = writer
    const isObsolete = (): boolean =>
      mustHalt(agent.state) || (writer.failure !== undefined && writer.failure !== failure)
    const stopWatching = agent.task.watch.once(isObsolete, () => {
      loop.stop()
      startLoop(agent)
    })

    return Effect.matchCause(inquiry, {
      onSuccess: (answer) => {
        stopWatching()
        return answer === false ? undefined : then(answer)
      },
      onFailure: (cause) => {
        stopWatching()
        return void failStep(agent, Cause.squash(cause))
      },
    })
  }

  private giveUpOn(calls: ReadonlyArray<Call>): Consulted {
    return Effect.matchEffect(cancelChildrenOf(this.agent, calls), {
      onSuccess: () => Effect.succeed(this.log),
      // A child whose log cannot be read at all cannot go on either.
      onFailure: (error) => (isOutage(error) ? Effect.as(pauseForStore, undefined) : Effect.succeed(this.log)),
    })
  }

  private readonly log: Act<never> = (events) => {
    this.agent.journal.append(events)
    return Effect.void
  }

  private start(spec: TaskSpec, run: (task: Task, state: State) => Effect.Effect<void, unknown>): Act<never> {
    const { agent } = this
    return (events) => {
      // The task logs its own start, so that the log never has a request or call under way that the tree lacks.
      agent.step.fork(spec, (task) => {
        const commit = agent.journal.append(events)
        const { state } = agent
        return Effect.matchEffect(commit, { onSuccess: () => run(task, state), onFailure: () => Effect.void })
      })
      return Effect.void
    }
  }
}
