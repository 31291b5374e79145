// Clean-ups that can neither hold up a close nor keep the next one from running.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { warn } from "../errors.ts"

/** How long one finalizer, or one last write, may take. */
const TIME_LIMIT_MS = 5000

/** Runs a clean-up, and leaves it behind if it takes too long. What goes wrong is a process warning. */
export const withTimeLimit = (what: string, cleanUp: Effect.Effect<unknown, unknown>): Effect.Effect<void> =>
  Effect.flatMap(Effect.forkDaemon(cleanUp), (fiber) =>
    Effect.async((resume) => {
      const timer = setTimeout(() => {
        warn(`${what} was left behind after ${TIME_LIMIT_MS / 1000} seconds`)
        resume(Effect.void)
      }, TIME_LIMIT_MS)

      fiber.addObserver((exit) => {
        clearTimeout(timer)
        if (Exit.isFailure(exit) && !Cause.isInterruptedOnly(exit.cause))
          warn(`${what} failed`, Cause.squash(exit.cause))
        resume(Effect.void)
      })
    }),
  )

/** Effect has no public way to reach a scope's finalizers one by one. A test holds this shape. */
interface WithFinalizers extends Scope.CloseableScope {
  readonly state?: { readonly finalizers?: Map<object, Scope.Scope.Finalizer> }
}

/** Closes a scope that the host's code has added to, with a time limit for each finalizer. */
export const closeWithTimeLimit = (scope: WithFinalizers, what: string): Effect.Effect<void> =>
  Effect.suspend(() => {
    const finalizers = scope.state?.finalizers
    finalizers?.forEach((finalizer, key) => {
      finalizers.set(key, (exit) =>
        withTimeLimit(
          what,
          Effect.suspend(() => finalizer(exit)),
        ),
      )
    })
    return Scope.close(scope, Exit.void)
  })
