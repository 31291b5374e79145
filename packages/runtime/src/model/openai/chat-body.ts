// A request for a chat completion, in the plainest form that every compatible server takes.
import type { OpenAI } from "openai"
import type { ModelRequest } from "../model.ts"
import { withFields } from "../options.ts"
import { chatMessages } from "./chat-messages.ts"
import { functionOf } from "./parts.ts"
import { cacheKeyOf, effortOf, maxTokensOf } from "./tuning.ts"

/** The body that the SDK is given, and sends unchanged. */
export const chatBody = (request: ModelRequest): OpenAI.ChatCompletionCreateParamsStreaming => {
  const { model, tools } = request
  const limit = maxTokensOf(model)
  const effort = effortOf(model)

  return withFields<OpenAI.ChatCompletionCreateParamsStreaming>(model, {
    model: model.id,
    ...(limit &&
      (model.options.limitField === "max_tokens" ? { max_tokens: limit } : { max_completion_tokens: limit })),
    ...(effort && { reasoning_effort: effort }),
    ...cacheKeyOf(request),
    stream: true,
    stream_options: { include_usage: true },
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: functionOf(tool) })) }),
    messages: chatMessages(request),
  })
}
