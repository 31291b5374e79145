import type { ClientOptions } from "@anthropic-ai/sdk"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../log/content.ts"
import {
  type CommonOptions,
  checkChoice,
  checkKey,
  checkUrl,
  endpoint,
  loggedOptions,
  refuse,
  withoutHeaders,
} from "../options.ts"
import { EFFORTS } from "./tuning.ts"

/** A client of Anthropic's SDK, or of its Bedrock, Vertex or Foundry SDK, in any version. */
interface SdkClient {
  readonly messages: { readonly create: (...args: never) => unknown }
}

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
  /** How long the prompt cache lasts unused. The default is `5m`. Writing for `1h` costs twice the price of input. */
  readonly cacheTtl?: "5m" | "1h" | undefined
  /** Makes the requests, with its own address and credentials, in place of `apiKey`, `baseURL` and `fetch`. */
  readonly client?: SdkClient | undefined
}

/** Options that have been checked, with the environment's defaults filled in. */
interface Settings {
  readonly id: string
  /** The host's client, or how to make one. */
  readonly client: SdkClient | ClientOptions
  readonly logged: JsonObject
}

const DEFAULT_MODEL = "claude-opus-5-6"

const keyOf = ({ apiKey }: AnthropicOptions, env: NodeJS.ProcessEnv): string => {
  const key = (apiKey ?? (env.ANTHROPIC_API_KEY?.trim() || env.ANTHROPIC_AUTH_TOKEN))?.trim()
  if (!key) return refuse("There is no Anthropic API key. Set ANTHROPIC_API_KEY, or pass apiKey.")
  checkKey(key, "ANTHROPIC_API_KEY")
  return key
}

const checkedClient = (client: SdkClient, options: AnthropicOptions): SdkClient => {
  if (!Predicate.isFunction(client?.messages?.create)) {
    refuse("client must be a client of an Anthropic SDK, such as new AnthropicBedrock(). It has no messages.create.")
  }
  const unused = (["apiKey", "baseURL", "fetch"] as const).find((name) => options[name] !== undefined)
  return unused ? refuse(`${unused} has no effect together with client. Give it to the client instead.`) : client
}

/** Throws `InvalidInput`. */
export const settingsOf = (options: AnthropicOptions, env: NodeJS.ProcessEnv): Settings => {
  const { cacheTtl, client, fetch } = options
  checkChoice("cacheTtl", cacheTtl, ["5m", "1h"])
  const id = options.model?.trim() || DEFAULT_MODEL
  const logged = { ...loggedOptions(options, EFFORTS), ...(cacheTtl === "1h" && { cacheTtl }) }
  if (client !== undefined) return { id, logged, client: checkedClient(client, options) }

  const usualURL = env.ANTHROPIC_BASE_URL?.trim() || "https://api.anthropic.com"
  const baseURL = options.baseURL?.trim() || usualURL
  checkUrl(baseURL, "ANTHROPIC_BASE_URL")

  return {
    id,
    logged,
    client: {
      apiKey: keyOf(options, env),
      ...endpoint(baseURL),
      fetch,
      ...(baseURL !== usualURL && { defaultHeaders: withoutHeaders(env.ANTHROPIC_CUSTOM_HEADERS) }),
      ...(!env.ANTHROPIC_LOG && { logLevel: "off" }),
    },
  }
}
