// The bodies that the API takes and gives.
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { NonNegativeInt as Count, optional, String as Text } from "effect/Schema"
import type { CallPart } from "wakeline/conversation"
import { SessionEvent } from "wakeline/effect"
import { parseTime } from "wakeline/port"

type EventSchema<Type> = Extract<(typeof SessionEvent.members)[number], { readonly Type: { readonly type: Type } }>

/** The log defines messages, asks and usage. Taking them from its events keeps the API from drifting. */
const logged = <Type extends SessionEvent["type"]>(type: Type): EventSchema<Type> => {
  const schema = SessionEvent.members.find(
    (event): event is EventSchema<Type> => event.fields.type.literals[0] === type,
  )
  if (schema === undefined) throw new Error(`The log has no event "${type}".`)
  return schema
}

const ENVELOPE = ["session", "seq", "time", "type"] as const
const ended = logged("turn.ended").fields
const Usage = ended.usage.annotations({ identifier: "Usage" })

/** Any JSON object. */
export const JsonObject = Schema.Record({ key: Text, value: logged("custom").fields.data })

/** A message that waits in a session's inbox or mail. */
export const Message = logged("message.queued")
  .omit(...ENVELOPE)
  .annotations({ identifier: "Message" })

/** Text, or text, image and file blocks. */
export const Content = Schema.Union(Text, Message.fields.content).annotations({ identifier: "Content" })

const IsoTime = Schema.transformOrFail(Text, Schema.Number, {
  decode: (text, _, ast) => {
    const time = parseTime(text)
    const problem = new ParseResult.Type(ast, text, "Expected a time with an offset, such as 2030-01-31T09:00:00Z")
    return time === undefined ? ParseResult.fail(problem) : ParseResult.succeed(time)
  },
  encode: (time) => ParseResult.succeed(new Date(time).toISOString()),
})

/** What every send takes. */
export const Send = Schema.Struct({
  content: Content,
  id: optional(Text.annotations({ description: "Makes the send idempotent for the life of the session." })),
  at: optional(
    Schema.Union(IsoTime, Schema.JsonNumber).annotations({
      description: "Holds the message back until this time: ISO 8601 with an offset, or milliseconds since 1970.",
    }),
  ),
  create: optional(Schema.Boolean.annotations({ description: "With `false`, a session that is new is not created." })),
})

/** What each kind of send takes besides. */
export const sendOptions = {
  followup: { output: optional(JsonObject.annotations({ description: "The JSON Schema of a typed result." })) },
  steer: {
    turn: optional(Count.annotations({ description: "Decline the steer unless this turn is running." })),
    interrupt: optional(Schema.Boolean.annotations({ description: "Stop the running stream or tools." })),
  },
  inject: { key: optional(Text.annotations({ description: "Replaces a waiting inject with the same key." })) },
}

/** What became of a message that is committed. */
export const Receipt = Schema.Struct({
  id: Text,
  outcome: Schema.Literal("started", "queued", "steered", "duplicate", "declined", "accepted", "scheduled"),
}).annotations({ identifier: "Receipt" })

/** How the turn that took a message ended. */
export const Result = Schema.Struct({
  reason: Schema.Literal(...ended.reason.literals, ...logged("message.dropped").fields.reason.literals),
  text: Text,
  output: ended.output,
  error: ended.error,
  usage: Usage,
  turn: Count,
}).annotations({ identifier: "Result" })

/** A message that has no result yet. */
export const NoResult = Schema.Struct({ reason: Schema.Literal("pending") }).annotations({ identifier: "NoResult" })

/** An open approval or question, of the session or of a descendant. */
export const Ask = Schema.Struct({
  ...logged("ask.opened").omit(...ENVELOPE).fields,
  session: Text,
  input: JsonObject,
}).annotations({ identifier: "Ask" })

/** A followup that is sent again and again. */
export const Schedule = logged("schedule.set")
  .omit(...ENVELOPE)
  .annotations({ identifier: "Schedule" })

