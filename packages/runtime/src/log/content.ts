import * as Schema from "effect/Schema"
import { MAX_NAME_LENGTH } from "../limits.ts"

export type Json = null | boolean | number | string | ReadonlyArray<Json> | JsonObject
export interface JsonObject {
  readonly [key: string]: Json
}

export const Json: Schema.Schema<Json> = Schema.suspend(() =>
  Schema.Union(Schema.Null, Schema.Boolean, Schema.Number, Schema.String, Schema.Array(Json), JsonObject),
).annotations({ identifier: "Json" })
export const JsonObject: Schema.Schema<JsonObject> = Schema.Record({ key: Schema.String, value: Json })

export const Count = Schema.NonNegativeInt

export const TextBlock = Schema.Struct({ type: Schema.Literal("text"), text: Schema.String })
export type TextBlock = typeof TextBlock.Type

export const ImageBlock = Schema.Struct({
  type: Schema.Literal("image"),
  mediaType: Schema.Literal("image/png", "image/jpeg", "image/gif", "image/webp"),
  /** Base64. */
  data: Schema.String,
})
export type ImageBlock = typeof ImageBlock.Type

export const FileBlock = Schema.Struct({
  type: Schema.Literal("file"),
  mediaType: Schema.Literal("application/pdf"),
  /** Base64. */
  data: Schema.String,
  name: Schema.optional(Schema.String.pipe(Schema.maxLength(MAX_NAME_LENGTH))),
})
export type FileBlock = typeof FileBlock.Type

/** A part of a message or of a tool's result. */
export const Block = Schema.Union(TextBlock, ImageBlock, FileBlock)
export type Block = typeof Block.Type

/** A provider's own data about a block of its reply. It goes back to the model that gave it, and to no other. */
const meta = Schema.optional(JsonObject)

export const ThinkingBlock = Schema.Struct({
  type: Schema.Literal("thinking"),
  text: Schema.String,
  /** The provider's opaque proof, which binds the block to everything before it. */
  signature: Schema.optional(Schema.String),
  /** The provider withheld the thinking: `signature` holds its encrypted form. */
  redacted: Schema.optional(Schema.Boolean),
  meta,
})
export type ThinkingBlock = typeof ThinkingBlock.Type

export const CallBlock = Schema.Struct({
  type: Schema.Literal("call"),
  id: Schema.String,
  name: Schema.String,
  input: JsonObject,
  /** Why the arguments could not be read. Such a call has an empty `input` and never runs. */
  malformed: Schema.optional(Schema.String),
  meta,
})
export type CallBlock = typeof CallBlock.Type

/** A part of a model's reply. */
export const ReplyBlock = Schema.Union(Schema.Struct({ ...TextBlock.fields, meta }), ThinkingBlock, CallBlock)
export type ReplyBlock = typeof ReplyBlock.Type

/** What a sender or a tool may pass: a string, or text, image and file blocks. */
export type Content = string | ReadonlyArray<Block>

export const toBlocks = (content: Content): ReadonlyArray<Block> =>
  typeof content === "string" ? [{ type: "text", text: content }] : content

/** The text blocks of some content, joined. */
export const textOf = (blocks: ReadonlyArray<Block | ReplyBlock>): string =>
  blocks
    .filter((block) => block.type === "text")
    .filter((block) => block.text !== "" || !hasMeta(block))
    .map(({ text }) => text)
    .join("\n")

export const hasMeta = (block: Block | ReplyBlock): boolean => "meta" in block && block.meta !== undefined

/** An image or a file. */
export const isMedia = (block: Block | ReplyBlock): block is ImageBlock | FileBlock =>
  block.type === "image" || block.type === "file"

export const isBlank = (block: Block | ReplyBlock): boolean => block.type === "text" && !/\S/.test(block.text)
