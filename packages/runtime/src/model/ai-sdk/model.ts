// Any language model of Vercel's AI SDK as a `Model`. It is known by its shape, so `ai` is not a dependency.
import { hash } from "node:crypto"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Callable, checked, refuseUnknown } from "../../check.ts"
import { toJsonObject } from "../../log/json.ts"
import { fixedModel } from "../define.ts"
import { secretsIn } from "../http.ts"
import { isModel, type Model } from "../model.ts"
import { type CommonOptions, loggedOptions, refuse } from "../options.ts"
import { callOptions } from "./call.ts"
import { classify } from "./errors.ts"
import { StreamReader } from "./reader.ts"

/** A language model of the AI SDK, such as `google("gemini-3-flash")`. */
export interface LanguageModel {
  readonly specificationVersion: "v2" | "v3" | "v4"
  readonly provider: string
  readonly modelId: string
  doStream(options: never): PromiseLike<{ readonly stream: ReadableStream<unknown> }>
}

/** What can be chosen of an AI SDK model. */
export interface AiSdkOptions extends Omit<CommonOptions, "body" | "fetch"> {
  /** By provider, as in the AI SDK. They may hold keys, so only their digest is logged. */
  readonly providerOptions?: Readonly<Record<string, object>> | undefined
}

const Shape = Schema.Struct({
  specificationVersion: Schema.Literal("v2", "v3", "v4").annotations({
    message: () => ({ message: "Expected v2, v3 or v4. Use a provider made for AI SDK 5 to 7", override: true }),
  }),
  provider: Schema.NonEmptyString,
  modelId: Schema.NonEmptyString,
  doStream: Callable,
})
const ProviderOptions = Schema.UndefinedOr(Schema.Record({ key: Schema.String, value: Schema.Object }))

/** An AI SDK model with options. One that needs none can be given as `model` directly. Throws `InvalidInput`. */
export const aiSdk = (model: LanguageModel, options: AiSdkOptions = {}): Model => {
  if (typeof model === "function") refuse('That is a provider. Call it to get a model, as in google("gemini-3-flash").')
  const { specificationVersion, provider, modelId } = checked(Shape, model, "AI SDK model")
  refuseUnknown(options, "contextWindow maxTokens providerOptions stallTimeoutMs headers", "aiSdk()")
  const { providerOptions, headers, stallTimeoutMs } = options
  checked(ProviderOptions, providerOptions, "providerOptions")
  const asJson = providerOptions && toJsonObject(providerOptions, "providerOptions")
  const secrets = secretsIn([headers, asJson])

  return fixedModel({
    provider,
    id: modelId,
    files: true,
    options: {
      aiSdk: specificationVersion,
      ...loggedOptions(options, []),
      ...(asJson && { providerOptions: hash("sha256", JSON.stringify(asJson)).slice(0, 24) }),
    },
    stallTimeoutMs,
    classify: (error, request) => classify(error, request, secrets),
    reply: async (attempt) => {
      const { request, signal } = attempt
      const call = { ...callOptions(request, specificationVersion), providerOptions, headers, abortSignal: signal }
      // Each version has a type of its own for these, and `callOptions` writes the one that was asked for.
      const { stream } = await model.doStream(call as never)
      return new StreamReader(attempt, secrets).read(stream)
    },
  })
}

/** What a host gave as a model, as a `Model`. Throws `InvalidInput`. */
export const toModel = (given: Model | LanguageModel): Model => {
  if (isModel(given)) return given
  if (Predicate.hasProperty(given, "specificationVersion")) return aiSdk(given)
  return refuse("That is not a model. Make one with a call, such as anthropic().")
}
