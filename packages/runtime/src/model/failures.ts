// The ways in which an attempt fails, whoever the provider is.
import { messageOf } from "../errors.ts"
import type { FailureKind } from "../log/records.ts"
import { mayPass, quote, retryAfterMs } from "./http.ts"
import { ModelError } from "./model.ts"

/** What a provider answered in place of a reply. */
export interface Refusal {
  /** For an error inside a stream, the status that it would have had. */
  readonly status: number
  readonly headers: Headers | undefined
  readonly code: string
  readonly words: string
  /** Who said what, fit for the log. */
  readonly message: string
  /** The window that it names, in case it is an overflow. */
  readonly window: number | undefined
}

/** How to read one provider's refusals. Most have no code, so their wording has to do. */
export interface Wording {
  readonly spendCap: RegExp
  /** Tried in order, on the code and words of a refusal with one of these statuses. */
  readonly cures: ReadonlyArray<readonly [FailureKind, ReadonlyArray<number>, RegExp]>
  /** What a person can do, by status. That of 402 serves any spend cap. */
  readonly remedies: Readonly<Record<number, string>>
}

/** The statuses of a request that is at fault. */
export const INVALID: ReadonlyArray<number> = [400, 422]

/** A stream that did not give a reply, and may next time. */
export const broken = (message: string): ModelError => new ModelError({ kind: "transient", message })

export const cutShort = (started: boolean): ModelError =>
  broken(
    started
      ? "The stream ended before the reply was whole."
      : "The response held no reply. If this goes on, check the base URL.",
  )

export const unknownStop = (reason: string): ModelError =>
  new ModelError({
    kind: "rejected",
    message: `The model stopped for a reason that wakeline does not know: "${reason}". Try a newer wakeline.`,
  })

/** Whatever was thrown that is not a provider's answer. The message never holds `key`. */
export const unanswered = (error: unknown, key: string): ModelError =>
  error instanceof ModelError ? error : broken(`The request failed: ${quote(messageOf(error), key)}`)

/** Names the cure for a refusal. */
export const refused = ({ status, headers, code, words, message, window }: Refusal, wording: Wording): ModelError => {
  const said = `${code} ${words}`
  const rejected = (remedy: string | undefined): ModelError =>
    new ModelError({ kind: "rejected", message: remedy ? `${message} ${remedy}` : message })

  // A rate limit that speaks of usage still says when to come back. A cap does not, or has a code.
  const wait = retryAfterMs(headers)
  const capped = status === 402 || (status < 500 && wording.spendCap.test(wait === undefined ? said : code))
  if (capped) return rejected(wording.remedies[402])

  const [cure] = wording.cures.find(([, statuses, pattern]) => statuses.includes(status) && pattern.test(said)) ?? []
  if (cure) return new ModelError({ kind: cure, message, window: cure === "overflow" ? window : undefined })
  if (status === 413) return new ModelError({ kind: "size", message })
  if (mayPass(status, headers)) return new ModelError({ kind: "transient", message, retryAfterMs: wait })
  return rejected(wording.remedies[status])
}
