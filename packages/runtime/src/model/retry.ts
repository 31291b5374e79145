import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { ModelError } from "./model.ts"

const FIRST_WAIT_MS = 500
const LONGEST_OWN_WAIT_MS = 60_000
/** If a provider asks for a longer wait than this, the request fails at once. */
const LONGEST_WAIT_MS = 60 * 60 * 1000

export interface Retry {
  readonly attempt: number
  readonly error: ModelError
  readonly waitMs: number
}

/** What governs the retries of one request. */
export interface Retries {
  readonly max: number
  /** Whether another attempt may be paid for after this one. */
  readonly isAffordable: (error: ModelError) => boolean
  /** Runs before each wait. */
  readonly announce: (retry: Retry) => Effect.Effect<void>
}

/** The one retry loop. The schedule is costly to build, so a success builds none. */
export const withRetries = <A>(attempt: Effect.Effect<A, ModelError>, retries: Retries): Effect.Effect<A, ModelError> =>
  Effect.catchAll(attempt, (first) => {
    const failures = [first]
    return Effect.retry(
      Effect.suspend(() => failures.pop() ?? attempt),
      schedule(retries),
    )
  })

/** Waits double, with jitter, unless the provider names one. */
const schedule = ({ max, isAffordable, announce }: Retries): Schedule.Schedule<unknown, ModelError> =>
  Schedule.identity<ModelError>().pipe(
    Schedule.whileInput<ModelError>(
      ({ kind, retryAfterMs = 0 }) => kind === "transient" && retryAfterMs <= LONGEST_WAIT_MS,
    ),
    Schedule.whileInput(isAffordable),
    Schedule.intersect(Schedule.recurs(max)),
    Schedule.addDelayEffect(([error, earlier]) => {
      const waitMs = Math.ceil(
        error.retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** earlier, LONGEST_OWN_WAIT_MS) * (1 - Math.random() / 4),
      )
      return Effect.as(announce({ attempt: earlier + 1, error, waitMs }), waitMs)
    }),
  )
