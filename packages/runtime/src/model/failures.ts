// The ways in which an attempt fails, whoever the provider is.
import { messageOf } from "../errors.ts"
import { isRetryable, quote, retryAfterMs, type Secrets } from "./http.ts"
import { ModelError, type ModelRequest, type Reply } from "./model.ts"
import { ADVICE, BAD_SAMPLE, RESERVED, WINDOW, type Wording } from "./quirks/wording.ts"
import { estimate, tokensIn } from "./tokens.ts"

/** What a provider answered in place of a reply. */
export interface Refusal {
  /** For an error inside a stream, the status that it would have had. */
  readonly status: number
  readonly headers: Headers | undefined
  readonly code: string
  readonly words: string
  /** Who said what, fit for the log. */
  readonly message: string
  /** The whole error, as JSON. */
  readonly details: string
}

/** About how many tokens a request has, for when no server has counted them. */
export const promptTokens = ({ system, tools, messages }: ModelRequest): number =>
  estimate(JSON.stringify([system, tools])) + messages.reduce((sum, entry) => sum + tokensIn(entry.content), 0)

/** The same failure, with the tokens that its attempt used. */
export const withUsage = (error: ModelError, usage: Reply["usage"] | undefined): ModelError =>
  usage ? new ModelError({ ...error, message: error.message, cause: error.cause, usage }) : error

/** What a host's own model threw. Only a `ModelError` can ask for a retry or a repair. */
export const toModelError = (cause: unknown): ModelError =>
  cause instanceof ModelError ? cause : new ModelError({ kind: "rejected", message: messageOf(cause), cause })

/** A stream that did not give a reply, and may next time. */
export const broken = (message: string): ModelError => new ModelError({ kind: "transient", message })

/** A piece of streamed text. Anything else is a `TypeError`, like every other misshapen event. */
export const textPiece = (value: unknown): string => {
  if (typeof value === "string") return value
  throw new TypeError("Expected text.")
}

/** A stream that ended early. `started` says whether any of the reply came. */
export const cutShort = (started: boolean): ModelError =>
  broken(
    started
      ? "The stream ended before the reply was whole."
      : "The response held no reply. If this goes on, check the base URL.",
  )

/** A stop reason that no table lists. It is not retried. */
export const unknownStop = (reason: string): ModelError =>
  new ModelError({
    kind: "rejected",
    message: `The model stopped for a reason that wakeline does not know: "${reason}". Try a newer wakeline.`,
  })

/** Whatever was thrown that is not a provider's answer. The message holds none of the `secrets`. */
export const unanswered = (error: unknown, secrets: Secrets): ModelError =>
  error instanceof ModelError ? error : broken(`The request failed: ${quote(messageOf(error), secrets)}`)

const numberIn = (text: string, patterns: ReadonlyArray<RegExp>): number =>
  Number(
    patterns
      .map((pattern) => pattern.exec(text)?.[1])
      .find(Boolean)
      ?.replaceAll(",", "") ?? 0,
  )

/** Where the limit covers the output too, a prompt has only the room that the output leaves. */
const windowIn = (said: string): number | undefined => {
  const window = numberIn(said, WINDOW) - numberIn(said, RESERVED)
  return window > 0 ? window : undefined
}

/** The model ran, but the server counts nothing. It quotes what it could not parse, which stands for the output. */
const badSample = (message: string, details: string, request: ModelRequest): ModelError =>
  withUsage(broken(message), {
    inputTokens: promptTokens(request),
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    outputTokens: estimate(details),
  })

/** Classifies a refusal, which decides whether the runtime retries, compacts, repairs or gives up. */
export const refused = (refusal: Refusal, wording: Wording, request: ModelRequest): ModelError => {
  const { status, headers, code, words, details } = refusal
  const said = `${code} ${words}`
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(said)) ?? []
  const message = advice ? `${refusal.message} ${advice}` : refusal.message
  // First, because its words are the model's, and may look like any other refusal.
  if (BAD_SAMPLE.test(said)) return badSample(message, details, request)

  const rejected = (remedy: string | undefined): ModelError =>
    new ModelError({ kind: "rejected", message: remedy ? `${message} ${remedy}` : message })

  // A rate limit that speaks of usage still says when to come back. A cap does not, or has a code.
  const wait = retryAfterMs(headers)
  const capped = status === 402 || (status < 500 && wording.spendCap.test(wait === undefined ? said : code))
  if (capped) return rejected(wording.remedies[402])

  const [cure] = wording.cures.find(([, statuses, pattern]) => statuses.includes(status) && pattern.test(said)) ?? []
  if (cure === "overflow") return new ModelError({ kind: cure, message, window: windowIn(`${words} ${details}`) })
  if (cure) return new ModelError({ kind: cure, message })
  if (status === 413) return new ModelError({ kind: "size", message })
  if (isRetryable(status, headers)) return new ModelError({ kind: "transient", message, retryAfterMs: wait })
  return rejected(wording.remedies[status])
}
