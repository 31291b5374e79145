import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import { InvalidInput } from "../errors.ts"
import { currentCaller, type Task } from "./task.ts"

/**
 * Runs what would set a descendant of the caller's agent to work, unless the caller has been aborted since it asked.
 * Whatever stopped the caller has already dealt with its children, and would miss this work.
 */
export const unlessAborted = <A, E>(agent: Task, effect: Effect.Effect<A, E>): Effect.Effect<A, E | InvalidInput> =>
  Effect.flatMap(
    FiberRef.get(currentCaller),
    (caller): Effect.Effect<A, E | InvalidInput> =>
      caller?.isAborted?.() && agent.owner?.isWithin(caller.task.agent)
        ? new InvalidInput({ message: `${caller.task.spec.name} was stopped, so it cannot start ${agent.spec.name}.` })
        : effect,
  )
