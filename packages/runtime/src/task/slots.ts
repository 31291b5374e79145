import * as Effect from "effect/Effect"
import { type Activity, behind, mostOf } from "./activity.ts"
import type { Task } from "./task.ts"

/** Limits how many agents run at once. */
export class Slots {
  private readonly semaphore: Effect.Semaphore
  private readonly holders = new Set<Task>()

  constructor(private readonly size: number) {
    this.semaphore = Effect.unsafeMakeSemaphore(size)
  }

  /** Waits in line as a task of `agent`, calls `granted` at its turn, and keeps the slot until the agent stops. */
  take(agent: Task, granted: () => void): void {
    const activity = (): Activity => (this.holders.has(agent) ? "idle" : this.ahead())
    const hold = Effect.acquireUseRelease(
      Effect.sync(() => this.holders.add(agent)),
      () => Effect.zipRight(Effect.sync(granted), forever),
      () => Effect.sync(() => this.holders.delete(agent)),
    )
    agent.fork({ kind: "service", name: "The wait for a slot", activity }, () => this.semaphore.withPermits(1)(hold))
  }

  private ahead(): Activity {
    if (this.holders.size < this.size) return "busy"
    return [...this.holders].map((holder) => behind(holder.activity)).reduce(mostOf)
  }
}

/** Unlike `Effect.never`, it does not keep the process alive. */
const forever: Effect.Effect<never> = Effect.async(() => {})
