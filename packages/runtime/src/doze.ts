import * as Effect from "effect/Effect"

/** A sleep that does not keep the process alive. */
export const doze = (ms: number): Effect.Effect<void> =>
  Effect.async((resume) => {
    const timer = setTimeout(() => resume(Effect.void), ms).unref()
    return Effect.sync(() => clearTimeout(timer))
  })
