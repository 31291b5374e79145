// What a model can do, as the models endpoint tells it, and the request settings that follow.

import type Anthropic from "@anthropic-ai/sdk"
import type { JsonObject } from "../../log/content.ts"
import type { ModelSpec } from "../../log/records.ts"
import { catalogEntry } from "../catalog.ts"
import { isTokenCount } from "../options.ts"

/** From least to most. */
export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const
type Effort = (typeof EFFORTS)[number]

/** Within the limit of every current model. */
const DEFAULT_MAX_TOKENS = 32_000

type Tuning = Pick<Anthropic.MessageCreateParams, "max_tokens" | "thinking" | "output_config">

/** What is logged as `discovered`. A gateway may leave out any field. */
export const discoveredIn = ({ max_input_tokens, max_tokens, capabilities }: Anthropic.ModelInfo): JsonObject => ({
  ...(isTokenCount(max_input_tokens) && { contextWindow: max_input_tokens }),
  ...(isTokenCount(max_tokens) && { maxTokens: max_tokens }),
  ...(capabilities?.thinking?.types?.adaptive?.supported && { thinking: "adaptive" }),
  ...(capabilities?.effort && { efforts: EFFORTS.filter((level) => capabilities.effort[level]?.supported) }),
})

/** The catalog's limits, for a server that tells none. */
export const assumedOf = (id: string): JsonObject => {
  const entry = catalogEntry(id)
  return entry ? { contextWindow: entry.contextWindow, maxTokens: entry.maxTokens } : {}
}

/** Options pass to other models through `withId`, so each is lowered to what this model is known to allow. */
const effortOf = ({ options, discovered: { efforts } }: ModelSpec): Effort | undefined => {
  const ladder: ReadonlyArray<unknown> = EFFORTS
  const upToWanted = EFFORTS.slice(0, ladder.indexOf(options.effort) + 1)
  return upToWanted.findLast((level) => !Array.isArray(efforts) || efforts.includes(level))
}

/** Asks for nothing that the host did not choose or the model is not known to support. */
export const tuning = (model: ModelSpec): Tuning => {
  const limits = [model.options.maxTokens, model.discovered.maxTokens].filter(isTokenCount)
  const effort = effortOf(model)
  return {
    max_tokens: limits.length > 0 ? Math.min(...limits) : DEFAULT_MAX_TOKENS,
    ...(model.discovered.thinking === "adaptive" && { thinking: { type: "adaptive", display: "summarized" } }),
    ...(effort && { output_config: { effort } }),
  }
}
