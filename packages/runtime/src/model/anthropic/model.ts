import { modelsOf, readReply } from "../adapter.ts"
import type { Model } from "../model.ts"
import { anthropicBody } from "./body.ts"
import { classify } from "./errors.ts"
import { type AnthropicOptions, settingsOf } from "./options.ts"
import { messageReader } from "./stream.ts"
import { discoveredIn } from "./tuning.ts"

export type { AnthropicOptions }

/** A Claude model, through Anthropic's SDK. Throws `InvalidInput` if there is no key or an option is unusable. */
export const anthropic = (options: AnthropicOptions = {}): Model => {
  const settings = settingsOf(options, process.env)

  return modelsOf({
    provider: "anthropic",
    stallTimeoutMs: options.stallTimeoutMs,
    optionsFor: () => settings.logged,
    connect: async () => new (await import("@anthropic-ai/sdk")).Anthropic(settings.client),
    discover: (client, id, signal) => client.models.retrieve(id, null, { signal }).then(discoveredIn),
    reply: (client, attempt) => {
      const { request, onDelta, signal } = attempt
      return readReply(client.messages.create(anthropicBody(request), { signal }), messageReader(onDelta), attempt)
    },
    classify: (error) => classify(error, settings.client.apiKey),
  })(settings.id)
}
