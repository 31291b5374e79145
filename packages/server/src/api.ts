// The HTTP API. The routes, their checks and the OpenAPI document all come from this definition.
import * as HttpApi from "@effect/platform/HttpApi"
import * as Endpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiMiddleware from "@effect/platform/HttpApiMiddleware"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import * as HttpApiSecurity from "@effect/platform/HttpApiSecurity"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { Description, Summary, Title, Version } from "@effect/platform/OpenApi"
import * as Schema from "effect/Schema"
import { BooleanFromString as Flag, optional, String as Text } from "effect/Schema"
import manifest from "../../../package.json" with { type: "json" }
import * as Body from "./schemas.ts"

const problem = <const Tags extends readonly [string, ...Array<string>]>(status: number, ...tags: Tags) =>
  Schema.Struct({ _tag: Schema.Literal(...tags), message: Text }).annotations(
    HttpApiSchema.annotations({ status, description: tags.join(" or ") }),
  )

/** Each failure is `{ _tag, message }`, with the status that its tag has here. */
export const Problem = Schema.Union(
  problem(400, "InvalidInput"),
  problem(401, "Unauthorized"),
  problem(403, "Forbidden"),
  problem(404, "UnknownSession", "NotFound"),
  problem(409, "SessionBusy", "NotWaiting"),
  problem(413, "TooLarge"),
  problem(429, "InboxFull"),
  problem(500, "InternalError"),
  problem(503, "AgentClosed", "StoreError"),
)
export type Problem = typeof Problem.Type

/** Asks for the server's bearer token. */
export class Authorization extends HttpApiMiddleware.Tag<Authorization>()("wakeline/Authorization", {
  failure: Problem,
  security: { bearer: HttpApiSecurity.bearer },
}) {}

/** Reads a body within its limit, and hands on the request with it. */
export class JsonBody extends HttpApiMiddleware.Tag<JsonBody>()("wakeline/JsonBody", {
  failure: Problem,
  provides: HttpServerRequest,
}) {}

const Whole = Text.pipe(
  Schema.pattern(/^\d{1,15}$/, { message: () => "Expected a whole number" }),
  Schema.compose(Schema.NumberFromString),
)

/** The last item of the previous page. An id may have colons of its own. */
const Cursor = Schema.transform(
  Text.pipe(Schema.pattern(/^\d{1,15}:./s, { message: () => "Expected UPDATED:ID, from the last session of a page" })),
  Schema.Struct({ updated: Schema.Number, id: Text }),
  {
    decode: (text) => ({ updated: Number.parseInt(text, 10), id: text.slice(text.indexOf(":") + 1) }),
    encode: ({ updated, id }) => `${updated}:${id}`,
  },
)

const id = HttpApiSchema.param("id", Text)
const message = HttpApiSchema.param("message", Text)
const ask = HttpApiSchema.param("ask", Text)
const key = HttpApiSchema.param("key", Text)
const name = HttpApiSchema.param("name", Text)
const scope = HttpApiSchema.param("scope", Text)
const n = HttpApiSchema.param("n", Whole)

/** A misspelt field is refused, since ignoring it would do something other than what was asked. */
const exactly = <Fields extends Schema.Struct.Fields>(fields: Fields): Schema.Struct<Fields> =>
  Schema.Struct(fields).annotations({ parseOptions: { onExcessProperty: "error" } })

const reads = HttpApiGroup.make("reads")
  .annotate(Description, "These open no agent, and work whoever owns the session.")
  .add(
    Endpoint.get("sessions", "/sessions")
      .annotate(Summary, "List sessions, children included, most recently active first")
      .setUrlParams(
        exactly({
          search: optional(Text),
          due: optional(Flag),
          user: optional(Text),
          roots: optional(Flag),
          root: optional(Text),
          limit: optional(Whole),
          after: optional(Cursor),
        }),
      )
      .addSuccess(Schema.Array(Body.ListedSession)),
  )
  .add(Endpoint.get("session")`/sessions/${id}`.annotate(Summary, "A session and its status").addSuccess(Body.Session))
  .add(
    Endpoint.get("overview")`/sessions/${id}/overview`
      .annotate(Summary, "What a session and its descendants are doing, and what waits. It is cheap to poll")
      .addSuccess(Body.Overview),
  )
  .add(
    Endpoint.get("about", "/about")
      .annotate(Summary, "Why a send to a new id would create no session, if it would not")
      .addSuccess(Schema.Struct({ cannotCreate: optional(Text) })),
  )
  .add(
    Endpoint.get("events")`/sessions/${id}/events`
      .annotate(Summary, "Stored events and then live ones, as server-sent events")
      .annotate(
        Description,
        "`data` is one event as JSON. `id` is its `seq`, and is left out for a delta or a descendant's event.",
      )
      .setUrlParams(
        exactly({ after: optional(Whole), follow: optional(Flag), children: optional(Flag), deltas: optional(Flag) }),
      )
      .setHeaders(Schema.Struct({ "last-event-id": optional(Whole) }))
      .addSuccess(HttpApiSchema.Text({ contentType: "text/event-stream" })),
  )
  .add(
    Endpoint.get("messages")`/sessions/${id}/messages`
      .annotate(Summary, "The conversation, oldest first: the newest `limit` messages whose `seq` is below `before`")
      .setUrlParams(exactly({ limit: optional(Whole), before: optional(Whole) }))
      .addSuccess(Schema.Array(Body.ConversationMessage)),
  )
  .add(
    Endpoint.get("result")`/sessions/${id}/results/${message}`
      .annotate(Summary, "Wait for a message's result, for at most `wait` seconds if that is given")
      .setUrlParams(exactly({ wait: optional(Whole) }))
      .addSuccess(Body.Result)
      .addSuccess(Body.NoResult, { status: 202 }),
  )
  .add(
    Endpoint.get("queue")`/sessions/${id}/queue`
      .annotate(Summary, "The messages that wait, oldest first")
      .addSuccess(Schema.Array(Body.Message)),
  )
  .add(
    Endpoint.get("asks")`/sessions/${id}/asks`
      .annotate(Summary, "Open approvals and questions")
      .addSuccess(Schema.Array(Body.Ask)),
  )
  .add(
    Endpoint.get("schedules")`/sessions/${id}/schedules`
      .annotate(Summary, "The schedules, each with its next occurrence")
      .addSuccess(Schema.Array(Body.Schedule)),
  )
  .add(
    Endpoint.get("waits")`/sessions/${id}/waits`
      .annotate(Summary, "The times and signals that durable calls wait for")
      .addSuccess(Schema.Array(Body.Wait)),
  )
  .add(
    Endpoint.get("shared")`/shared/${scope}`
      .annotate(Summary, "The keys and values of one scope of shared memory")
      .addSuccess(Body.JsonObject),
  )
  .add(
    Endpoint.get("request")`/sessions/${id}/requests/${n}`
      .annotate(Summary, "The exact body of the nth model request, counted from 1, summary requests included")
      .addSuccess(HttpApiSchema.Text({ contentType: "application/json" })),
  )
  .middleware(Authorization)

