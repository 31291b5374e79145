import * as Effect from "effect/Effect"

/** An outcome that fibers can wait for. It does a `Deferred`'s job, at a fraction of the cost of making one. */
export class Outcome<A, E = never> {
  private known: Effect.Effect<A, E> | undefined
  private readonly waiters: Array<(outcome: Effect.Effect<A, E>) => void> = []

  readonly await: Effect.Effect<A, E> = Effect.async((resume) => {
    if (this.known) resume(this.known)
    else this.waiters.push(resume)
  })

  settle(outcome: Effect.Effect<A, E>): void {
    this.known = outcome
    for (const resume of this.waiters.splice(0)) resume(outcome)
  }
}
