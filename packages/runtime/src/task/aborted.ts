import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import { InvalidInput } from "../errors.ts"
import { currentCaller, type Task } from "./task.ts"

/**
 * Runs an effect that gives `agent` work, unless the caller is an ancestor's tool or hook that has been aborted. The
 * cancel that aborted it has already passed through the children, so this work would escape it.
 */
export const unlessAborted = <A, E>(agent: Task, effect: Effect.Effect<A, E>): Effect.Effect<A, E | InvalidInput> =>
  Effect.flatMap(
    FiberRef.get(currentCaller),
    (caller): Effect.Effect<A, E | InvalidInput> =>
      caller?.isAborted?.() && agent.owner?.isWithin(caller.task.agent)
        ? new InvalidInput({ message: `${caller.task.spec.name} was stopped, so it cannot start ${agent.spec.name}.` })
        : effect,
  )
