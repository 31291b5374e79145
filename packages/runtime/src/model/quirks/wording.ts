// What providers say when they refuse a request or end a reply. Most refusals have no code, so their text is matched.
import type { FailureKind, Stop } from "../../log/records.ts"

/** A refusal with one of these statuses, whose code and words match, has this cure. */
type Cure = readonly [FailureKind, ReadonlyArray<number>, RegExp]

/** How to read the refusals of one dialect. */
export interface Wording {
  readonly spendCap: RegExp
  /** Tried in order. */
  readonly cures: ReadonlyArray<Cure>
  /** What a person can do, by status. That of 402 serves any spend cap. */
  readonly remedies: Readonly<Record<number, string>>
}

const INVALID = [400, 422]
/** llama.cpp and Ollama answer some faults of a request with 500. */
const INVALID_OR_500 = [...INVALID, 500]

/** Gateways pass on their providers' words and llama.cpp speaks every dialect, so these hold for all. */
const OVERFLOWS: ReadonlyArray<Cure> = [
  ["overflow", INVALID_OR_500, /context_length_exceeded|exceed_context_size|maximum (context|model) length/i],
  ["overflow", INVALID, /exceeds? (the )?(available )?(context|configured limit)|(prompt|input) is too long/i],
  ["overflow", INVALID, /token count.{0,40} exceeds the (maximum|limit)/i], // Gemini, Copilot
  ["overflow", INVALID, /maximum prompt length/i], // xAI
  ["overflow", INVALID, /greater than the context length/i], // LM Studio
  ["overflow", INVALID, /exceeded model token limit/i], // Kimi
  ["overflow", INVALID, /context window exceeds limit/i], // MiniMax
  ["overflow", INVALID, /reduce the length of the messages/i], // Groq
]

