import * as Effect from "effect/Effect"

/** Wakes one fiber in the next tick of the event loop, so that it finds all the work that this tick brought. */
export class Wakeup {
  private requested = false
  private waiter: ((woken: Effect.Effect<void>) => void) | undefined

  readonly await: Effect.Effect<void> = Effect.async((resume) => {
    this.waiter = resume
    if (this.requested) setImmediate(this.wake)
  })

  get isRequested(): boolean {
    return this.requested
  }

  request(): void {
    if (!this.requested && this.waiter) setImmediate(this.wake)
    this.requested = true
  }

  private readonly wake = (): void => {
    const { waiter } = this
    this.requested = false
    this.waiter = undefined
    waiter?.(Effect.void)
  }
}
