// From what the SDK throws to what the runtime can do about it.
import type { APIError } from "@anthropic-ai/sdk"
import { messageOf } from "../../errors.ts"
import type { FailureKind } from "../../log/records.ts"
import { mayPass, quote, retryAfterMs } from "../http.ts"
import { ModelError } from "../model.ts"

/** An error inside a stream has a type but no status of its own. Any type not named here may pass. */
const STATUS_OF_TYPE: ReadonlyMap<string | null, number> = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
])

const RAISE_LIMIT = "Add credit or raise the spend limit in the Claude Console, then send again."

const REMEDIES: Readonly<Record<number, string>> = {
  401: "Check ANTHROPIC_API_KEY, or the apiKey option.",
  403: "Check that this key may use this model.",
  404: "Check the model's id, and that the base URL does not end in /v1.",
}

const SPEND_CAP = /spend[_ ]limit|usage limits?\b|credit balance/i

/** Tried in order, on an error's code and message. Most refusals have no code, so their wording has to do. */
const CURES: ReadonlyArray<readonly [FailureKind, RegExp]> = [
  ["overflow", /(prompt|input) is too long|exceeds? (the )?context (limit|window)|maximum context length/i],
  ["size", /request_body_too_large|request_json_values_limit|too many (total text bytes|messages)/i],
  ["thinking", /invalid `?signature|thinking\.signature|thinking`? blocks?|be `?thinking|different conversation/i],
  ["image", /image_dimensions_too_large|media_processing_failed|\bimages?\b|too much media/i],
]

// By shape, so that this file does not load the SDK.
const isApiError = (error: unknown): error is APIError => error instanceof Error && "apiMessage" in error

const cureOf = (status: number, said: string): FailureKind | undefined => {
  if (status === 413) return "size"
  return status === 400 || status === 422 ? CURES.find(([, pattern]) => pattern.test(said))?.[0] : undefined
}

/** From "N tokens > M maximum", or from "N + OUTPUT > M", where a prompt has only the room that the output leaves. */
const windowIn = (said: string): number | undefined => {
  const [, output = "0", limit = "0"] = /(?:\+ (\d+) )?> (\d+)/.exec(said.replaceAll(",", "")) ?? []
  const window = Number(limit) - Number(output)
  return window > 0 ? window : undefined
}

/** Names the cure for a failed attempt. The message never holds `key`. */
export const classify = (error: unknown, key: string): ModelError => {
  if (error instanceof ModelError) return error
  if (!isApiError(error) || error.headers === undefined) {
    return new ModelError({ kind: "transient", message: `The request failed: ${quote(messageOf(error), key)}` })
  }

  const status = error.status ?? STATUS_OF_TYPE.get(error.type) ?? 500
  const words = String(error.apiMessage || error.message.replace(/^\d{3} /, ""))
  const said = `${error.errorCode ?? ""} ${words}`
  const message = `Anthropic answered ${error.status ?? "with an error"}: ${quote(words, key)}`

  // A rate limit that speaks of usage still says when to come back. A cap does not, or has a code.
  const wait = retryAfterMs(error.headers)
  const capped = status === 402 || (status < 500 && SPEND_CAP.test(wait === undefined ? said : (error.errorCode ?? "")))
  if (capped) return new ModelError({ kind: "rejected", message: `${message} ${RAISE_LIMIT}` })

  const cure = cureOf(status, said)
  if (cure) return new ModelError({ kind: cure, message, window: cure === "overflow" ? windowIn(words) : undefined })
  if (mayPass(status, error.headers)) return new ModelError({ kind: "transient", message, retryAfterMs: wait })

  const remedy = REMEDIES[status]
  return new ModelError({ kind: "rejected", message: remedy ? `${message} ${remedy}` : message })
}
