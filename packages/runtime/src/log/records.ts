// The records that several events share.
import * as Schema from "effect/Schema"
import { Block, Count, Json, JsonObject, ReplyBlock } from "./content.ts"

const optional = Schema.optional

export const Usage = Schema.Struct({
  /** Prompt tokens that were neither read from the cache nor written to it. */
  inputTokens: Count,
  cacheReadTokens: Count,
  cacheWriteTokens: Count,
  outputTokens: Count,
  /** `null` when a model's price is unknown. */
  costUsd: Schema.NullOr(Schema.Number),
})
export type Usage = typeof Usage.Type

/** What one turn may spend. Steps are the agent's own; tokens and cost include its children and compaction. */
export const Limits = Schema.Struct({
  steps: optional(Schema.Int.pipe(Schema.positive())),
  tokens: optional(Schema.Finite.pipe(Schema.positive())),
  costUsd: optional(Schema.Finite.pipe(Schema.positive())),
})
export type Limits = typeof Limits.Type

export const Sender = Schema.Struct({
  kind: Schema.Literal("user", "host", "agent", "extension"),
  name: optional(Schema.String),
})
export type Sender = typeof Sender.Type

export const MessageKind = Schema.Literal("followup", "steer", "inject")
export type MessageKind = typeof MessageKind.Type

export const Message = Schema.Struct({
  id: Schema.String,
  kind: MessageKind,
  content: Schema.Array(Block),
  sender: Sender,
  key: optional(Schema.String),
  turn: optional(Count),
  interrupt: optional(Schema.Boolean),
  unpark: optional(Schema.Boolean),
  /** The JSON Schema of a typed result. */
  output: optional(JsonObject),
  /** The time that it still waits for, in milliseconds since 1970. */
  at: optional(Count),
  /** The key of the schedule that sent it. */
  schedule: optional(Schema.String),
})
export type Message = typeof Message.Type

/** A followup that is sent again and again. `next` is its next occurrence, in milliseconds since 1970. */
export const Schedule = Schema.Struct({
  key: Schema.String,
  cron: Schema.String,
  timeZone: Schema.String,
  content: Schema.Union(Schema.String, Schema.Array(Block)),
  next: Count,
})
export type Schedule = typeof Schedule.Type

/** The tags around text that did not come from the user. */
export const Frame = Schema.Struct({ tag: Schema.String, from: Schema.String })
export type Frame = typeof Frame.Type

export const ModelSpec = Schema.Struct({
  provider: Schema.String,
  id: Schema.String,
  /** What the host chose. */
  options: JsonObject,
  /** What the provider said of the model. An option of the same name wins. */
  discovered: JsonObject,
})
export type ModelSpec = typeof ModelSpec.Type

export const ToolSpec = Schema.Struct({
  name: Schema.String,
  description: Schema.String,
  schema: JsonObject,
  concurrent: Schema.Boolean,
  idempotent: Schema.Boolean,
})
export type ToolSpec = typeof ToolSpec.Type

export const Section = Schema.Struct({ name: Schema.String, text: Schema.String })
export type Section = typeof Section.Type

/** All of a request but its messages. */
export const Header = Schema.Struct({
  model: ModelSpec,
  system: Schema.String,
  sections: Schema.Array(Section),
  tools: Schema.Array(ToolSpec),
})
export type Header = typeof Header.Type

export const Ask = Schema.Struct({
  id: Schema.String,
  kind: Schema.Literal("approval", "question"),
  call: Schema.String,
  tool: Schema.String,
  text: Schema.String,
  options: optional(Schema.Array(Schema.String)),
  /** When an approval that nobody has given is denied. */
  expiresAt: optional(Count),
})
export type Ask = typeof Ask.Type

/** A value from outside, for a durable call's `waitFor`. `sent` is its time. */
export const Signal = Schema.Struct({ id: Schema.String, name: Schema.String, value: Json, sent: Count })
export type Signal = typeof Signal.Type

/** A question takes text. An approval takes `true`, `false`, or `"session"` to approve that tool from now on. */
export const Answer = Schema.Union(Schema.Boolean, Schema.String)
export type Answer = typeof Answer.Type

/** One item of a transcript, as the model sees it. */
export const Entry = Schema.Union(
  Schema.Struct({
    role: Schema.Literal("user"),
    seq: Count,
    source: Schema.Literal(...MessageKind.literals, "context", "summary", "brief", "nudge"),
    content: Schema.Array(Block),
  }),
  Schema.Struct({
    role: Schema.Literal("assistant"),
    seq: Count,
    content: Schema.Array(ReplyBlock),
    /** The model that replied, if a block has `meta`. */
    model: optional(ModelSpec.pick("provider", "id")),
  }),
  Schema.Struct({
    role: Schema.Literal("tool"),
    seq: Count,
    call: Schema.String,
    name: Schema.String,
    content: Schema.Array(Block),
    isError: Schema.Boolean,
  }),
)
export type Entry = typeof Entry.Type

/**
 * Why a model stopped: by itself (`end`), at its output limit (`length`), at the end of its window (`window`),
 * to be asked again (`pause`), or because it would not answer (`refusal`).
 */
export const Stop = Schema.Literal("end", "length", "window", "pause", "refusal")
export type Stop = typeof Stop.Type

/**
 * What went wrong with a request, named for its cure: `transient` is retried, `overflow` compacted, `thinking`,
 * `image` and `size` repaired, a bad `summary` asked for again, and `rejected` has none.
 */
export const FailureKind = Schema.Literal("transient", "overflow", "thinking", "image", "size", "summary", "rejected")
export type FailureKind = typeof FailureKind.Type

/**
 * What a repair takes out of the transcript. Files count as images, which are new until the model has replied to them.
 * `provider data` is every block's `meta`, and `latest input` is what came since the model's last reply.
 */
export const Removal = Schema.Literal(
  "signed thinking",
  "thinking",
  "new images",
  "old images",
  "images",
  "provider data",
  "latest input",
)
export type Removal = typeof Removal.Type

export const EndReason = Schema.Literal("completed", "cancelled", "failed", "limit")
export type EndReason = typeof EndReason.Type

export const DropReason = Schema.Literal("withdrawn", "superseded", "declined")
export type DropReason = typeof DropReason.Type
