// Asking a server what a model can do. An answer is cached, and a temporary failure is not.
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../log/content.ts"
import { isRetryable } from "./http.ts"

const TIMEOUT_MS = 5000
/** Each look-up delays a turn, so a server that has failed this often is taken to have no answer. */
const MAX_FAILURES = 5

/** Whether a failed look-up means that the server has nothing to say, as a 404 does. */
export const isFinal = (error: unknown): boolean =>
  Predicate.hasProperty(error, "status") && typeof error.status === "number"
    ? error.status !== 401 && (error.status === 501 || !isRetryable(error.status, undefined))
    : error instanceof TypeError || error instanceof SyntaxError

/** The server's answer over what is `assumed`. After a failure it is marked `provisional`, and asked for again. */
export const discovery = (
  lookUp: (signal: AbortSignal) => Promise<JsonObject>,
  assumed: JsonObject,
): Effect.Effect<JsonObject> => {
  let answer: Promise<JsonObject> | undefined
  let failures = 0

  const afterFailure = (error: unknown): JsonObject => {
    if (isFinal(error) || ++failures >= MAX_FAILURES) return assumed
    answer = undefined
    return { ...assumed, provisional: true }
  }

  return Effect.promise(() => {
    answer ??= lookUp(AbortSignal.timeout(TIMEOUT_MS)).then((told) => ({ ...assumed, ...told }), afterFailure)
    return answer
  })
}