/** A durable call's wait for a time or a signal, in the session or a descendant. */
export const Wait = Schema.Struct({
  ...logged("wait.started").omit("seq", "time", "type").fields,
  tool: Text,
}).annotations({ identifier: "Wait" })

/** Text for a question. For an approval `true`, `false`, or `"session"` to approve that tool from now on. */
export const Answer = logged("ask.answered").fields.answer

const list = <A>(item: Schema.Schema<A>): Schema.Schema<Array<A>> => Schema.mutable(Schema.Array(item))
const place = { seq: Count, time: Count }

const Call: Schema.Schema<CallPart> = Schema.Struct({
  type: Schema.Literal("call"),
  seq: Count,
  id: Text,
  name: Text,
  input: JsonObject,
  state: Schema.Literal("open", "finished", "stopped"),
  started: Schema.Boolean,
  background: Schema.optionalWith(Schema.Literal(true), { exact: true }),
  result: optional(logged("tool.finished").omit("session", "type", "call", "name", "waited")),
  asks: list(
    Schema.Struct({
      ...logged("ask.opened").omit("session", "type", "converted").fields,
      answered: optional(logged("ask.answered").omit("session", "type", "id")),
    }),
  ),
  inner: list(Schema.suspend(() => Call)),
  children: list(Text),
}).annotations({ identifier: "Call" })

/** A delivered message, or a turn's output up to the user's next message. */
export const ConversationMessage = Schema.Union(
  Schema.Struct({
    id: Text,
    role: Schema.Literal("user", "system"),
    ...place,
    ...Message.pick("kind", "sender").fields,
    parts: Schema.Array(Schema.extend(Message.fields.content.value, Schema.Struct({ seq: Count }))),
  }),
  Schema.Struct({
    id: Text,
    role: Schema.Literal("assistant"),
    ...place,
    parts: Schema.Array(
      Schema.Union(Schema.Struct({ type: Schema.Literal("text", "thinking"), seq: Count, text: Text }), Call),
    ),
    end: optional(
      Schema.Struct({
        ...place,
        reason: Schema.Literal(...ended.reason.literals, "steered"),
        error: ended.error,
        output: ended.output,
      }),
    ),
  }),
).annotations({ identifier: "ConversationMessage" })

/** Times are milliseconds since 1970. */
const SessionInfo = Schema.Struct({
  id: Text,
  parent: Schema.NullOr(Text),
  root: Text,
  title: Text,
  user: Schema.optional(Text),
  definition: Schema.NullOr(Text),
  params: JsonObject.value,
  seq: Count,
  created: Count,
  updated: Count,
  due: Schema.Boolean,
  wakeAt: optional(Count),
  asking: optional(Schema.Literal(true)),
})

/** A session in a listing. With `search`, it has the first event that holds the text, and the words around that. */
export const ListedSession = Schema.Struct({
  ...SessionInfo.fields,
  match: optional(Schema.Struct({ seq: Count, before: Text, text: Text, after: Text })),
}).annotations({ identifier: "SessionInfo" })

const Status = Schema.Struct({
  state: Schema.Literal("idle", "running", "waiting", "parked", "paused", "closed"),
  turn: Count,
  seq: Count,
  pending: Count,
  working: Schema.Boolean,
  model: Text,
  context: Schema.Struct({ tokens: Schema.Number, window: Schema.Number }),
  usage: Schema.Struct({ turn: Usage, agent: Usage, tree: Usage }),
}).annotations({ identifier: "Status" })

/** One session, with what it is doing. */
export const Session = Schema.Struct({ ...SessionInfo.fields, status: Status }).annotations({ identifier: "Session" })

/** What a session and its descendants are doing, and what waits. */
export const Overview = Schema.Struct({
  created: Count,
  root: Text,
  status: Status,
  owned: Schema.Boolean,
  cannotOpen: optional(Text),
  mail: Schema.Array(Message),
  asks: Schema.Array(Ask),
  subagents: Schema.Array(
    Schema.Struct({ id: Text, parent: Text, title: Text, state: Schema.Literal("running", "waiting", "paused") }),
  ),
}).annotations({ identifier: "Overview" })
