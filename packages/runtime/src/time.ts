import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** A sleep in real time that does not keep the process alive. */
export const unrefSleep = (ms: number): Effect.Effect<void> =>
  Effect.async((resume) => {
    const timer = setTimeout(() => resume(Effect.void), ms).unref()
    return Effect.sync(() => clearTimeout(timer))
  })

/** Runs an effect on the system's clock. What waits for another process must not stop when a `TestClock` does. */
export const inRealTime: <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R> = Effect.withClock(
  Clock.make(),
)
