import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import type { Watch } from "../task/watch.ts"

export type Fork = <A>(effect: Effect.Effect<A>) => Fiber.RuntimeFiber<A>

/** How long stopped work may take to clean up before it is left behind. */
const GRACE = "2 seconds"

/** A group of fibers that can be stopped together, and cannot hold up whoever stops them. */
export class Fibers {
  private readonly running = new Set<Fiber.RuntimeFiber<unknown>>()

  constructor(
    private readonly fork: Fork,
    private readonly watch: Watch,
  ) {}

  get size(): number {
    return this.running.size
  }

  start<A>(effect: Effect.Effect<A>): Fiber.RuntimeFiber<A> {
    const fiber = this.fork(effect)
    if (fiber.unsafePoll() !== null) return fiber
    this.running.add(fiber)
    fiber.addObserver(() => {
      this.running.delete(fiber)
      this.watch.changed()
    })
    return fiber
  }

  interrupt(): void {
    for (const fiber of this.running) fiber.unsafeInterruptAsFork(FiberId.none)
  }

  stop(): Effect.Effect<void> {
    return Effect.suspend(() => {
      if (this.size === 0) return Effect.void
      this.interrupt()
      const ended = Effect.interruptible(this.watch.until(() => this.size === 0))
      return Effect.map(Effect.timeoutOption(ended, GRACE), () => this.running.clear())
    })
  }
}
