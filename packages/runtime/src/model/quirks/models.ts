// How models and servers differ in what a request must hold. A body is rebuilt from the log, so a row that changes a
// stored session's requests needs a new `renderer`. The URL is not logged: what follows from a host goes in the options.

const MODELS = {
  /** Encrypts its reasoning and refuses `max_tokens`, wherever it is served. */
  reasons: /^(ft:)?(o\d|codex|gpt-([5-9]|[12]\d))/,
  /** Refuses tools together with reasoning in chat completions, or is not served there at all. */
  needsResponses: /^(codex|gpt-(5\.([6-9]|\d\d)|[6-9]|[12]\d)|(gpt-5|o\d).*-(codex|pro)\b)/,
  /** Finds its cache reliably only with a `prompt_cache_key`. */
  needsCacheKey: /^(ft:|openai\/)?gpt-(5\.([6-9]|\d\d)|[6-9]|[12]\d)/,
  /** Is cached only up to a `cache_control` mark, behind a gateway too. */
  needsCacheMarks: /claude/i,
  /** Wants `reasoning_content` on every reply, even one that had none. */
  needsReasoning: /deepseek/i,
  /** Refuses a call without a thought signature, such as one that another model made. */
  needsCallSignature: /^(models\/)?gemini-([3-9]|\d\d)/,
  /** Its tokenizer may take only call ids of nine letters and digits. */
  needsShortCallIds: /(mi[sx]|minis|magis|devs|codes|pix)tral/i,
  /** Its template wants a reply between a tool's result and a user's message. */
  needsReplyAfterResult: /(mi[sx]|minis|magis|devs|codes|pix)tral/i,
} as const

const HOSTS = {
  /** OpenAI's own servers, regional ones included. */
  openai: /(^|\.)api\.openai\.com$/,
  refusesReasoning: /(^|\.)(openai\.com|azure\.com|mistral\.ai|groq\.com|cerebras\.ai)$/,
  needsReasoning: /deepseek/i,
  local: /^(localhost|127(\.\d+){3}|\[::1\])$/,
} as const

/** A way in which some models differ. */
export type Quirk = keyof typeof MODELS

/** Whether the model with this id has a quirk. */
export const modelHas = (id: string, quirk: Quirk): boolean => MODELS[quirk].test(id)

/** Whether the server at this URL has a quirk. */
export const hostHas = ({ hostname }: URL, quirk: keyof typeof HOSTS): boolean => HOSTS[quirk].test(hostname)

/** The fields of a chat delta that may hold reasoning, best first. It goes back in the one that it came in. */
export const REASONING_FIELDS = ["reasoning_content", "reasoning"] as const

/** What Google documents as the signature of a call that Gemini did not make. */
export const NO_CALL_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } } as const
