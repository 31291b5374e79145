// What an AG-UI client posts. Only the newest user message and the answers to interrupts are read.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Literal, optional, Struct, String as Text, Unknown } from "effect/Schema"
import type { Block } from "wakeline/effect"
import { decode } from "../body.ts"
import { Reason, readFile } from "../content.ts"
import { ClientId } from "../ids.ts"
import type { Refusal } from "../refusal.ts"
import type { AskResponse, Submission } from "../submit.ts"

const Payload = Schema.Union(Text, Struct({ approved: Schema.Boolean, reason: optional(Reason) }))
const Resume = Schema.Union(
  Struct({ interruptId: Text, status: Literal("resolved"), payload: Payload }),
  Struct({ interruptId: Text, status: Literal("cancelled") }),
)
const Body = Struct({
  threadId: ClientId,
  runId: ClientId,
  messages: Schema.Array(Struct({ id: Unknown, role: Text, content: optional(Unknown) })),
  resume: optional(Schema.NullOr(Schema.Array(Resume))),
})

const Source = Schema.Union(
  Struct({ type: Literal("data"), value: Text, mimeType: Text }),
  Struct({ type: Literal("url"), value: Text }),
)
const Part = Schema.Union(
  Struct({ type: Literal("text"), text: Text }),
  Struct({ type: Literal("image", "document"), source: Source }),
)
const UserMessage = Struct({ id: ClientId, content: Schema.Union(Text, Schema.Array(Part)) })

/** A question cannot be denied, so the model is told this. */
const NO_ANSWER = "(The user chose not to answer.)"

/** The input of a run. */
interface RunRequest extends Submission {
  readonly threadId: string
  readonly runId: string
}

const readPart = (part: typeof Part.Type): Effect.Effect<Block, Refusal> => {
  if (part.type === "text") return Effect.succeed(part)
  const { source } = part
  return readFile(source.type === "url" ? source.value : `data:${source.mimeType};base64,${source.value}`)
}

const readMessage = Effect.fnUntraced(function* (value: unknown, index: number) {
  const { id, content } = yield* decode(UserMessage, value, "messages", index)
  const parts = typeof content === "string" ? [{ type: "text" as const, text: content }] : content
  return { role: "user" as const, id, parts: yield* Effect.forEach(parts, readPart) }
})

const responseOf = (entry: typeof Resume.Type, isQuestion: boolean): AskResponse => {
  if (entry.status === "cancelled") return { answer: isQuestion ? NO_ANSWER : false }
  const { payload } = entry
  return typeof payload === "string" ? { answer: payload } : { answer: payload.approved, reason: payload.reason }
}

/** Checks a parsed body. */
export const readRunRequest = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<RunRequest, Refusal> {
  const { threadId, runId, messages, resume } = yield* decode(Body, json)
  const newest = messages.findLastIndex(({ role }) => role === "user")
  const isLast = newest === messages.length - 1
  return {
    threadId,
    runId,
    message: newest < 0 ? undefined : { ...(yield* readMessage(messages[newest], newest)), isLast },
    responseTo: (ask) => {
      const entry = resume?.find(({ interruptId }) => interruptId === ask.id)
      return entry && responseOf(entry, ask.kind === "question")
    },
  }
})