/** Where an overflow names the window. */
export const WINDOW: ReadonlyArray<RegExp> = [
  /(?:maximum \w+ length (?:is|of)|configured limit of|"n_ctx":) ?(\d[\d,]*)/,
  /(?:tokens allowed|available context size) \((\d[\d,]*)/,
  /(?:model token limit:|exceeds the limit of) (\d[\d,]*)/,
  /\d(?: tokens)? > (\d[\d,]*)/,
]

/** Where it names the part of that window which was kept for the reply. */
export const RESERVED: ReadonlyArray<RegExp> = [
  /(\d+) (?:in the completion|in the output|output tokens)/,
  /is too large: (\d+)/,
  /\+ (\d[\d,]*) > \d/,
]

/** The request was sound, and the model wrote something that the server could not parse: Groq, llama.cpp, Ollama. */
export const BAD_SAMPLE: RegExp = /tool_use_failed|Failed to parse input at pos \d|error parsing tool call/

/** What a person can do about a refusal that has these words. */
export const ADVICE: ReadonlyArray<readonly [RegExp, string]> = [
  [/function tools with reasoning_effort|supported in v1\/responses/i, 'Set api to "responses" for this model.'],
  [/data retention|30.day retention/i, "Turn on 30-day retention for the organization, or name another model."],
  [
    BAD_SAMPLE,
    "The server could not parse the model's reply. Use a model that is trained for tools, with its own chat template.",
  ],
]

/** Of the Messages API. */
export const ANTHROPIC_WORDING: Wording = {
  spendCap: /spend[_ ]limit|usage limits?\b|credit balance/i,
  cures: [
    ...OVERFLOWS,
    ["size", INVALID, /request_body_too_large|request_json_values_limit|too many (total text bytes|messages)/i],
    ["size", INVALID, /too many images|many-image|too much media/i],
    ["thinking", INVALID, /invalid `?signature|thinking\.signature|thinking`? blocks?|be `?thinking/i],
    ["thinking", INVALID, /different conversation/i],
    ["image", INVALID, /image_dimensions_too_large|media_processing_failed|\b(images?|pdfs?|documents?)\b/i],
  ],
  remedies: {
    401: "Check ANTHROPIC_API_KEY, or the apiKey option.",
    402: "Add credit or raise the spend limit in the Claude Console, then send again.",
    403: "Check that this key may use this model.",
    404: "Check the model's id, and that the base URL does not end in /v1.",
  },
}

/** Of chat completions and the Responses API. */
export const OPENAI_WORDING: Wording = {
  spendCap: /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|(spend|usage)[_ ]limit/i,
  cures: [
    ...OVERFLOWS,
    ["size", INVALID, /string_above_max_length|too many images|at most [1-9]\d* image/i],
    ["thinking", [...INVALID, 404], /encrypted[_ ]content|\brs_\w+|'reasoning' item/i],
    ["thinking", INVALID, /^(?!.*(passed back|missing)).*(reasoning_(content|details)|property 'reasoning')/is],
    ["thinking", INVALID, /invalid `?signature|(corrupted|invalid) thought.signature/i],
    ["image", INVALID, /(\b|_)(images?|pdfs?)(\b|_)|multi-?modal/i],
    ["image", INVALID, /file_data|input_file|(invalid|unsupported)[_ ]file|[`'"]file[`'"]|type:? file\b/i],
    ["image", INVALID_OR_500, /unsupported content\[\]\.type/i], // llama.cpp, of a file
    ["image", [404, 500], /(image|file) input/i],
  ],
  remedies: {
    401: "Check OPENAI_API_KEY, or the apiKey option.",
    402: "Add credit or raise the spend limit with the provider, then send again.",
    403: "Check that this key may use this model.",
    404: "Check the model's id, that the base URL ends in /v1, and that the server has this API.",
  },
}

/** Of an AI SDK provider, which may have any dialect behind it. */
export const AI_SDK_WORDING: Wording = {
  spendCap: new RegExp(`${ANTHROPIC_WORDING.spendCap.source}|${OPENAI_WORDING.spendCap.source}`, "i"),
  cures: [...ANTHROPIC_WORDING.cures, ...OPENAI_WORDING.cures],
  remedies: {
    401: "Check the key that the provider was given.",
    402: "Add credit or raise the spend limit with the provider, then send again.",
    403: "Check that this key may use this model.",
    404: "Check the model's id, and the provider's base URL.",
  },
}

/** What an AI SDK provider refuses before it sends anything, by the error's name and words. */
export const AI_SDK_FAULTS: ReadonlyArray<readonly [RegExp, FailureKind]> = [
  [/^AI_UnsupportedFunctionalityError .*\b(files?|images?|pdfs?|media)\b/i, "image"],
  [/^AI_(UnsupportedFunctionality|InvalidArgument|InvalidPrompt|LoadAPIKey|LoadSetting|NoSuchModel)Error/, "rejected"],
]

/** The status that an error inside an AI SDK stream would have had, by its type or code. Any other is retried. */
export const STREAMED_STATUS: ReadonlyArray<readonly [RegExp, number]> = [
  [/authentication/i, 401],
  [/billing|insufficient_quota/i, 402],
  [/permission/i, 403],
  [/too_large/i, 413],
  [/invalid|validation|context/i, 400],
]

/**
 * Why a reply of an OpenAI dialect ended. `stop` is said of replies with calls too, so the calls decide what happens
 * next and the reason does not.
 */
export const OPENAI_STOPS: ReadonlyArray<readonly [Stop, ReadonlyArray<string>]> = [
  ["end", ["stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence", "tool_use"]],
  ["length", ["length", "max_tokens", "max_output_tokens", "max_messages", "reasoning_deadline_exceeded"]],
  ["window", ["model_length", "model_context_window_exceeded"]],
  ["refusal", ["content_filter"]],
]

/** Reasons which say that another try may give a reply. The last is Gemini's bad sample. */
export const GAVE_UP: RegExp = /^(insufficient_system_resource|error|network_error|abort)$|malformed_function_call/
