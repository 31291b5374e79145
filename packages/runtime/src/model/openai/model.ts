import type { APIError, ClientOptions, OpenAI } from "openai"
import { type Attempt, modelsOf, streamed } from "../adapter.ts"
import { secretsIn } from "../http.ts"
import type { Model, ModelRequest, OnDelta } from "../model.ts"
import { patientFetch } from "../watchdog.ts"
import { chatBody } from "./chat-body.ts"
import { chatReader } from "./chat-stream.ts"
import { assumedOf, lookUp } from "./discovery.ts"
import { classify, enveloped } from "./errors.ts"
import { type OpenAIOptions, settingsOf } from "./options.ts"
import { responsesBody } from "./responses-body.ts"
import { responsesReader } from "./responses-stream.ts"
import { usesResponses } from "./tuning.ts"

export type { OpenAIOptions }

const connect = async (options: ClientOptions): Promise<OpenAI> => {
  const sdk = await import("openai")

  class Client extends sdk.OpenAI {
    /** The SDK sends it as its user agent. */
    static override readonly name = "OpenAI"

    protected override makeStatusError(
      status: number,
      body: object,
      text: string | undefined,
      headers: Headers,
    ): APIError {
      return super.makeStatusError(status, enveloped(body), text, headers)
    }
  }
  return new Client(options)
}

const attempt = (client: OpenAI, request: ModelRequest, onDelta: OnDelta): Attempt =>
  usesResponses(request.model)
    ? streamed(
        (signal) => client.responses.create(responsesBody(request), { signal }),
        responsesReader(request, onDelta),
      )
    : streamed((signal) => client.chat.completions.create(chatBody(request), { signal }), chatReader(request, onDelta))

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
    lookUp,
    assumed: assumedOf,
    attempt,
    classify: (error, request) => classify(error, request, url, secrets),
  })(id)
}
