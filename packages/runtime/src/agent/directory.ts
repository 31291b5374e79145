import * as Effect from "effect/Effect"
import { AgentClosed, type WakelineError } from "../errors.ts"
import type { Task } from "../task/task.ts"
import type { LiveAgent } from "./live-agent.ts"

type Opening = Effect.Effect<LiveAgent, WakelineError>

/** The agents of one runtime, by id. An id is opened once at a time, however many ask for it. */
export class Directory {
  /** Those that have begun to open and have not finished closing. */
  readonly residents = new Map<string, LiveAgent>()
  private readonly opening = new Map<string, Opening>()

  get roots(): ReadonlyArray<LiveAgent> {
    return [...this.residents.values()].filter(({ parent }) => parent === undefined)
  }

  /** `open` runs as a task of `owner`, so it goes on if the caller is interrupted. It adds its agent to `residents`. */
  obtain(id: string, owner: Task, open: Opening): Opening {
    return Effect.suspend(() => {
      const pending = this.opening.get(id)
      if (pending) return pending

      const resident = this.residents.get(id)
      if (resident?.isClosed) return Effect.zipRight(resident.task.ended, this.obtain(id, owner, open))
      if (resident) return Effect.succeed(resident)

      if (owner.isStopped) return new AgentClosed({ session: id })

      // The host's code may ask for this id again before `attempt` has returned.
      let outcome: Opening | undefined
      const later: Opening = Effect.suspend((): Opening => outcome ?? Effect.zipRight(Effect.yieldNow(), later))
      this.opening.set(id, later)
      const body = (): Opening =>
        Effect.ensuring(
          open,
          Effect.sync(() => this.opening.delete(id)),
        )
      outcome = owner.attempt(
        { kind: "service", name: `Opening "${id}"` },
        body,
        () => new AgentClosed({ session: id }),
      ).outcome
      return outcome
    })
  }

  /** Whether the session is open here, or about to be. */
  has(id: string): boolean {
    return this.opening.has(id) || this.residents.get(id)?.isClosed === false
  }
}
