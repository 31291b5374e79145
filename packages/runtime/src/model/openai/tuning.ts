// The settings of a request. What follows from a URL is decided here once and logged with the options, so that a body
// depends on nothing but the log.
import { hash } from "node:crypto"
import { type JsonObject, textOf } from "../../log/content.ts"
import type { ModelSpec } from "../../log/records.ts"
import { type ModelRequest, usesRenderer2 } from "../model.ts"
import { isTokenCount } from "../options.ts"
import { hostHas, modelHas, type Quirk } from "../quirks/models.ts"

export const APIS = ["chat", "responses"] as const
export type Api = (typeof APIS)[number]

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const
type Effort = (typeof EFFORTS)[number]

/** Which replies go back with their reasoning. A stored session would start an epoch if its answer changed. */
const reasoningEcho = (url: URL, id: string): "always" | "never" | "once-seen" => {
  if (hostHas(url, "refusesReasoning") || modelHas(id, "reasons")) return "never"
  const needed = hostHas(url, "needsReasoning") || modelHas(id, "needsReasoning")
  return needed || hostHas(url, "local") ? "always" : "once-seen"
}

/** How to speak to one model of one server. */
export const traitsOf = (url: URL, id: string, api: Api | undefined): JsonObject => {
  const usual = hostHas(url, "openai") || modelHas(id, "needsResponses") ? "responses" : "chat"
  if ((api ?? usual) === "responses") {
    return { api: "responses", encryptedReasoning: modelHas(id, "reasons") && !id.includes("-chat") }
  }
  const limitField = hostHas(url, "openai") || modelHas(id, "reasons") ? "max_completion_tokens" : "max_tokens"
  return { api: "chat", limitField, reasoningEcho: reasoningEcho(url, id) }
}

/** Whether a request is to allow for a quirk that the first release did not know. */
export const hasQuirk = (request: ModelRequest, quirk: Quirk): boolean =>
  usesRenderer2(request) && modelHas(request.model.id, quirk)

/** Requests that begin alike share a key, which takes them to the machine that has their cache. */
export const cacheKeyOf = (request: ModelRequest): { readonly prompt_cache_key?: string } => {
  if (!hasQuirk(request, "needsCacheKey")) return {}
  const beginning = request.system + textOf(request.messages[0]?.content ?? [])
  return { prompt_cache_key: hash("sha256", beginning).slice(0, 32) }
}

export const usesResponses = ({ options }: ModelSpec): boolean => options.api === "responses"

export const effortOf = ({ options }: ModelSpec): Effort | undefined =>
  EFFORTS.find((level) => level === options.effort)

export const maxTokensOf = ({ options: { maxTokens } }: ModelSpec): number | undefined =>
  isTokenCount(maxTokens) ? maxTokens : undefined
