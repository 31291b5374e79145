// The models that a command runs, and their prices.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { anthropic, type Model, openai, type Price } from "wakeline/effect"
import { type Failure, usageError } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { amount, count, flag, type Kind, oneOf, repeatedFlag, text } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { useProxy } from "./proxy.ts"
import { modelSettings, type Provider } from "./settings.ts"
import { readDotenv } from "./workspace.ts"

/** The name of a provider that the command line can reach. */
export const provider: Kind<Provider> = oneOf(["anthropic", "openai"])

/** `MODEL` or `PROVIDER:MODEL`. Only a provider's name is a prefix, since ids such as `qwen3:8b` have colons too. */
export const qualifiedModel: Kind<{ readonly provider: Provider | undefined; readonly model: string }> = {
  expects: "a model's id, or anthropic:ID or openai:ID",
  read: (given) => {
    const [prefix = "", ...rest] = given.trim().split(":")
    const named = provider.read(prefix)
    const model = (named ? rest.join(":") : given).trim()
    return model ? { provider: named, model } : undefined
  },
}

/** `[MODEL=]IN,OUT[,CACHE_READ[,CACHE_WRITE]]`. */
const modelPrice: Kind<{ readonly model: string | undefined; readonly price: Price }> = {
  expects: "US dollars for a million input and output tokens, such as 1.25,10 or MODEL=1.25,10",
  read: (given) => {
    const [, model, list = ""] = /^(?:(.+)=)?([^=]*)$/.exec(given.trim()) ?? []
    const numbers = list.split(",").map((part) => Number(/^\s*(\d*\.?\d+)\s*$/.exec(part)?.[1]))
    const [input, output, cacheRead, cacheWrite] = numbers
    if (input === undefined || output === undefined || numbers.length > 4 || !numbers.every(Number.isFinite)) return
    return { model: model?.trim(), price: { input, output, cacheRead, cacheWrite } }
  },
}

/** The flags that choose models. */
export const modelFlags = {
  provider: flag("provider NAME", provider, "anthropic (the default), or openai for any compatible server"),
  model: flag("model ID", text, "The model (default: $MODEL_ID, else the provider's default)"),
  fallback: flag("fallback MODEL", qualifiedModel, "Finish a turn with ID or PROVIDER:ID if the model is unavailable"),
  api: flag("api NAME", oneOf(["chat", "responses"]), "With openai: chat or responses (default: what the model needs)"),
  effort: flag(
    "effort LEVEL",
    oneOf(["none", "minimal", "low", "medium", "high", "xhigh", "max"]),
    "How hard the model thinks: low, medium, high, xhigh or max, and with openai none or minimal",
  ),
  maxReplyTokens: flag("max-reply-tokens N", count, "The most tokens in one reply, thinking included"),
  price: repeatedFlag("price [MODEL=]IN,OUT", modelPrice, "A model's price in USD for a million tokens (repeatable)"),
  contextWindow: flag("context-window N", count, "The model's window in tokens (default: ask the provider)"),
  stallTimeout: flag(
    "stall-timeout SECONDS",
    amount,
    "Retry a reply that makes no progress for this long (default: 300)",
  ),
}

type ModelFlags = Parsed<typeof modelFlags>

/** What `configuredModels` gives. */
export interface Models {
  readonly model: Model
  readonly fallback: Model | undefined
  readonly prices: Readonly<Record<string, Price>>
}

/** The models that the flags, the environment and a workspace's `.env` ask for. */
export const configuredModels = Effect.fnUntraced(function* (
  flags: ModelFlags,
  cwd: string,
  env: NodeJS.ProcessEnv = process.env,
): Effect.fn.Return<Models, Failure, FileSystem> {
  if (flags.api && flags.provider !== "openai" && flags.fallback?.provider !== "openai") {
    return yield* usageError("--api is only for --provider openai.")
  }

  const { effort, maxReplyTokens: maxTokens } = flags
  const isBelowClaude = effort === "none" || effort === "minimal"
  if (isBelowClaude && flags.provider !== "openai") {
    return yield* usageError(`--effort ${effort} is only for --provider openai. Claude's least is low.`)
  }

  yield* useProxy(process.env)
  const dotenv = yield* readDotenv(cwd)
  const stallTimeoutMs = flags.stallTimeout && Math.ceil(flags.stallTimeout * 1000)
  const warnings = new Set<string>()

  const connect = (choice: Partial<ModelFlags>): Effect.Effect<Model, Failure> =>
    Effect.mapBoth(modelSettings(choice, env, dotenv), {
      onFailure: usageError,
      onSuccess: ({ provider, apiKey, baseURL, model, ...settings }) => {
        for (const warning of settings.warnings) warnings.add(warning)
        const options = { apiKey, baseURL, model, contextWindow: choice.contextWindow, maxTokens, stallTimeoutMs }
        return provider === "openai"
          ? openai({ ...options, effort, api: flags.api })
          : anthropic({ ...options, effort: isBelowClaude ? "low" : effort })
      },
    })

  const model = yield* connect(flags)
  const second = flags.fallback
  const fallback = second && (yield* connect({ model: second.model, provider: second.provider ?? flags.provider }))
  yield* Effect.forEach(warnings, note)

  const prices = Object.fromEntries(flags.price.map((given) => [given.model ?? model.id, given.price]))
  return { model, fallback, prices }
})
