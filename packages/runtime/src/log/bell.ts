import * as Effect from "effect/Effect"

/** Wakes one fiber in the next tick of the event loop, so that it finds all the work that this tick brought. */
export class Bell {
  private rung = false
  private sleeper: ((woken: Effect.Effect<void>) => void) | undefined

  readonly await: Effect.Effect<void> = Effect.async((resume) => {
    this.sleeper = resume
    if (this.rung) setImmediate(this.wake)
  })

  get isRung(): boolean {
    return this.rung
  }

  ring(): void {
    if (!this.rung && this.sleeper) setImmediate(this.wake)
    this.rung = true
  }

  private readonly wake = (): void => {
    const { sleeper } = this
    this.rung = false
    this.sleeper = undefined
    sleeper?.(Effect.void)
  }
}
