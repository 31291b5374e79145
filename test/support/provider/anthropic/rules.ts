// What the Messages API refuses, beyond what every provider does.
import type Anthropic from "@anthropic-ai/sdk"
import type { Conversation, Image } from "../conversation.ts"
import { type Body, blocksOf } from "./read.ts"
import { signatureViolations } from "./signatures.ts"

const FIELDS: Readonly<Record<string, string>> = {
  request: "model max_tokens messages system tools tool_choice stream thinking output_config cache_control metadata",
  thinking_config: "type display budget_tokens",
  output_config: "effort format",
  tool: "name description input_schema cache_control eager_input_streaming",
  text: "type text cache_control",
  image: "type source cache_control",
  document: "type source title cache_control",
  thinking: "type thinking signature",
  redacted_thinking: "type data",
  tool_use: "type id name input caller cache_control",
  tool_result: "type tool_use_id content is_error cache_control",
}

const MAGIC: Readonly<Record<string, string>> = {
  "image/png": "\x89PNG",
  "image/jpeg": "\xff\xd8\xff",
  "image/gif": "GIF8",
  "image/webp": "RIFF",
}

function* extraFields(path: string, kind: string, value: object | undefined): Iterable<string> {
  const known = FIELDS[kind]?.split(" ") ?? []
  for (const key of Object.keys(value ?? {})) {
    if (!known.includes(key)) yield `${path}${key}: Extra inputs are not permitted`
  }
}

function* settings(body: Body): Iterable<string> {
  yield* extraFields("", "request", body)
  yield* extraFields("thinking.", "thinking_config", body.thinking)
  yield* extraFields("output_config.", "output_config", body.output_config)
  if (body.stream !== true) yield "stream: this provider only streams"
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1) yield "max_tokens: Input should be a positive integer"
  if (body.tools === null) yield "tools: Input should be a valid list"

  const forced = body.tool_choice?.type === "any" || body.tool_choice?.type === "tool"
  if (forced) yield 'tool_choice: types "tool" and "any" are not supported for this model'

  for (const [index, tool] of (body.tools ?? []).entries()) {
    yield* extraFields(`tools.${index}.`, "tool", tool)
    if (Object.keys(tool.input_schema.properties ?? {}).some((key) => !/^[\w.-]{1,64}$/.test(key))) {
      yield `tools.${index}.input_schema.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'`
    }
  }
}

function* block(path: string, item: Anthropic.ContentBlockParam): Iterable<string> {
  yield* extraFields(`${path}.`, item.type, item)
  if (item.type === "text" && item.text === "") yield `${path}: text content blocks must be non-empty`
  if (item.type === "text" && !/\S/.test(item.text)) yield `${path}: text blocks must contain non-whitespace text`

  if (item.type === "tool_use") {
    const isObject = typeof item.input === "object" && item.input !== null && !Array.isArray(item.input)
    if (!/^[\w-]+$/.test(item.id)) yield `${path}.id: String should match pattern '^[a-zA-Z0-9_-]+$'`
    if (!/^.{1,200}$/s.test(item.name)) yield `${path}.name: String should have 1 to 200 characters`
    if (!isObject) yield `${path}.input: Input should be a valid dictionary`
  }

  if (item.type === "tool_result") {
    const inner = item.content === "" ? [] : blocksOf(item.content)
    if (item.is_error && inner.length === 0) yield `${path}: content cannot be empty if \`is_error\` is true`
    for (const [index, part] of inner.entries()) {
      if (item.is_error && part.type !== "text") yield `${path}: all content must be type \`text\` in an error`
      if (part.cache_control) yield `${path}: cache_control may not be specified within \`tool_result.content\``
      if (part.type === "text" || part.type === "image") yield* block(`${path}.content.${index}`, part)
    }
  }
}

function* blocks(body: Body): Iterable<string> {
  const system = body.system === "" ? [] : blocksOf(body.system)
  for (const [index, item] of system.entries()) yield* block(`system.${index}`, item)

  for (const [index, { content }] of body.messages.entries()) {
    if (content.length === 0) yield `messages.${index}: all messages must have non-empty content`
    for (const [at, item] of blocksOf(content).entries()) yield* block(`messages.${index}.content.${at}`, item)
  }

  const markable = [body, ...(body.tools ?? []), ...system, ...body.messages.flatMap((m) => blocksOf(m.content))]
  const marks = markable.filter((item) => "cache_control" in item).length
  if (marks > 4) yield `A maximum of 4 blocks with cache_control may be provided. Found ${marks}.`
}

function* image({ mediaType, data }: Image, count: number): Iterable<string> {
  const head = Buffer.from(data.slice(0, 32), "base64")
  const maxSide = count > 20 ? 2000 : 8000
  if (data.length > 10 * 1024 * 1024) yield "image.source.base64: image exceeds 10 MB maximum"
  if (!head.toString("latin1").startsWith(MAGIC[mediaType] ?? "\0")) {
    yield `image.source.base64: Image does not match the provided media type ${mediaType}`
  } else if (mediaType === "image/png" && head.length === 24) {
    const side = Math.max(head.readUInt32BE(16), head.readUInt32BE(20))
    if (side > maxSide) yield `image.source.base64: image dimensions exceed max allowed size: ${maxSide} pixels`
  }
}

function* contents({ messages }: Conversation): Iterable<string> {
  for (const [index, { role, parts }] of messages.entries()) {
    const thinks = parts.some((part) => part.type === "thinking")
    if (thinks && role !== "assistant") yield `messages.${index}: \`thinking\` may only be in \`assistant\` messages`
    if (parts.at(-1)?.type === "thinking") {
      yield `messages.${index}: The final block in an assistant message cannot be \`thinking\`.`
    }
  }

  const images = messages
    .flatMap((message) => message.parts)
    .flatMap((part) => (part.type === "image" ? part : part.type === "result" ? part.images : []))
  if (images.length > 600) yield "Too many images: a request may hold 600"
  for (const each of images) yield* image(each, images.length)
}

export function* violations(body: Body, conversation: Conversation): Iterable<string> {
  yield* settings(body)
  yield* blocks(body)
  yield* contents(conversation)
  yield* signatureViolations(conversation)
}
