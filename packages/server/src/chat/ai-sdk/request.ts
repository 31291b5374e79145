// What `useChat` posts. Of its history, only the newest user message and the answers are read.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Literal, optional, Struct, String as Text, Unknown } from "effect/Schema"
import type { Block } from "wakeline/effect"
import { decode } from "../body.ts"
import { FileName, Reason, readFile } from "../content.ts"
import { ClientId } from "../ids.ts"
import { invalid, type Refusal } from "../refusal.ts"
import type { Submission } from "../submit.ts"

const Body = Struct({
  id: ClientId,
  messages: Schema.Array(Struct({ id: Unknown, role: Literal("system", "user", "assistant"), parts: Unknown })),
  trigger: optional(Literal("submit-message", "regenerate-message")),
  messageId: optional(Schema.NullOr(Text)),
})

const UserMessage = Struct({ id: ClientId, parts: Schema.Array(Unknown) })
const Part = Schema.Union(
  Struct({ type: Literal("text"), text: Text }),
  Struct({ type: Literal("file"), url: Text, filename: optional(FileName) }),
)
const Approval = Struct({ id: Text, approved: Schema.Boolean, reason: optional(Reason) })

const isData = Schema.is(Struct({ type: Text.pipe(Schema.startsWith("data-")) }))
const isResponded = Schema.is(Struct({ state: Literal("approval-responded"), toolCallId: Unknown, approval: Unknown }))
const isOutput = Schema.is(Struct({ state: Literal("output-available"), toolCallId: Text, output: Unknown }))

/** A post of `useChat`. */
export interface UiRequest extends Submission {
  readonly id: string
  readonly regenerate: boolean
  /** The assistant message that the client will add the stream to. */
  readonly continues: unknown
  /** The approvals that the client has answered and has seen no outcome of, each with the id of its tool part. */
  readonly responded: ReadonlyMap<string, unknown>
}

const readMessage = Effect.fnUntraced(function* (value: unknown, index: number) {
  const { id, parts } = yield* decode(UserMessage, value, "messages", index)
  const blocks: Array<Block> = []
  for (const [at, given] of parts.entries()) {
    if (isData(given)) continue
    const part = yield* decode(Part, given, "messages", index, "parts", at)
    blocks.push(part.type === "text" ? part : yield* readFile(part.url, part.filename))
  }
  return { role: "user" as const, id, parts: blocks }
})

/** Checks a parsed body. */
export const readUiRequest = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<UiRequest, Refusal> {
  const { id, messages, trigger, messageId } = yield* decode(Body, json)
  const newest = messages.findLastIndex(({ role }) => role === "user")
  const replies = messages.filter(({ role }) => role === "assistant")
  if (newest < 0 && replies.length === 0) return yield* invalid('"messages" has no message of the user\'s. Send one.')

  const parts = replies.flatMap(({ parts }): ReadonlyArray<unknown> => (Array.isArray(parts) ? parts : []))
  const responses = yield* Effect.forEach(parts.filter(isResponded), ({ approval, toolCallId }) =>
    Effect.map(decode(Approval, approval, "approval"), (response) => ({ ...response, toolCallId })),
  )
  const approvals = new Map(responses.map(({ id, approved, reason }) => [id, { answer: approved, reason }]))
  const outputs = new Map(parts.filter(isOutput).map(({ toolCallId, output }) => [toolCallId, { answer: output }]))

  const isLast = newest === messages.length - 1
  return {
    id,
    message: newest < 0 ? undefined : { ...(yield* readMessage(messages[newest], newest)), isLast },
    responseTo: (ask) => (ask.kind === "approval" ? approvals.get(ask.id) : outputs.get(ask.call)),
    regenerate: trigger === "regenerate-message",
    continues: (replies.find(({ id }) => id === messageId) ?? (isLast ? undefined : replies.at(-1)))?.id,
    responded: new Map(responses.map(({ id, toolCallId }) => [id, toolCallId])),
  }
})