const writes = HttpApiGroup.make("writes")
  .annotate(Description, "Each answers after its commit. A send creates its session if that is new.")
  .add(
    Endpoint.post("followup")`/sessions/${id}/followup`
      .annotate(Summary, "Send a message that gets a turn of its own")
      .setPayload(exactly({ ...Body.Send.fields, ...Body.sendOptions.followup }))
      .addSuccess(Body.Receipt),
  )
  .add(
    Endpoint.post("steer")`/sessions/${id}/steer`
      .annotate(Summary, "Send a message that joins the running turn, or starts one")
      .setPayload(exactly({ ...Body.Send.fields, ...Body.sendOptions.steer }))
      .addSuccess(Body.Receipt),
  )
  .add(
    Endpoint.post("inject")`/sessions/${id}/inject`
      .annotate(Summary, "Send a message that rides along with the next step")
      .setPayload(exactly({ ...Body.Send.fields, ...Body.sendOptions.inject }))
      .addSuccess(Body.Receipt),
  )
  .add(
    Endpoint.patch("edit")`/sessions/${id}/queue/${message}`
      .annotate(Summary, "Change a waiting message")
      .setPayload(exactly({ content: Body.Content })),
  )
  .add(Endpoint.del("withdraw")`/sessions/${id}/queue/${message}`.annotate(Summary, "Withdraw a waiting message"))
  .add(
    Endpoint.post("answer")`/sessions/${id}/asks/${ask}`
      .annotate(Summary, 'Answer a question with text, or an approval with true, false or "session"')
      .setPayload(exactly({ answer: Body.Answer, by: optional(Text), reason: optional(Text) })),
  )
  .add(
    Endpoint.post("signal")`/sessions/${id}/signals/${name}`
      .annotate(Summary, "Give a value to one `waitFor` of this name, now or later")
      .setPayload(exactly({ value: optional(Body.JsonObject.value), id: Body.Send.fields.id }))
      .addSuccess(Schema.Struct({ id: Text, outcome: Schema.Literal("accepted", "duplicate") })),
  )
  .add(
    Endpoint.put("schedule")`/sessions/${id}/schedules/${key}`
      .annotate(Summary, "Add or replace a schedule, which sends a followup at each occurrence")
      .setPayload(exactly({ cron: Text, timeZone: optional(Text), content: Body.Content }))
      .addSuccess(Body.Schedule),
  )
  .add(Endpoint.del("unschedule")`/sessions/${id}/schedules/${key}`.annotate(Summary, "Remove a schedule"))
  .add(
    Endpoint.put("remember")`/shared/${scope}/${key}`
      .annotate(Summary, "Store a value in shared memory")
      .setPayload(exactly({ value: Body.JsonObject.value })),
  )
  .add(Endpoint.del("forget")`/shared/${scope}/${key}`.annotate(Summary, "Remove a key from shared memory"))
  .add(Endpoint.post("cancel")`/sessions/${id}/cancel`.annotate(Summary, "End the turn and park the inbox"))
  .add(Endpoint.post("wake")`/sessions/${id}/wake`.annotate(Summary, "Drain a parked inbox"))
  .add(
    Endpoint.post("fork")`/sessions/${id}/fork`
      .annotate(Summary, "Copy a session, up to the event `at` or the turn `beforeTurn`, to the new session `as`")
      .setPayload(exactly({ at: optional(Schema.Int), beforeTurn: optional(Schema.Int), as: optional(Text) }))
      .addSuccess(Schema.Struct({ id: Text, at: Schema.Int }), { status: 201 }),
  )
  // The last runs first, so no body is read without the token.
  .middleware(JsonBody)
  .middleware(Authorization)

const open = HttpApiGroup.make("open")
  .annotate(Description, "This needs no token.")
  .add(
    Endpoint.get("health", "/health")
      .annotate(Summary, "Whether the server is up")
      .addSuccess(Schema.Struct({ ok: Schema.Literal(true) })),
  )

/** Every route but `/openapi.json` and the viewer's. One with no stated success answers 204. */
export const api = HttpApi.make("wakeline")
  .annotate(Version, manifest.version)
  .annotate(Title, "wakeline")
  .add(reads)
  .add(writes)
  .add(open)
  .addError(Problem)
