// From what the SDK throws to what the runtime can do about it.
import type { APIError } from "@anthropic-ai/sdk"
import { refused, unanswered } from "../failures.ts"
import { quote, type Secrets } from "../http.ts"
import type { ModelError, ModelRequest } from "../model.ts"
import { ANTHROPIC_WORDING } from "../quirks/wording.ts"

/** An error inside a stream has a type but no status of its own. Any type not named here is retried. */
const STATUS_OF_TYPE: ReadonlyMap<string | null, number> = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
])

// By shape, so that this file does not load the SDK, and a host's client may come from another version of it.
const isApiError = (error: unknown): error is APIError => error instanceof Error && "requestID" in error

/** Classifies a failed attempt. The message holds none of the `secrets`. */
export const classify = (error: unknown, request: ModelRequest, secrets: Secrets): ModelError => {
  if (!isApiError(error) || error.headers === undefined) return unanswered(error, secrets)

  const words = String(error.apiMessage || error.message.replace(/^\d{3} /, ""))
  const refusal = {
    status: error.status ?? STATUS_OF_TYPE.get(error.type) ?? 500,
    headers: error.headers,
    code: error.errorCode ?? error.type ?? "",
    words,
    message: `Anthropic answered ${error.status ?? "with an error"}: ${quote(words, secrets)}`,
    details: JSON.stringify(error.error ?? words),
  }
  return refused(refusal, ANTHROPIC_WORDING, request)
}
