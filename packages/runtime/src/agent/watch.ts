import * as Effect from "effect/Effect"

/** Lets fibers wait for a condition over mutable state. Whoever changes that state calls `changed`. */
export class Watch {
  private readonly waiters = new Set<() => void>()

  constructor(private readonly parent?: Watch) {}

  changed(): void {
    for (const check of this.waiters) check()
    this.parent?.changed()
  }

  /** The condition has held when this returns, but may have ceased to since. */
  until(holds: () => boolean): Effect.Effect<void> {
    return Effect.async((resume) => {
      if (holds()) return resume(Effect.void)
      const check = (): void => {
        if (!holds()) return
        this.waiters.delete(check)
        resume(Effect.void)
      }
      this.waiters.add(check)
      return Effect.sync(() => this.waiters.delete(check))
    })
  }
}
