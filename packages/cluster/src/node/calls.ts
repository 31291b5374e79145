// An agent's method calls and errors as JSON, to send between nodes.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { String as Text } from "effect/Schema"
import {
  type Agent,
  AgentClosed,
  InboxFull,
  InvalidInput,
  SessionBusy,
  StoreError,
  UnknownSession,
  type WakelineError,
} from "wakeline/effect"

/** The methods that another node carries out as they are. Only the first group takes arguments. */
export const FORWARDED = {
  requests: ["edit", "withdraw", "output", "schedule", "unschedule"],
  commands: ["cancel", "wake", "compact"],
  queries: ["pending", "schedules", "asks", "status", "transcript"],
} as const

const Method = Schema.Literal(...Object.values(FORWARDED).flat(), "idle", "close", "permissions")
/** What a handle asks of the session's node. It does the rest through the database. */
export type Method = typeof Method.Type

/** The agent checks the arguments, as it does those of any caller. */
export const Call = Schema.Struct({ session: Text, method: Method, args: Schema.Array(Schema.Unknown) })
/** A method of one session, with its arguments. */
export type Call = typeof Call.Type

/** Makes a call on the agent itself. */
export const perform = (agent: Agent, { method, args }: Call): Effect.Effect<unknown, WakelineError> =>
  method === "permissions" ? Effect.succeed(agent.permissions) : Reflect.apply(agent[method], agent, args)

const asClass = <Fields, Encoded, Class extends Fields>(
  fields: Schema.Schema<Fields, Encoded>,
  type: new (fields: Fields) => Class,
): Schema.Schema<Class, Encoded> =>
  Schema.transform(fields, Schema.instanceOf(type), {
    decode: (plain) => new type(plain),
    encode: (error) => error,
  })

/** A `WakelineError`, which arrives as the class that it left as. */
export const Failure = Schema.Union(
  asClass(Schema.Struct({ _tag: Schema.Literal("AgentClosed"), session: Text }), AgentClosed),
  asClass(Schema.Struct({ _tag: Schema.Literal("SessionBusy"), session: Text, owner: Text }), SessionBusy),
  asClass(Schema.Struct({ _tag: Schema.Literal("UnknownSession"), session: Text }), UnknownSession),
  asClass(
    Schema.Struct({
      _tag: Schema.Literal("InboxFull"),
      session: Text,
      limit: Schema.Number,
      byteLimit: Schema.optionalWith(Schema.Number, { exact: true }),
    }),
    InboxFull,
  ),
  asClass(Schema.Struct({ _tag: Schema.Literal("InvalidInput"), message: Text }), InvalidInput),
  asClass(
    Schema.Struct({
      _tag: Schema.Literal("StoreError"),
      reason: Schema.Literal("unavailable", "unusable", "damaged"),
      message: Text,
      inDoubt: Schema.optionalWith(Schema.Boolean, { exact: true }),
    }),
    StoreError,
  ),
)

/** Whether a call failed at the agent, and not on the way. */
export const isFailure = Schema.is(Failure)

/** Whether the session is between two nodes, so that the call may be tried again. */
export const isMoving = ({ _tag }: WakelineError): boolean => _tag === "SessionBusy" || _tag === "AgentClosed"
