import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"

/** Runs short effects one at a time, strictly in order of arrival, which Effect's semaphore does not promise. */
export class Mutex {
  /** Nothing while the mutex is free. */
  private line: Array<Deferred.Deferred<void>> | undefined

  run<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.uninterruptible(
      Effect.suspend(() => {
        const guarded = Effect.ensuring(effect, this.release)
        if (this.line === undefined) {
          this.line = []
          return guarded
        }
        const turn = Deferred.unsafeMake<void>(FiberId.none)
        this.line.push(turn)
        return Effect.zipRight(Deferred.await(turn), guarded)
      }),
    )
  }

  private readonly release = Effect.sync(() => {
    const next = this.line?.shift()
    if (next) Deferred.unsafeDone(next, Effect.void)
    else this.line = undefined
  })
}
