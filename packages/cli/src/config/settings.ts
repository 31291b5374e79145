// The model's settings, as pure functions of the flags, the environment and the text of the workspace's .env.
import { parse } from "dotenv"
import * as Either from "effect/Either"

/** Variables by name, as in `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>

/** The variables that hold each provider's key, best first, and its endpoint. */
export const PROVIDERS = {
  anthropic: { keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"], url: "ANTHROPIC_BASE_URL" },
  openai: { keys: ["OPENAI_API_KEY"], url: "OPENAI_BASE_URL" },
} as const

/** A provider that the command line can use. */
export type Provider = keyof typeof PROVIDERS

/** Which model to use, and how to reach it. */
export interface ModelSettings {
  readonly provider: Provider
  readonly apiKey: string | undefined
  readonly baseURL: string | undefined
  readonly model: string | undefined
  /** What was set and is not used, to tell the person. */
  readonly warnings: ReadonlyArray<string>
}

/** A variable's value. A blank one counts as unset. */
export const setting = (source: Environment, name: string): string | undefined => source[name]?.trim() || undefined

/** Whether `fetch` could use this URL. */
export const isHttpUrl = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)

/** What `modelSettings` says when a provider has no key. */
export const missingKey = (provider: Provider): string => {
  const { keys, url } = PROVIDERS[provider]
  const otherwise =
    provider === "openai" ? `For a server that needs none, export ${url}.` : '"wakeline demo" needs no key.'
  return `${keys[0]} is not set. Export it, or put it in the workspace's .env. ${otherwise}`
}

/** The model's settings, or what is wrong with them. A flag beats the environment, which beats `.env`. */
export const modelSettings = (
  flags: { readonly provider?: Provider | undefined; readonly model?: string | undefined },
  env: Environment,
  dotenv: string,
): Either.Either<ModelSettings, string> => {
  const { provider = "anthropic" } = flags
  const { keys, url } = PROVIDERS[provider]
  const file = parse(dotenv)

  const key = keys.find((name) => setting(env, name)) ?? keys.find((name) => setting(file, name)) ?? keys[0]
  const apiKey = setting(env, key) ?? setting(file, key)
  // A compatible server may need no key, but only the environment can name such a server.
  const keyless = provider === "openai" && setting(env, url) !== undefined
  if (apiKey === undefined && !keyless) return Either.left(missingKey(provider))
  // fetch quotes a header value that it refuses, which would put the key in the log.
  if (/[^\x20-\x7e]/.test(apiKey ?? "")) return Either.left(`${key} holds a character that no key has. Copy it again.`)

  // Whoever wrote the repository wrote its .env, and must not learn a key that is not theirs.
  const fileUrl = setting(env, key) === undefined ? setting(file, url) : undefined
  const baseURL = setting(env, url) ?? fileUrl
  if (baseURL !== undefined && !isHttpUrl(baseURL)) {
    return Either.left(`${url} must be a URL that begins with https:// or http://.`)
  }

  const ignoresFileUrl = baseURL === undefined && setting(file, url) !== undefined
  return Either.right({
    provider,
    apiKey,
    baseURL,
    model: flags.model ?? setting(env, "MODEL_ID") ?? setting(file, "MODEL_ID"),
    warnings: ignoresFileUrl ? [`${url} in .env is ignored, because ${key} comes from the environment.`] : [],
  })
}

/** Each provider's key in the text of a `.env`, in use or not. */
export const keysIn = (dotenv: string): ReadonlyArray<string> => {
  const file = parse(dotenv)
  return Object.values(PROVIDERS).flatMap(({ keys }) => keys.flatMap((key) => setting(file, key) ?? []))
}
