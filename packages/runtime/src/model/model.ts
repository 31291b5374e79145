import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Json, JsonObject, ReplyBlock } from "../log/content.ts"
import type { Entry, FailureKind, ModelSpec, Stop, ToolSpec, Usage } from "../log/records.ts"

/**
 * A request in no provider's dialect. Its messages begin and end on the user's side, each call is followed by its
 * result, no message is blank, nor is a text block without `meta`, no reply ends in thinking, and every string is
 * well formed.
 */
export interface ModelRequest {
  readonly model: ModelSpec
  readonly system: string
  readonly tools: ReadonlyArray<ToolSpec>
  /** Built when first read, at a cost in proportion to the context. */
  readonly messages: ReadonlyArray<Entry>
  /** The messages after the model's last reply. */
  readonly latest: ReadonlyArray<Entry>
  /** The session's replies so far. */
  readonly step: number
  readonly purpose: "reply" | "summary"
  /** Which version of a dialect's body the session uses, from its policy. The default is 1. */
  readonly renderer?: number | undefined
}

/** Whether a request gets the bodies of renderer 2 or later. Those of renderer 1 must never change. */
export const usesRenderer2 = ({ renderer = 1 }: ModelRequest): boolean => renderer >= 2

/** A whole reply. The runtime replaces call ids that are missing, ill-formed or used before. */
export interface Reply {
  readonly content: ReadonlyArray<ReplyBlock>
  readonly stop: Stop
  /** What the provider said of a refusal. */
  readonly explanation?: string | undefined
  readonly usage: Omit<Usage, "costUsd">
}

/** One attempt at a request failed. */
export class ModelError extends Data.TaggedError("ModelError")<{
  readonly kind: FailureKind
  readonly message: string
  /** The wait that the provider asked for. */
  readonly retryAfterMs?: number | undefined
  /** The context window that an overflow error named. */
  readonly window?: number | undefined
  /** The tokens that the attempt is known to have used. They count towards usage and limits. */
  readonly usage?: Reply["usage"] | undefined
  readonly cause?: unknown
}> {}

/** Takes each piece of text or thinking as it streams. */
export type OnDelta = (type: "text.delta" | "thinking.delta", text: string) => void

/** The port to a provider. */
export interface Model {
  readonly provider: string
  readonly id: string
  /** The host's choices that shape a request. They are logged, so they never hold a key. */
  readonly options: JsonObject
  /** Whether it takes `file` blocks. If not, it gets a note in place of each. */
  readonly files?: boolean | undefined
  /** What the provider tells of this model, such as `contextWindow`. Empty when it will not say. */
  readonly discover: Effect.Effect<JsonObject>
  /** Makes one attempt, for `request.model`. Interrupting it ends the stream. */
  readonly generate: (request: ModelRequest, onDelta: OnDelta) => Effect.Effect<Reply, ModelError>
  /** It serves its own id alone, so `withId` throws `InvalidInput` for any other. */
  readonly fixed?: boolean | undefined
  /** Another model of the same provider, reached the same way. */
  readonly withId: (id: string) => Model
}

/** Tells a `Model` from an AI SDK model or anything else. */
export const isModel = (value: unknown): value is Model =>
  Predicate.hasProperty(value, "generate") && Predicate.isFunction(value.generate)

/** A setting of a logged model: the host's option, else what the provider said. */
export const setting = (model: ModelSpec, name: string): Json | undefined =>
  model.options[name] ?? model.discovered[name]

/** One of ours, as far as the log can tell. A model from `defineModel` may have any name, but always logs `files`. */
export const isBuiltIn = ({ provider, options }: ModelSpec): boolean =>
  options.files === undefined && ("aiSdk" in options || ["anthropic", "openai", "scripted"].includes(provider))

/** Whether a logged model was sent files, and not notes in their place. */
export const tookFiles = (model: ModelSpec): boolean => isBuiltIn(model) || model.options.files === true
