import * as Effect from "effect/Effect"

/** Runs short effects one at a time, strictly in order of arrival, which Effect's semaphore does not promise. */
export class Mutex {
  /** Nothing while the mutex is free. */
  private line: Array<(turn: Effect.Effect<void>) => void> | undefined

  run<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    const turn = Effect.async<void>((resume) => {
      if (this.line) return void this.line.push(resume)
      this.line = []
      resume(Effect.void)
    })
    return Effect.uninterruptible(Effect.zipRight(turn, Effect.ensuring(effect, this.release)))
  }

  private readonly release = Effect.sync(() => {
    const next = this.line?.shift()
    if (next) next(Effect.void)
    else this.line = undefined
  })
}
