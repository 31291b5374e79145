// The parts of an AI SDK stream, in specifications v2 to v4. A provider is anyone's code, so each part is decoded.
import * as Schema from "effect/Schema"
import { Literal, optional, Struct, String as Text, Union, Unknown } from "effect/Schema"

const providerMetadata = optional(Schema.NullOr(Schema.Object))
const Tokens = optional(Schema.NullOr(Schema.Number))

const Finish = Struct({
  type: Literal("finish"),
  finishReason: Union(Text, Struct({ unified: Text, raw: optional(Schema.NullOr(Text)) })),
  usage: optional(
    Struct({
      inputTokens: optional(
        Union(
          Struct({ total: Tokens, noCache: Tokens, cacheRead: Tokens, cacheWrite: Tokens }),
          Schema.Number,
          Schema.Null,
        ),
      ),
      outputTokens: optional(Union(Struct({ total: Tokens }), Schema.Number, Schema.Null)),
      cachedInputTokens: Tokens,
    }),
  ),
  providerMetadata,
})
export type Finish = typeof Finish.Type

/** The parts that a reply is made of. */
const Part = Union(
  Struct({ type: Literal("text-start", "text-end", "reasoning-start", "reasoning-end"), id: Text, providerMetadata }),
  Struct({ type: Literal("text-delta", "reasoning-delta"), id: Text, delta: Text, providerMetadata }),
  Struct({
    type: Literal("tool-call"),
    toolCallId: Text,
    toolName: Text,
    input: Text,
    providerExecuted: optional(Schema.Boolean),
    providerMetadata,
  }),
  Struct({ type: Literal("error"), error: Unknown }),
  Finish,
)
export type Part = typeof Part.Type

/** The schema of one type of part, whose complaint names the field at fault. */
export const schemaOf = (type: unknown): Schema.Schema<Part> | undefined =>
  Part.members.find(({ fields }) => fields.type.literals.some((known) => known === type)) as
    | Schema.Schema<Part>
    | undefined

/** The other parts: a sign of life, progress that adds nothing to the reply, or content that the log has no block for. */
export const OTHER_PARTS: ReadonlyMap<unknown, "alive" | "progress" | "dropped"> = new Map([
  ["ping", "alive"],
  ["raw", "alive"],
  ["stream-start", "progress"],
  ["response-metadata", "progress"],
  ["tool-input-start", "progress"],
  ["tool-input-delta", "progress"],
  ["tool-input-end", "progress"],
  ["source", "progress"],
  ["custom", "progress"],
  ["tool-result", "dropped"],
  ["tool-approval-request", "dropped"],
  ["file", "dropped"],
  ["reasoning-file", "dropped"],
])
