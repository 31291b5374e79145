import type { ClientOptions } from "@anthropic-ai/sdk"
import type { JsonObject } from "../../log/content.ts"
import { type CommonOptions, checkKey, checkUrl, loggedOptions, refuse, withoutHeaders } from "../options.ts"
import { EFFORTS } from "./tuning.ts"

/** How to reach a Claude model, and what to ask of it. */
export interface AnthropicOptions extends CommonOptions {
  /** The default is `ANTHROPIC_API_KEY`, else `ANTHROPIC_AUTH_TOKEN`. */
  readonly apiKey?: string | undefined
  /** Without `/v1`. The default is `ANTHROPIC_BASE_URL`, else Anthropic's API. */
  readonly baseURL?: string | undefined
  /** The default is `claude-opus-5-6`. */
  readonly model?: string | undefined
  /** How hard the model thinks. The default is the model's own. */
  readonly effort?: "low" | "medium" | "high" | "xhigh" | "max" | undefined
}

/** Options that have been checked, with the environment's defaults filled in. */
interface Settings {
  readonly id: string
  readonly client: ClientOptions & { readonly apiKey: string }
  readonly logged: JsonObject
}

const DEFAULT_MODEL = "claude-opus-5-6"

const keyOf = ({ apiKey }: AnthropicOptions, env: NodeJS.ProcessEnv): string => {
  const key = (apiKey ?? (env.ANTHROPIC_API_KEY?.trim() || env.ANTHROPIC_AUTH_TOKEN))?.trim()
  if (!key) return refuse("There is no Anthropic API key. Set ANTHROPIC_API_KEY, or pass apiKey.")
  checkKey(key, "ANTHROPIC_API_KEY")
  return key
}

/** Throws `InvalidInput`. */
export const settingsOf = (options: AnthropicOptions, env: NodeJS.ProcessEnv): Settings => {
  const usualURL = env.ANTHROPIC_BASE_URL?.trim() || "https://api.anthropic.com"
  const baseURL = options.baseURL?.trim() || usualURL
  checkUrl(baseURL, "ANTHROPIC_BASE_URL")

  return {
    id: options.model?.trim() || DEFAULT_MODEL,
    logged: loggedOptions(options, EFFORTS),
    client: {
      apiKey: keyOf(options, env),
      baseURL,
      defaultHeaders: { ...(baseURL !== usualURL && withoutHeaders(env.ANTHROPIC_CUSTOM_HEADERS)), ...options.headers },
      // The runtime retries, watches for stalls and reports failures, so the SDK does none of these.
      maxRetries: 0,
      streamIdleTimeout: null,
      ...(!env.ANTHROPIC_LOG && { logLevel: "off" }),
    },
  }
}
