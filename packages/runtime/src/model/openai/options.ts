import type { ClientOptions } from "openai"
import type { JsonObject } from "../../log/content.ts"
import {
  type CommonOptions,
  checkChoice,
  checkKey,
  checkUrl,
  endpoint,
  loggedOptions,
  MAX_TIMER_MS,
  refuse,
  withoutHeaders,
} from "../options.ts"
import { hostHas } from "../quirks/models.ts"
import { APIS, EFFORTS, traitsOf } from "./tuning.ts"

/** How to reach a model of OpenAI or of a compatible server, and what to ask of it. */
export interface OpenAIOptions extends CommonOptions {
  /** The default is `OPENAI_API_KEY`, unless `baseURL` names another server. Only OpenAI's own must have a key. */
  readonly apiKey?: string | undefined
  /** Usually ends in `/v1`. The default is `OPENAI_BASE_URL`, else OpenAI's API. */
  readonly baseURL?: string | undefined
  /** On OpenAI's own server the default is `gpt-5.6-sol`. Other servers have no default. */
  readonly model?: string | undefined
  /** How hard the model thinks. The default is the model's own. */
  readonly effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | undefined
  /** The default is `responses` on OpenAI's own server and for models that need it for tools, else `chat`. */
  readonly api?: "chat" | "responses" | undefined
}

/** Options that have been checked, with the environment's defaults filled in. @internal */
interface Settings {
  readonly id: string
  /** Empty when there is none. */
  readonly key: string
  readonly url: URL
  readonly client: ClientOptions
  readonly optionsFor: (id: string) => JsonObject
}

const DEFAULT_MODEL = "gpt-5.6-sol"

const sameServer = (one: URL, other: string): boolean => URL.canParse(other) && new URL(other).origin === one.origin

/** Throws `InvalidInput`. @internal */
export const settingsOf = (options: OpenAIOptions, env: NodeJS.ProcessEnv): Settings => {
  const usualURL = env.OPENAI_BASE_URL?.trim() || "https://api.openai.com/v1"
  const baseURL = options.baseURL?.trim() || usualURL
  checkUrl(baseURL, "OPENAI_BASE_URL")
  checkChoice("api", options.api, APIS)
  const logged = loggedOptions(options, EFFORTS)

  // This adapter serves many companies. What the environment holds for one of them must not reach another.
  const url = new URL(baseURL)
  const usual = sameServer(url, usualURL)
  const key = (options.apiKey ?? (usual ? env.OPENAI_API_KEY : undefined))?.trim() ?? ""
  if (!key && hostHas(url, "openai")) refuse("There is no OpenAI API key. Set OPENAI_API_KEY, or pass apiKey.")
  checkKey(key, "OPENAI_API_KEY")

  const id = options.model?.trim() || (hostHas(url, "openai") ? DEFAULT_MODEL : undefined)
  return {
    id:
      id ??
      refuse(`No model was named, and ${url.host} has no default. Name one that it serves, with model (or --model).`),
    key,
    url,
    optionsFor: (id) => ({ ...logged, ...traitsOf(url, id, options.api) }),
    client: {
      // The SDK insists on a key, but sends none once its header is null.
      apiKey: key || "none",
      adminAPIKey: null,
      ...endpoint(baseURL),
      fetch: options.fetch,
      ...(!usual && { organization: null, project: null }),
      defaultHeaders: {
        ...(!usual && withoutHeaders(env.OPENAI_CUSTOM_HEADERS)),
        authorization: key ? `Bearer ${key}` : null,
        ...options.headers,
      },
      // The runtime retries, watches for stalls and reports failures, so the SDK does none of these.
      maxRetries: 0,
      timeout: MAX_TIMER_MS,
      ...(!env.OPENAI_LOG && { logLevel: "off" }),
    },
  }
}
