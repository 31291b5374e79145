import { modelsOf, streamed } from "../adapter.ts"
import { fieldOf, secretsIn } from "../http.ts"
import type { Model } from "../model.ts"
import { MAX_TIMER_MS } from "../options.ts"
import { patientFetch } from "../watchdog.ts"
import { type Client, ownClient, plainClient, type Sdk } from "./client.ts"
import { classify } from "./errors.ts"
import { type AnthropicOptions, settingsOf } from "./options.ts"
import { messageReader } from "./stream.ts"
import { assumedOf, discoveredIn } from "./tuning.ts"

export type { AnthropicOptions }

/** Where the clients of Anthropic's SDKs keep theirs. */
const CREDENTIALS = ["apiKey", "authToken", "accessToken", "awsSecretKey", "awsSessionToken"]

/** A Claude model, through Anthropic's SDK. Throws `InvalidInput` if there is no key or an option is unusable. */
export const anthropic = (options: AnthropicOptions = {}): Model => {
  const { id, client, logged } = settingsOf(options, process.env)
  const { headers, stallTimeoutMs } = options
  const secrets = secretsIn([headers, Object.fromEntries(CREDENTIALS.map((name) => [name, fieldOf(client, name)]))])

  const connect = async (): Promise<Client> => {
    // The runtime retries and watches for stalls, so the SDK does neither.
    const patience = { maxRetries: 0, timeout: MAX_TIMER_MS, streamIdleTimeout: null }
    const usual = { headers, ...patience, ...(await patientFetch(stallTimeoutMs)) }
    return "messages" in client ? plainClient(client as Sdk, usual) : ownClient(client, usual)
  }

  return modelsOf({
    provider: "anthropic",
    stallTimeoutMs,
    optionsFor: () => logged,
    connect,
    lookUp: async ({ sdk, usual }, id, signal) =>
      sdk.models ? discoveredIn(await sdk.models.retrieve(id, null, { ...usual, signal })) : {},
    assumed: assumedOf,
    attempt: ({ send }, request, onDelta) => streamed((signal) => send(request, signal), messageReader(onDelta)),
    classify: (error, request) => classify(error, request, secrets),
  })(id)
}
