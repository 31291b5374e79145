import type Anthropic from "@anthropic-ai/sdk"
import * as Effect from "effect/Effect"
import type { JsonObject } from "../../log/content.ts"
import type { Model, ModelRequest, OnDelta, Reply } from "../model.ts"
import { watched } from "../watchdog.ts"
import { anthropicBody } from "./body.ts"
import { classify } from "./errors.ts"
import { type AnthropicOptions, settingsOf } from "./options.ts"
import { absorb, emptyDraft, finish } from "./stream.ts"
import { discoveredIn } from "./tuning.ts"

export type { AnthropicOptions }

const DISCOVERY_TIMEOUT_MS = 5000

/** Starts on first use and is shared from then on. Unlike `Effect.cached`, it outlives an interrupted first user. */
const shared = <A>(start: () => Promise<A>): (() => Promise<A>) => {
  let started: Promise<A> | undefined
  return () => (started ??= start())
}

const describe = (client: Anthropic, id: string): Promise<JsonObject> =>
  client.models
    .retrieve(id, null, { timeout: DISCOVERY_TIMEOUT_MS })
    .then(discoveredIn)
    .catch(() => ({}))

const streamReply =
  (client: Anthropic, request: ModelRequest, onDelta: OnDelta) =>
  async (signal: AbortSignal, progress: () => void): Promise<Reply> => {
    const draft = emptyDraft()
    try {
      // Leaving at the last event would close the connection. Reading to the end keeps it for the next request.
      for await (const event of await client.messages.create(anthropicBody(request), { signal })) {
        if (signal.aborted) break
        progress()
        absorb(draft, event, onDelta)
      }
    } catch (error) {
      if (draft.progress !== "whole") throw error
    }
    return finish(draft)
  }

/** A Claude model, through Anthropic's SDK. Throws `InvalidInput` if there is no key or an option is unusable. */
export const anthropic = (options: AnthropicOptions = {}): Model => {
  const settings = settingsOf(options, process.env)
  const connect = shared(async () => new (await import("@anthropic-ai/sdk")).Anthropic(settings.client))
  const models = new Map<string, Model>()

  const generate: Model["generate"] = (request, onDelta) =>
    Effect.flatMap(Effect.promise(connect), (client) =>
      watched({
        run: streamReply(client, request, onDelta),
        classify: (error) => classify(error, settings.client.apiKey),
        stallTimeoutMs: settings.stallTimeoutMs,
      }),
    )

  const withId = (id: string): Model => {
    const model = models.get(id) ?? {
      provider: "anthropic",
      id,
      options: settings.logged,
      discover: Effect.promise(shared(async () => describe(await connect(), id))),
      generate,
      withId,
    }
    models.set(id, model)
    return model
  }

  return withId(settings.id)
}
