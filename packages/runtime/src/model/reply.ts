// The check that every reply passes at the port, so that nothing which the fold cannot use reaches the log.
import { inspect } from "node:util"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { messageOf } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import type { JsonObject, ReplyBlock } from "../log/content.ts"
import { toJsonObject } from "../log/json.ts"
import { Stop } from "../log/records.ts"
import { ModelError, type Reply } from "./model.ts"

/**
 * A copy of the reply with only the known fields, and with its counts made whole. Asking again would be paid for again,
 * so a misfit is not retried. It is written out, because a `Schema` adds a twentieth to a step.
 */
export const decodeReply = (reply: Reply): Effect.Effect<Reply, ModelError> => {
  try {
    return Effect.succeed(replyOf(reply))
  } catch (cause) {
    return Effect.fail(new ModelError({ kind: "rejected", message: messageOf(cause), usage: knownUsage(reply), cause }))
  }
}

/** The counts in a reply or an error, if it has any that can be used. */
export const knownUsage = (holder: unknown): Reply["usage"] | undefined =>
  Option.getOrUndefined(Option.liftThrowable(usageOf)(Predicate.hasProperty(holder, "usage") && holder.usage))

const misfit = (place: string, expected: string, found: unknown): never => {
  throw new Error(
    `Cannot use the model's reply at ${place}: expected ${expected}, and found ${inspect(found, { depth: 0, maxStringLength: 50 })}.`,
  )
}

const fieldsAt = (value: unknown, place: string): Readonly<Record<string, unknown>> =>
  Predicate.isRecord(value) ? value : misfit(place, "an object", value)

const textAt = (value: unknown, place: string): string =>
  typeof value === "string" ? value : misfit(place, "text", value)

const countAt = (value: unknown, place: string): number => {
  const count = value ?? 0
  return typeof count === "number" && count >= 0 && count <= Number.MAX_SAFE_INTEGER
    ? Math.ceil(count)
    : misfit(place, "a count", value)
}

const replyOf = (reply: unknown): Reply => {
  const { content, stop, explanation, usage } = fieldsAt(reply, "its top")
  const blocks = Array.isArray(content) ? content.map(blockOf) : misfit("content", "a list", content)
  const bytes = blocks.reduce((sum, block) => sum + (block.type === "call" ? 0 : Buffer.byteLength(block.text)), 0)
  checkSize(bytes, MAX_CONTENT_BYTES, "The model's reply", "Lower the model's maxTokens.")

  return {
    content: blocks,
    stop: Stop.literals.find((known) => known === stop) ?? misfit("stop", `one of ${Stop.literals.join(", ")}`, stop),
    explanation: explanation === undefined ? undefined : textAt(explanation, "explanation"),
    usage: usageOf(usage),
  }
}

const usageOf = (usage: unknown): Reply["usage"] => {
  const counts = fieldsAt(usage, "usage")
  return {
    inputTokens: countAt(counts.inputTokens, "usage.inputTokens"),
    cacheReadTokens: countAt(counts.cacheReadTokens, "usage.cacheReadTokens"),
    cacheWriteTokens: countAt(counts.cacheWriteTokens, "usage.cacheWriteTokens"),
    outputTokens: countAt(counts.outputTokens, "usage.outputTokens"),
  }
}

const blockOf = (block: unknown, index: number): ReplyBlock => {
  const place = `content.${index}`
  const fields = fieldsAt(block, place)
  const known = contentOf(fields, place)
  return Predicate.isNullable(fields.meta)
    ? known
    : { ...known, meta: toJsonObject(fields.meta, `${place}.meta of the model's reply`) }
}

const contentOf = (fields: Readonly<Record<string, unknown>>, place: string): ReplyBlock => {
  const { type, text, signature, redacted, id, name, input, malformed } = fields
  switch (type) {
    case "text":
      return { type, text: textAt(text, `${place}.text`) }
    case "thinking":
      return {
        type,
        text: textAt(text, `${place}.text`),
        ...(signature !== undefined && { signature: textAt(signature, `${place}.signature`) }),
        ...(redacted === true && { redacted }),
      }
    case "call":
      // The runtime mends a call's id and arguments itself.
      return {
        type,
        id: typeof id === "string" ? id : "",
        name: textAt(name, `${place}.name`),
        input: input as JsonObject,
        ...(malformed !== undefined && { malformed: textAt(malformed, `${place}.malformed`) }),
      }
    default:
      return misfit(`${place}.type`, "text, thinking or call", type)
  }
}
