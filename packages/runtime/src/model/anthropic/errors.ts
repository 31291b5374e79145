// From what the SDK throws to what the runtime can do about it.
import type { APIError } from "@anthropic-ai/sdk"
import { INVALID, refused, unanswered, type Wording } from "../failures.ts"
import { quote } from "../http.ts"
import type { ModelError } from "../model.ts"

/** An error inside a stream has a type but no status of its own. Any type not named here may pass. */
const STATUS_OF_TYPE: ReadonlyMap<string | null, number> = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
])

const WORDING: Wording = {
  spendCap: /spend[_ ]limit|usage limits?\b|credit balance/i,
  cures: [
    ["overflow", INVALID, /(prompt|input) is too long|exceeds? (the )?context (limit|window)|maximum context length/i],
    ["size", INVALID, /request_body_too_large|request_json_values_limit|too many (total text bytes|messages)/i],
    ["size", INVALID, /too many images|many-image|too much media/i],
    ["thinking", INVALID, /invalid `?signature|thinking\.signature|thinking`? blocks?|be `?thinking/i],
    ["thinking", INVALID, /different conversation/i],
    ["image", INVALID, /image_dimensions_too_large|media_processing_failed|\bimages?\b/i],
  ],
  remedies: {
    401: "Check ANTHROPIC_API_KEY, or the apiKey option.",
    402: "Add credit or raise the spend limit in the Claude Console, then send again.",
    403: "Check that this key may use this model.",
    404: "Check the model's id, and that the base URL does not end in /v1.",
  },
}

// By shape, so that this file does not load the SDK.
const isApiError = (error: unknown): error is APIError => error instanceof Error && "apiMessage" in error

/** From "N tokens > M maximum", or from "N + OUTPUT > M", where a prompt has only the room that the output leaves. */
const windowIn = (said: string): number | undefined => {
  const [, output = "0", limit = "0"] = /(?:\+ (\d+) )?> (\d+)/.exec(said.replaceAll(",", "")) ?? []
  const window = Number(limit) - Number(output)
  return window > 0 ? window : undefined
}

/** Names the cure for a failed attempt. The message never holds `key`. */
export const classify = (error: unknown, key: string): ModelError => {
  if (!isApiError(error) || error.headers === undefined) return unanswered(error, key)

  const words = String(error.apiMessage || error.message.replace(/^\d{3} /, ""))
  const refusal = {
    status: error.status ?? STATUS_OF_TYPE.get(error.type) ?? 500,
    headers: error.headers,
    code: error.errorCode ?? "",
    words,
    message: `Anthropic answered ${error.status ?? "with an error"}: ${quote(words, key)}`,
    window: windowIn(words),
  }
  return refused(refusal, WORDING)
}
