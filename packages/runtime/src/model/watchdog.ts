import * as Effect from "effect/Effect"
import { ModelError } from "./model.ts"
import { MAX_TIMER_MS } from "./options.ts"

/** Generous, because a model may send nothing but pings while it thinks. */
const DEFAULT_STALL_TIMEOUT_MS = 300_000

/** How long Node's `fetch` waits for headers, and between two parts of a body. */
const FETCH_TIMEOUT_MS = 300_000

/** Options for `fetch` that leave a longer wait to the watchdog. The process's dispatcher, such as a proxy, is kept. */
export const patientFetch = async (
  stallTimeoutMs: number = DEFAULT_STALL_TIMEOUT_MS,
): Promise<{ readonly fetchOptions?: object }> => {
  if (stallTimeoutMs <= FETCH_TIMEOUT_MS) return {}

  const { default: undici } = await import("undici")
  const dispatcher = undici
    .getGlobalDispatcher()
    .compose((dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler))
  return { fetchOptions: { dispatcher } }
}

interface Watch<A> {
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
export const watched = <A>(watch: Watch<A>): Effect.Effect<A, ModelError> =>
  Effect.async((resume) => {
    const { run, classify, stallTimeoutMs = DEFAULT_STALL_TIMEOUT_MS } = watch
    const controller = new AbortController()
    const timer = setTimeout(() => controller.abort(), Math.min(stallTimeoutMs, MAX_TIMER_MS))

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
