import * as Effect from "effect/Effect"
import type { WakelineError } from "../errors.ts"
import { Outcome } from "../log/outcome.ts"
import type { Watch } from "../task/watch.ts"
import type { Fork } from "./fibers.ts"

interface Resident {
  readonly isClosed: boolean
  readonly life: string
  readonly watch: Watch
}

/** The agents of one runtime, by id. An id is opened once at a time, however many ask for it. */
export class Directory<A extends Resident> {
  /** Those that have begun to open and have not finished closing. */
  readonly residents = new Map<string, A>()
  private readonly opening = new Map<string, Outcome<A, WakelineError>>()

  constructor(private readonly fork: Fork) {}

  /** `open` runs to its end even if the caller is interrupted, and adds its agent to `residents`. */
  obtain(id: string, open: Effect.Effect<A, WakelineError>): Effect.Effect<A, WakelineError> {
    return Effect.suspend(() => {
      const pending = this.opening.get(id)
      if (pending) return pending.await

      const resident = this.residents.get(id)
      if (resident?.isClosed) {
        return Effect.zipRight(
          resident.watch.until(() => resident.life === "closed"),
          this.obtain(id, open),
        )
      }
      if (resident) return Effect.succeed(resident)

      const opened = new Outcome<A, WakelineError>()
      this.opening.set(id, opened)
      this.fork(
        Effect.map(Effect.exit(open), (exit) => {
          this.opening.delete(id)
          opened.settle(exit)
        }),
      )
      return opened.await
    })
  }

  isOpening(id: string): boolean {
    return this.opening.has(id)
  }

  /** Waits for the opens that are under way. */
  settled(): Effect.Effect<void> {
    return Effect.suspend(() =>
      Effect.forEach([...this.opening.values()], (open) => Effect.exit(open.await), { discard: true }),
    )
  }
}
