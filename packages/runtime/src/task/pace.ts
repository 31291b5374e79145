import * as Effect from "effect/Effect"

const PER_TICK = 32

/**
 * Lets a few agents go on in each tick of the event loop, in order of arrival. When a thousand replies come at once,
 * the host's own work and the commits of sends then wait for a few of them, not for all.
 */
export class Pace {
  /** Those that have passed in this tick, and those that wait. */
  private arrived = 0
  private readonly waiting: Array<(turn: Effect.Effect<void>) => void> = []

  readonly await: Effect.Effect<void> = Effect.suspend(() => {
    if (this.arrived++ === 0) setImmediate(this.tick)
    return this.arrived <= PER_TICK ? Effect.void : Effect.async((resume) => void this.waiting.push(resume))
  })

  private readonly tick = (): void => {
    this.arrived = this.waiting.length
    if (this.arrived > 0) setImmediate(this.tick)
    for (const resume of this.waiting.splice(0, PER_TICK)) resume(Effect.void)
  }
}
