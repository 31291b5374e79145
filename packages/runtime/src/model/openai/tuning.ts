// How servers and models differ. What follows from a URL or an id is decided here once and logged with the options,
// so that a body depends on nothing but the log.
import type { JsonObject } from "../../log/content.ts"
import type { ModelSpec } from "../../log/records.ts"
import { isTokenCount } from "../options.ts"

export const APIS = ["chat", "responses"] as const
export type Api = (typeof APIS)[number]

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const
type Effort = (typeof EFFORTS)[number]

/** OpenAI's own servers, regional ones included. */
export const isOpenAI = ({ hostname }: URL): boolean => /(^|\.)api\.openai\.com$/.test(hostname)

/** Models that encrypt their reasoning and refuse `max_tokens`, wherever they are served. */
const REASONS = /^(ft:)?(o\d|codex|gpt-([5-9]|[12]\d))/
/** These refuse tools together with reasoning in chat completions, or are not served there at all. */
const NEEDS_RESPONSES = /^(codex|gpt-(5\.([6-9]|\d\d)|[6-9]|[12]\d)|(gpt-5|o\d).*-(codex|pro)\b)/

const REFUSES_REASONING = /(^|\.)(openai\.com|azure\.com|mistral\.ai|groq\.com|cerebras\.ai)$/
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/

/**
 * Which replies go back with `reasoning_content`. DeepSeek demands it of all, local servers take it or ignore it, and
 * some refuse it. Any other server is sent none until the session has been given some.
 */
const reasoningEcho = ({ hostname }: URL, id: string): "always" | "never" | "once-seen" => {
  if (REFUSES_REASONING.test(hostname) || REASONS.test(id)) return "never"
  return /deepseek/i.test(`${hostname} ${id}`) || THIS_MACHINE.test(hostname) ? "always" : "once-seen"
}

/** How to speak to one model of one server. */
export const traitsOf = (url: URL, id: string, api: Api | undefined): JsonObject => {
  const usual = isOpenAI(url) || NEEDS_RESPONSES.test(id) ? "responses" : "chat"
  if ((api ?? usual) === "responses") {
    return { api: "responses", encryptedReasoning: REASONS.test(id) && !id.includes("-chat") }
  }
  const limitField = isOpenAI(url) || REASONS.test(id) ? "max_completion_tokens" : "max_tokens"
  return { api: "chat", limitField, reasoningEcho: reasoningEcho(url, id) }
}

export const usesResponses = ({ options }: ModelSpec): boolean => options.api === "responses"

export const effortOf = ({ options }: ModelSpec): Effort | undefined =>
  EFFORTS.find((level) => level === options.effort)

export const maxTokensOf = ({ options: { maxTokens } }: ModelSpec): number | undefined =>
  isTokenCount(maxTokens) ? maxTokens : undefined
