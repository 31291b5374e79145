import * as Effect from "effect/Effect"
import { Once } from "../once.ts"

/** Runs short effects one at a time, strictly in order of arrival, which Effect's semaphore does not promise. */
export class Mutex {
  /** Nothing while the mutex is free. */
  private line: Array<Once> | undefined

  get isFree(): boolean {
    return this.line === undefined
  }

  run<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.uninterruptible(
      Effect.suspend(() => {
        const guarded = Effect.ensuring(effect, this.release)
        if (this.line === undefined) {
          this.line = []
          return guarded
        }
        const turn = new Once()
        this.line.push(turn)
        return Effect.zipRight(turn.await, guarded)
      }),
    )
  }

  private readonly release = Effect.sync(() => {
    const next = this.line?.shift()
    if (next) next.settle(Effect.void)
    else this.line = undefined
  })
}

/** A mutex for each key, kept only while it is held. */
export class Mutexes {
  private readonly held = new Map<string, Mutex>()

  run<A, E>(key: string, effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.uninterruptible(
      Effect.suspend(() => {
        const mutex = this.held.get(key) ?? new Mutex()
        this.held.set(key, mutex)
        const forget = Effect.sync(() => mutex.isFree && this.held.delete(key))
        return Effect.ensuring(mutex.run(effect), forget)
      }),
    )
  }
}
