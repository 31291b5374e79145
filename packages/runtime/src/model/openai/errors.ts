// From what the SDK throws to what the runtime can do about it.
import type { APIError } from "openai"
import { refused, unanswered } from "../failures.ts"
import { fieldOf, quote, type Secrets } from "../http.ts"
import type { ModelError, ModelRequest } from "../model.ts"
import { OPENAI_WORDING } from "../quirks/wording.ts"

/** The Responses API tells of a failure in an event, which the SDK passes on like any other. */
export class StreamedError extends Error {
  constructor(readonly error: { readonly code: string | null; readonly message: string }) {
    super(error.message)
  }
}

/** The SDK reads an error only from under `error`. vLLM and Mistral have theirs at the top, and Gemini in a list. */
export const enveloped = (body: object): object => {
  const [first] = [body].flat()
  return { error: fieldOf(first, "error") || first }
}

// By shape, so that this file does not load the SDK. Without headers, it is a failed connection.
const isAnswer = (error: unknown): error is APIError =>
  error instanceof Error && "requestID" in error && "headers" in error && error.headers !== undefined

/** OpenRouter's own message says only that the provider failed. */
const withCause = (words: string, details: unknown): string => {
  const raw = fieldOf(fieldOf(details, "metadata"), "raw")
  return raw ? `${words}: ${typeof raw === "string" ? raw : JSON.stringify(raw)}` : words
}

/** An error inside a stream has no status of its own, though some servers give one as its code. */
const statusOf = (code: string): number =>
  Number(/\b[45]\d\d\b/.exec(code)?.[0] ?? (/invalid|image|context|policy|quota|spend|balance/.test(code) ? 400 : 500))

/** Classifies a failed attempt. The message holds none of the `secrets`. */
export const classify = (error: unknown, request: ModelRequest, { host }: URL, secrets: Secrets): ModelError => {
  if (!isAnswer(error) && !(error instanceof StreamedError)) return unanswered(error, secrets)

  const { status, headers } = isAnswer(error) ? error : {}
  const details: unknown = error.error
  const code = [fieldOf(details, "type"), fieldOf(details, "code")].join(" ")
  const words = withCause(typeof details === "string" ? details : error.message.replace(/^\d{3} /, ""), details)

  const refusal = {
    status: status ?? statusOf(code),
    headers,
    code,
    words,
    message: `${host} answered ${status ?? "with an error"}: ${quote(words, secrets)}`,
    details: JSON.stringify(details ?? words),
  }
  return refused(refusal, OPENAI_WORDING, request)
}
