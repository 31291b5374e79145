import * as Effect from "effect/Effect"
import { Outcome } from "../log/outcome.ts"

/** Runs short effects one at a time, strictly in order of arrival, which Effect's semaphore does not promise. */
export class Turnstile {
  private last: Effect.Effect<void> = Effect.void

  pass<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.uninterruptible(
      Effect.suspend(() => {
        const ahead = this.last
        const passed = new Outcome<void>()
        this.last = passed.await
        return Effect.flatMap(Effect.exit(Effect.zipRight(ahead, effect)), (exit) => {
          if (this.last === passed.await) this.last = Effect.void
          passed.settle(Effect.void)
          return exit
        })
      }),
    )
  }
}
