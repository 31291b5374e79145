// From what the SDK throws to what the runtime can do about it.
import * as Predicate from "effect/Predicate"
import type { APIError } from "openai"
import { INVALID, refused, unanswered, type Wording } from "../failures.ts"
import { quote } from "../http.ts"
import type { ModelError } from "../model.ts"

/** The Responses API tells of a failure in an event, which the SDK passes on like any other. */
export class StreamedError extends Error {
  constructor(readonly error: { readonly code: string | null; readonly message: string }) {
    super(error.message)
  }
}

/** llama.cpp and Ollama answer some faults of a request with 500. */
const INVALID_OR_500 = [...INVALID, 500]

const WORDING: Wording = {
  spendCap: /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|(spend|usage)[_ ]limit/i,
  cures: [
    ["overflow", INVALID_OR_500, /context_length_exceeded|exceed_context_size|maximum (context|model) length/i],
    ["overflow", INVALID, /exceeds? the (available )?(context|configured limit)|(prompt|input) is too long/i],
    ["size", INVALID, /string_above_max_length|too many images|at most [1-9]\d* image/i],
    ["thinking", [...INVALID, 404], /encrypted[_ ]content|\brs_\w+|'reasoning' item/i],
    ["thinking", INVALID, /^(?!.*(passed back|missing)).*reasoning_content/is],
    ["image", INVALID, /(\b|_)images?(\b|_)|multi-?modal/i],
    ["image", [404, 500], /image input/i],
  ],
  remedies: {
    401: "Check OPENAI_API_KEY, or the apiKey option.",
    402: "Add credit or raise the spend limit with the provider, then send again.",
    403: "Check that this key may use this model.",
    404: "Check the model's id, that the base URL ends in /v1, and that the server has this API.",
  },
}

/** What a person can do about a refusal that has these words. */
const ADVICE: ReadonlyArray<readonly [RegExp, string]> = [
  [/function tools with reasoning_effort|supported in v1\/responses/i, ' Set api to "responses" for this model.'],
  // llama.cpp says "input" of what the model wrote, which reads as if the request were at fault.
  [
    /^Failed to parse input at pos \d+/,
    " The server could not parse the model's reply. Use a model that is trained for tools, with its own chat template.",
  ],
]

/** The SDK reads an error only from under `error`, and would drop what vLLM, Mistral and others say at the top. */
export const enveloped = (body: object): object =>
  Predicate.hasProperty(body, "error") && body.error ? body : { error: body }

// By shape, so that this file does not load the SDK. Without headers, it is a failed connection.
const isAnswer = (error: unknown): error is APIError =>
  error instanceof Error && "requestID" in error && "headers" in error && error.headers !== undefined

const numberAfter = (pattern: RegExp, text: string): number =>
  Number(pattern.exec(text)?.slice(1).find(Boolean)?.replaceAll(",", "") ?? 0)

/** Where the limit covers the output too, a prompt has only the room that the output leaves. */
const windowIn = (said: string): number | undefined => {
  const limit = numberAfter(/(?:maximum \w+ length (?:is|of)|configured limit of|"n_ctx":) ?(\d[\d,]*)/, said)
  const output = numberAfter(/(\d+) (?:in the completion|in the output|output tokens)|is too large: (\d+)/, said)
  return limit > output ? limit - output : undefined
}

/** An error inside a stream has no status of its own, though some servers give one as its code. */
const statusOf = (code: string): number =>
  Number(/\b[45]\d\d\b/.exec(code)?.[0] ?? (/invalid|image|context|policy|quota|spend|balance/.test(code) ? 400 : 500))

/** Names the cure for a failed attempt. The message never holds `key`. */
export const classify = (error: unknown, { host }: URL, key: string): ModelError => {
  if (!isAnswer(error) && !(error instanceof StreamedError)) return unanswered(error, key)

  const { status, headers } = isAnswer(error) ? error : {}
  const details: unknown = error.error
  const code = ["type", "code"].map((name) => (Predicate.hasProperty(details, name) ? details[name] : "")).join(" ")
  const words = typeof details === "string" ? details : error.message.replace(/^\d{3} /, "")
  const advice = ADVICE.find(([pattern]) => pattern.test(words))?.[1] ?? ""

  const refusal = {
    status: status ?? statusOf(code),
    headers,
    code,
    words,
    message: `${host} answered ${status ?? "with an error"}: ${quote(words, key)}${advice}`,
    window: windowIn(`${words} ${JSON.stringify(details)}`),
  }
  return refused(refusal, WORDING)
}
