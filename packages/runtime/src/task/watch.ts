import * as Effect from "effect/Effect"

/** Lets fibers wait for a condition over mutable state. Whoever changes that state calls `changed`. */
export class Watch {
  private readonly waiters = new Set<() => void>()

  constructor(private readonly parent?: Watch) {}

  changed(): void {
    for (const check of this.waiters) check()
    this.parent?.changed()
  }

  /** Calls back at every change, until the function that this gives is called. */
  listen(listener: () => void): () => void {
    this.waiters.add(listener)
    return () => this.waiters.delete(listener)
  }

  /** Calls back at the first change after which the condition holds, unless the function that it gives is called. */
  once(holds: () => boolean, then: () => void): () => void {
    const check = (): void => {
      if (holds() && this.waiters.delete(check)) then()
    }
    return this.listen(check)
  }

  /** The condition has held when this returns, but may have ceased to since. */
  until(holds: () => boolean): Effect.Effect<void> {
    const changed = Effect.async<void>((resume) =>
      holds() ? resume(Effect.void) : Effect.sync(this.once(holds, () => resume(Effect.void))),
    )
    // `async` gives up the thread even if it has its answer at once.
    return Effect.suspend(() => (holds() ? Effect.void : changed))
  }
}
