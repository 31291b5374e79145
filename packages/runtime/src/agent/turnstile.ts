import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"

/** Runs short effects one at a time, strictly in order of arrival, which Effect's semaphore does not promise. */
export class Turnstile {
  private last: Effect.Effect<void> = Effect.void

  pass<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.uninterruptible(
      Effect.suspend(() => {
        const ahead = this.last
        const passed = Deferred.unsafeMake<void>(FiberId.none)
        this.last = Deferred.await(passed)
        return Effect.ensuring(Effect.zipRight(ahead, effect), Deferred.done(passed, Exit.void))
      }),
    )
  }
}
