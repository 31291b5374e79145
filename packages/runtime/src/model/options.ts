// The options that every provider's model takes. A mistake throws `InvalidInput` where it was made, not in a turn.
import * as Predicate from "effect/Predicate"
import { InvalidInput } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import { toJsonObject } from "../log/json.ts"
import type { ModelSpec } from "../log/records.ts"

/** What can be chosen of any provider's model. */
export interface CommonOptions {
  /** In tokens. The default is what the server says. */
  readonly contextWindow?: number | undefined
  /** The most tokens in one reply, thinking included. */
  readonly maxTokens?: number | undefined
  /** How long a reply may make no progress before it is given up and retried. The default is five minutes. */
  readonly stallTimeoutMs?: number | undefined
  /** Sent with every request, and never logged. */
  readonly headers?: Readonly<Record<string, string>> | undefined
  /** Further fields of each request, such as `temperature`. They replace ours, and null leaves one out. It is logged. */
  readonly body?: JsonObject | undefined
  /** Makes each HTTP request. The default is the global `fetch`. */
  readonly fetch?: typeof fetch | undefined
}

/** A timer set for longer fires at once. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1

export const refuse = (message: string): never => {
  throw new InvalidInput({ message })
}

/** `fetch` quotes a header that it refuses, which would put the key in the log. */
export const checkKey = (key: string, variable: string): void => {
  if (/[^ -~]/.test(key)) refuse(`The API key holds a character that no key has. Copy ${variable} again.`)
}

/** The URL is not quoted, as it may hold a password. */
export const checkUrl = (text: string, variable: string): void => {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return
  refuse(`The base URL must start with http:// or https:// and hold no password. Check baseURL or ${variable}.`)
}

export const checkChoice = (name: string, value: string | undefined, choices: ReadonlyArray<string>): void => {
  if (value !== undefined && !choices.includes(value)) refuse(`${name} must be one of ${choices.join(", ")}.`)
}

const checkHeader = (name: string, value: string): void => {
  try {
    new Headers([[name, value]])
  } catch {
    refuse(`The header ${JSON.stringify(name)} has a character that HTTP does not allow in its name or value.`)
  }
}

export const isTokenCount = (value: unknown): value is number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0

const checkCount = (name: string, value: number | undefined): void => {
  if (value !== undefined && !isTokenCount(value)) {
    refuse(`${name} must be a whole number of tokens above 0, not ${value}.`)
  }
}

/** What the log says of a request, and the stream that the reply is read from. */
const OWN_FIELDS = ["model", "system", "instructions", "tools", "messages", "input", "stream"]

const checkedBody = (given: JsonObject): JsonObject => {
  const body = toJsonObject(given, "the body option")
  const taken = OWN_FIELDS.find((field) => field in body)
  return taken ? refuse(`body cannot set "${taken}", which wakeline writes itself. Leave it out.`) : body
}

/** Checks the common options and an effort, and gives those that shape a request. They are logged. */
export const loggedOptions = (
  options: CommonOptions & { effort?: string | undefined },
  efforts: ReadonlyArray<string>,
): JsonObject => {
  const { contextWindow, maxTokens, effort, stallTimeoutMs, headers = {}, body = {}, fetch } = options
  checkCount("contextWindow", contextWindow)
  checkCount("maxTokens", maxTokens)
  checkChoice("effort", effort, efforts)
  for (const [name, value] of Object.entries(headers)) checkHeader(name, value)
  if (stallTimeoutMs !== undefined && !(stallTimeoutMs > 0)) refuse("stallTimeoutMs must be a number above 0.")
  if (fetch !== undefined && typeof fetch !== "function") refuse("fetch must be a function, like the global fetch.")

  const fields = checkedBody(body)
  return {
    ...(contextWindow && { contextWindow }),
    ...(maxTokens && { maxTokens }),
    ...(effort && { effort }),
    ...(Object.keys(fields).length > 0 && { body: fields }),
  }
}

/** Whether the `body` option leaves out a field. It can name these two, though they stand deeper than the top. */
export const leavesOut = ({ options }: ModelSpec, field: "cache_control" | "eager_input_streaming"): boolean =>
  Predicate.isRecord(options.body) && options.body[field] === null

/** A request's body with the fields of the `body` option. */
export const withFields = <Body extends object>({ options: { body } }: ModelSpec, ours: Body): Body => {
  if (!Predicate.isRecord(body)) return ours
  // Sorted, since a change of order alone is not logged.
  const fields = Object.keys(body)
    .sort()
    .map((name) => [name, body[name] ?? undefined])
  return { ...ours, ...Object.fromEntries(fields) }
}

/** An SDK appends a path to its base URL, so a query, such as Azure's `api-version`, must be given apart. */
export const endpoint = (text: string): { readonly baseURL: string; readonly defaultQuery: Record<string, string> } => {
  const { origin, pathname, searchParams } = new URL(text)
  return { baseURL: origin + pathname, defaultQuery: Object.fromEntries(searchParams) }
}

/** An SDK adds the environment's headers, which may hold secrets meant for the environment's server. Null stops it. */
export const withoutHeaders = (lines: string | undefined): Record<string, null> => {
  const names = lines?.match(/^[^:\n]+(?=:)/gm) ?? []
  return Object.fromEntries(names.map((name) => [name.trim(), null]))
}
