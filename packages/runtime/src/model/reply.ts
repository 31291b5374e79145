// The check that every reply passes at the port, so that nothing which the fold cannot use reaches the log.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked } from "../check.ts"
import { messageOf } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import { CallBlock, TextBlock, ThinkingBlock } from "../log/content.ts"
import { Stop } from "../log/records.ts"
import { ModelError, type Reply } from "./model.ts"

const { optional } = Schema
const Tokens = optional(Schema.Finite.pipe(Schema.nonNegative()))

/** The runtime mends a call's id and arguments itself. */
const LooseCall = Schema.Struct({ ...CallBlock.fields, id: optional(Schema.Unknown), input: optional(Schema.Unknown) })

const Usable = Schema.Struct({
  content: Schema.Array(Schema.Union(TextBlock, ThinkingBlock, LooseCall)),
  stop: Stop,
  explanation: optional(Schema.String),
  usage: Schema.Struct({
    inputTokens: Tokens,
    cacheReadTokens: Tokens,
    cacheWriteTokens: Tokens,
    outputTokens: Tokens,
  }),
})

/**
 * A copy of the reply with only the known fields, and with its counts made whole. Asking again would be paid for again,
 * so a misfit is not retried.
 */
export const decodeReply = (reply: Reply): Effect.Effect<Reply, ModelError> =>
  Effect.try({
    try: () => {
      const { content, stop, explanation, usage } = checked(Usable, reply, "model's reply")
      const bytes = content.reduce((sum, block) => sum + (block.type === "call" ? 0 : Buffer.byteLength(block.text)), 0)
      checkSize(bytes, MAX_CONTENT_BYTES, "The model's reply", "Lower the model's maxTokens.")
      const { inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0, outputTokens = 0 } = usage
      return {
        content: content as Reply["content"],
        stop,
        explanation,
        usage: {
          inputTokens: Math.ceil(inputTokens),
          cacheReadTokens: Math.ceil(cacheReadTokens),
          cacheWriteTokens: Math.ceil(cacheWriteTokens),
          outputTokens: Math.ceil(outputTokens),
        },
      }
    },
    catch: (cause) => new ModelError({ kind: "rejected", message: messageOf(cause), cause }),
  })
