import type Anthropic from "@anthropic-ai/sdk"
import { modelsOf, streamed } from "../adapter.ts"
import { fieldOf, secretsIn } from "../http.ts"
import type { Model } from "../model.ts"
import { MAX_TIMER_MS } from "../options.ts"
import { patientFetch } from "../watchdog.ts"
import { anthropicBody } from "./body.ts"
import { classify } from "./errors.ts"
import { type AnthropicOptions, settingsOf } from "./options.ts"
import { messageReader } from "./stream.ts"
import { assumedOf, discoveredIn } from "./tuning.ts"

export type { AnthropicOptions }

/** Where the clients of Anthropic's SDKs keep theirs. */
const CREDENTIALS = ["apiKey", "authToken", "accessToken", "awsSecretKey", "awsSessionToken"]

interface Connection {
  /** The clients for Bedrock, Vertex and Foundry have no models endpoint. */
  readonly sdk: Pick<Anthropic, "messages"> & Partial<Pick<Anthropic, "models">>
  /** Given with each request, so that they hold for a host's client too. */
  readonly usual: Anthropic.RequestOptions
}

/** A Claude model, through Anthropic's SDK. Throws `InvalidInput` if there is no key or an option is unusable. */
export const anthropic = (options: AnthropicOptions = {}): Model => {
  const { id, client, logged } = settingsOf(options, process.env)
  const { headers, stallTimeoutMs } = options
  const secrets = secretsIn([headers, Object.fromEntries(CREDENTIALS.map((name) => [name, fieldOf(client, name)]))])

  const connect = async (): Promise<Connection> => ({
    sdk:
      "messages" in client ? (client as Connection["sdk"]) : new (await import("@anthropic-ai/sdk")).Anthropic(client),
    // The runtime retries and watches for stalls, so the SDK does neither.
    usual: {
      headers,
      maxRetries: 0,
      timeout: MAX_TIMER_MS,
      streamIdleTimeout: null,
      ...(await patientFetch(stallTimeoutMs)),
    },
  })

  return modelsOf({
    provider: "anthropic",
    stallTimeoutMs,
    optionsFor: () => logged,
    connect,
    lookUp: async ({ sdk, usual }, id, signal) =>
      sdk.models ? discoveredIn(await sdk.models.retrieve(id, null, { ...usual, signal })) : {},
    assumed: assumedOf,
    attempt: ({ sdk, usual }, request, onDelta) =>
      streamed((signal) => sdk.messages.create(anthropicBody(request), { ...usual, signal }), messageReader(onDelta)),
    classify: (error, request) => classify(error, request, secrets),
  })(id)
}
