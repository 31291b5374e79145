import { callOptions } from "./ai-sdk/call.ts"
import { anthropicBody } from "./anthropic/body.ts"
import { isBuiltIn, type ModelRequest } from "./model.ts"
import { chatBody } from "./openai/chat-body.ts"
import { responsesBody } from "./openai/responses-body.ts"
import { usesResponses } from "./openai/tuning.ts"

/** The exact HTTP body of a request. A model that has no wire format, such as a scripted one, gets plain JSON. */
export const wireBody = (request: ModelRequest): string => {
  const { model, system, tools, messages } = request
  if (!isBuiltIn(model) || model.provider === "scripted") return JSON.stringify({ model, system, tools, messages })
  if (typeof model.options.aiSdk === "string") return JSON.stringify(callOptions(request, model.options.aiSdk))
  if (model.provider === "anthropic") return JSON.stringify(anthropicBody(request))
  return JSON.stringify((usesResponses(model) ? responsesBody : chatBody)(request))
}
