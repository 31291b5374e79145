import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"
import type * as Scope from "effect/Scope"
import { type Activity, mostOf, waiterActivity } from "./activity.ts"
import type { Task } from "./task.ts"

/** Limits how many agents run at once. The others wait in line, in the order in which they came. */
export class Slots {
  /** The first `size` of these have the slots. */
  private line: ReadonlyArray<{ readonly agent: Task; readonly turn: Deferred.Deferred<void> }> = []

  constructor(private readonly size: number) {}

  /** Gives the agent of `task` a slot until the scope ends. `onWait` is called if there is none free. */
  take(task: Task, onWait: () => void): Effect.Effect<void, never, Scope.Scope> {
    const place = { agent: task.agent, turn: Deferred.unsafeMake<void>(FiberId.none) }
    const activity = (): Activity =>
      this.holders.includes(place)
        ? "busy"
        : this.holders.map(({ agent }) => waiterActivity(agent.activity)).reduce(mostOf, "waiting")

    const join = Effect.sync(() => {
      this.line = [...this.line, place]
    })
    const leave = Effect.sync(() => {
      this.line = this.line.filter((other) => other !== place)
      for (const { turn } of this.holders) Deferred.unsafeDone(turn, Effect.void)
    })
    return Effect.flatMap(
      Effect.acquireRelease(join, () => leave),
      () => {
        if (this.holders.includes(place)) return Effect.void
        onWait()
        return task.waitOn({ reason: "slot", activity }, Deferred.await(place.turn))
      },
    )
  }

  private get holders(): typeof this.line {
    return this.line.slice(0, this.size)
  }
}
