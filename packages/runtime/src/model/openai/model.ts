import { type Attempt, modelsOf, streamed } from "../adapter.ts"
import { catalogWindow } from "../catalog.ts"
import { secretsIn } from "../http.ts"
import type { Model, ModelRequest, OnDelta } from "../model.ts"
import { patientFetch } from "../watchdog.ts"
import { chatReader } from "./chat-stream.ts"
import { type Client, connect } from "./client.ts"
import { lookUp } from "./discovery.ts"
import { classify } from "./errors.ts"
import { type OpenAIOptions, settingsOf } from "./options.ts"
import { responsesReader } from "./responses-stream.ts"
import { usesResponses } from "./tuning.ts"

export type { OpenAIOptions }

const attempt = (client: Client, request: ModelRequest, onDelta: OnDelta): Attempt =>
  usesResponses(request.model)
    ? streamed((signal) => client.responses(request, signal), responsesReader(request, onDelta))
    : streamed((signal) => client.chat(request, signal), chatReader(request, onDelta))

/**
 * A model of OpenAI or of a compatible server, such as DeepSeek, vLLM, llama.cpp or Ollama, through OpenAI's SDK.
 * Throws `InvalidInput` if an option is unusable.
 */
export const openai = (options: OpenAIOptions = {}): Model => {
  const { id, key, url, client, optionsFor } = settingsOf(options, process.env)
  const secrets = secretsIn([{ key }, options.headers])

  return modelsOf({
    provider: "openai",
    stallTimeoutMs: options.stallTimeoutMs,
    optionsFor,
    connect: async () => connect({ ...client, ...(await patientFetch(options.stallTimeoutMs)) }),
    lookUp: ({ sdk }, id, signal) => lookUp(sdk, id, signal),
    assumed: catalogWindow,
    attempt,
    classify: (error, request) => classify(error, request, url, secrets),
  })(id)
}
