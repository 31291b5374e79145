import type { ClientOptions } from "@anthropic-ai/sdk"
import { InvalidInput } from "../../errors.ts"
import type { JsonObject } from "../../log/content.ts"
import { EFFORTS } from "./tuning.ts"

/** How to reach a Claude model, and what to ask of it. */
export interface AnthropicOptions {
  /** The default is `ANTHROPIC_API_KEY`, else `ANTHROPIC_AUTH_TOKEN`. */
  readonly apiKey?: string | undefined
  /** Without `/v1`. The default is `ANTHROPIC_BASE_URL`, else Anthropic's API. */
  readonly baseURL?: string | undefined
  /** The default is `claude-opus-5-6`. */
  readonly model?: string | undefined
  /** In tokens. The default is what the models endpoint says. */
  readonly contextWindow?: number | undefined
  /** The most tokens in one reply, thinking included. The default is the model's own limit, if known, else 32,000. */
  readonly maxTokens?: number | undefined
  /** How hard the model thinks. The default is the model's own. */
  readonly effort?: "low" | "medium" | "high" | "xhigh" | "max" | undefined
  /** How long a reply may make no progress before it is given up and retried. The default is five minutes. */
  readonly stallTimeoutMs?: number | undefined
  /** Sent with every request, and never logged. */
  readonly headers?: Readonly<Record<string, string>> | undefined
}

/** Options that have been checked, with the environment's defaults filled in. */
export interface Settings {
  readonly id: string
  readonly client: ClientOptions & { readonly apiKey: string }
  readonly logged: JsonObject
  readonly stallTimeoutMs: number | undefined
}

const DEFAULT_MODEL = "claude-opus-5-6"

/** A timer set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1

const refuse = (message: string): never => {
  throw new InvalidInput({ message })
}

const keyOf = ({ apiKey }: AnthropicOptions, env: NodeJS.ProcessEnv): string => {
  const key = (apiKey ?? (env.ANTHROPIC_API_KEY?.trim() || env.ANTHROPIC_AUTH_TOKEN))?.trim()
  if (!key) return refuse("There is no Anthropic API key. Set ANTHROPIC_API_KEY, or pass apiKey.")
  if (/[^ -~]/.test(key))
    refuse("The Anthropic API key holds a character that no key has. Copy ANTHROPIC_API_KEY again.")
  return key
}

// The URL is not quoted, as it may hold a password.
const checkUrl = (text: string): void => {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return
  refuse("The base URL must start with http:// or https:// and hold no password. Check baseURL or ANTHROPIC_BASE_URL.")
}

const checkHeader = (name: string, value: string): void => {
  try {
    new Headers([[name, value]])
  } catch {
    refuse(`The header ${JSON.stringify(name)} has a character that HTTP does not allow in its name or value.`)
  }
}

const checkCount = (name: string, value: number | undefined): void => {
  if (value === undefined || (Number.isSafeInteger(value) && value > 0)) return
  refuse(`${name} must be a whole number of tokens above 0, not ${value}.`)
}

/** The SDK adds the environment's headers, which may hold secrets meant for the environment's server. Null stops it. */
const withoutCustomHeaders = (env: NodeJS.ProcessEnv): Record<string, null> => {
  const names = env.ANTHROPIC_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? []
  return Object.fromEntries(names.map((name) => [name.trim(), null]))
}

/** Throws `InvalidInput`, so that a mistake shows where it was made and not in the middle of a turn. */
export const settingsOf = (options: AnthropicOptions, env: NodeJS.ProcessEnv): Settings => {
  const { contextWindow, maxTokens, effort, stallTimeoutMs, headers = {} } = options
  const usualURL = env.ANTHROPIC_BASE_URL?.trim() || "https://api.anthropic.com"
  const baseURL = options.baseURL?.trim() || usualURL

  checkUrl(baseURL)
  checkCount("contextWindow", contextWindow)
  checkCount("maxTokens", maxTokens)
  for (const [name, value] of Object.entries(headers)) checkHeader(name, value)
  if (effort !== undefined && !EFFORTS.includes(effort)) refuse(`effort must be one of ${EFFORTS.join(", ")}.`)
  if (stallTimeoutMs !== undefined && !(stallTimeoutMs > 0)) refuse("stallTimeoutMs must be a number above 0.")

  return {
    id: options.model?.trim() || DEFAULT_MODEL,
    logged: { ...(contextWindow && { contextWindow }), ...(maxTokens && { maxTokens }), ...(effort && { effort }) },
    stallTimeoutMs: stallTimeoutMs && Math.min(stallTimeoutMs, MAX_TIMER_MS),
    client: {
      apiKey: keyOf(options, env),
      baseURL,
      defaultHeaders: { ...(baseURL !== usualURL && withoutCustomHeaders(env)), ...headers },
      // The runtime retries, watches for stalls and reports failures, so the SDK does none of these.
      maxRetries: 0,
      streamIdleTimeout: null,
      ...(!env.ANTHROPIC_LOG && { logLevel: "off" }),
    },
  }
}
