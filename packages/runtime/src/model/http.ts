// What a failed HTTP response means, whoever the provider is.
import * as Predicate from "effect/Predicate"

const MAX_QUOTE = 1000

/** A shorter key is a placeholder for a local server, and hiding it would only garble the message. */
const MIN_SECRET = 4

const asNumber = (header: string | null | undefined): number =>
  header && /^\d+(\.\d+)?$/.test(header) ? Number(header) : Number.NaN

/** The wait that a response asks for, from `retry-after-ms`, or from `retry-after` in seconds or as a date. */
export const retryAfterMs = (headers: Headers | undefined): number | undefined => {
  const after = headers?.get("retry-after") ?? ""
  const readings = [asNumber(headers?.get("retry-after-ms")), asNumber(after) * 1000, Date.parse(after) - Date.now()]
  const wait = readings.find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait))
}

/** Whether the same request may succeed later. The header `x-should-retry` overrides the status. */
export const isRetryable = (status: number, headers: Headers | undefined): boolean => {
  const advice = headers?.get("x-should-retry")
  return advice ? advice === "true" : status >= 500 || [408, 409, 429].includes(status)
}

/** Texts that must not reach the log. */
export type Secrets = ReadonlyArray<string>

/** The values, at any depth, whose names mark them as secret. A scheme such as `Bearer` is no part of one. */
export const secretsIn = (fields: unknown): Secrets =>
  Object.entries(Predicate.isObject(fields) ? fields : {}).flatMap(([name, value]) => {
    if (typeof value !== "string") return secretsIn(value)
    return /key|token|auth|secret|password|cookie/i.test(name) ? value.trim().replace(/^\w+ +/, "") : []
  })

/** A provider's words made fit for the log: one short sentence, without a key that a gateway may have echoed. */
export const quote = (text: string, secrets: Secrets): string => {
  const line = secrets
    .filter(({ length }) => length >= MIN_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text)
    .replace(/\s+/g, " ")
    .trim()
  const short = line.length > MAX_QUOTE ? `${line.slice(0, MAX_QUOTE)}…` : line
  return short.toWellFormed().replace(/(?<![.!?…])$/, ".")
}

/** A field of something that a server sent, which may have any shape. */
export const fieldOf = (value: unknown, name: string): unknown =>
  Predicate.hasProperty(value, name) ? value[name] : undefined
