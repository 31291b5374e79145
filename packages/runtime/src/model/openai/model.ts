import type { APIError, ClientOptions, OpenAI } from "openai"
import { type Attempt, modelsOf, readReply } from "../adapter.ts"
import type { Model, Reply } from "../model.ts"
import { chatBody } from "./chat-body.ts"
import { chatReader } from "./chat-stream.ts"
import { discover } from "./discovery.ts"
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

const reply = (client: OpenAI, attempt: Attempt): Promise<Reply> => {
  const { request, onDelta, signal } = attempt
  return usesResponses(request.model)
    ? readReply(client.responses.create(responsesBody(request), { signal }), responsesReader(request, onDelta), attempt)
    : readReply(client.chat.completions.create(chatBody(request), { signal }), chatReader(request, onDelta), attempt)
}

/**
 * A model of OpenAI or of a compatible server, such as DeepSeek, vLLM, llama.cpp or Ollama, through OpenAI's SDK.
 * Throws `InvalidInput` if an option is unusable.
 */
export const openai = (options: OpenAIOptions = {}): Model => {
  const { id, key, url, client, optionsFor } = settingsOf(options, process.env)

  return modelsOf({
    provider: "openai",
    stallTimeoutMs: options.stallTimeoutMs,
    optionsFor,
    connect: () => connect(client),
    discover,
    reply,
    classify: (error) => classify(error, url, key),
  })(id)
}
