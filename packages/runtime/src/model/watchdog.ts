import * as Effect from "effect/Effect"
import { ModelError } from "./model.ts"

/** Generous, because a model may send nothing but pings while it thinks or writes a long file. */
const DEFAULT_STALL_TIMEOUT_MS = 300_000

interface Attempt<A> {
  /** Reads a stream, calls `progress` for each event but a ping, and stops when `signal` says so. */
  readonly run: (signal: AbortSignal, progress: () => void) => Promise<A>
  readonly classify: (error: unknown) => ModelError
  readonly stallTimeoutMs: number | undefined
}

const stalled = (ms: number): ModelError =>
  new ModelError({
    kind: "transient",
    message: `The reply stalled: nothing came for ${ms / 1000} s. If the model needs longer, raise the stall time-out.`,
  })

/** One streamed request as one Effect. It is aborted on interruption, and when it has stopped making progress. */
export const watched = <A>(attempt: Attempt<A>): Effect.Effect<A, ModelError> =>
  Effect.async((resume) => {
    const { run, classify, stallTimeoutMs = DEFAULT_STALL_TIMEOUT_MS } = attempt
    const controller = new AbortController()
    const timer = setTimeout(() => controller.abort(), stallTimeoutMs)

    const settle = (outcome: Effect.Effect<A, ModelError>): void => {
      clearTimeout(timer)
      resume(outcome)
    }
    run(controller.signal, () => timer.refresh()).then(
      (value) => settle(Effect.succeed(value)),
      (error) => settle(Effect.failSync(() => (controller.signal.aborted ? stalled(stallTimeoutMs) : classify(error)))),
    )

    return Effect.sync(() => {
      clearTimeout(timer)
      controller.abort()
    })
  })
