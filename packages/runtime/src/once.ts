import * as Effect from "effect/Effect"

/** A result that fibers can wait for. It does a `Deferred`'s job where making one for each step would cost too much. */
export class Once<A = void, E = never> {
  private known: Effect.Effect<A, E> | undefined
  private readonly waiters: Array<(result: Effect.Effect<A, E>) => void> = []

  readonly await: Effect.Effect<A, E> = Effect.async((resume) => {
    if (this.known) resume(this.known)
    else this.waiters.push(resume)
  })

  settle(result: Effect.Effect<A, E>): void {
    this.known = result
    for (const resume of this.waiters.splice(0)) resume(result)
  }
}
