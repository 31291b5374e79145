import { anthropicBody } from "./anthropic/body.ts"
import type { ModelRequest } from "./model.ts"

/** The exact HTTP body of a request. A model that has no wire format, such as a scripted one, gets plain JSON. */
export const wireBody = (request: ModelRequest): string => {
  if (request.model.provider === "anthropic") return JSON.stringify(anthropicBody(request))

  const { model, system, tools, messages } = request
  return JSON.stringify({ model, system, tools, messages })
}
