import * as Schema from "effect/Schema"
import { optional, String as Text } from "effect/Schema"
import { Block, Count, Json, JsonObject, ReplyBlock } from "./content.ts"
import { PolicyChange } from "./policy.ts"
import {
  Answer,
  Ask,
  DropReason,
  EndReason,
  Entry,
  FailureKind,
  Frame,
  Header,
  Limits,
  Message,
  Removal,
  Schedule,
  Signal,
  Stop,
  Usage,
} from "./records.ts"

const Blocks = Schema.Array(Block)
const envelope = { session: Text, seq: Count, time: Count }

const event = <Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  description: string,
  fields: Fields,
) => Schema.Struct({ ...envelope, type: Schema.Literal(type), ...fields }).annotations({ description })

const result = {
  call: Text,
  name: Text,
  content: Blocks,
  isError: Schema.Boolean,
  details: optional(Json),
  spill: optional(Text),
  hook: optional(Schema.Literal("denied", "changed")),
  waited: optional(Schema.Boolean),
}

/** What the loop decides. Each follows from the events before it, which is what replay checks. */
const decisions = [
  event("turn.started", "A turn began.", { turn: Count }),
  event("message.delivered", "A message left the inbox and joined the transcript.", {
    id: Text,
    frame: optional(Frame),
  }),
  event("model.requested", "A request went to the model.", { step: Count, renderer: Count, digest: Text }),
  event("tool.started", "A call is about to run.", { call: Text, name: Text }),
  event("step.interrupted", "An interrupting steer or a cancel discarded the running request.", {}),
  event("turn.nudged", "The runtime told the model what form to answer in, to go on, or to change course.", {
    cause: Schema.Literal("brief", "truncated", "output", "repeat", "continue"),
    text: Text,
  }),
  event("request.repaired", "What the provider refused was taken out of the transcript. Starts an epoch.", {
    removed: Removal,
  }),
  event("compaction.started", "A summary was requested. The last `keep` entries will stay as they are.", {
    keep: Count,
    renderer: Count,
    digest: Text,
  }),
  event("turn.ended", "A turn ended. It is the result of each of `messages`.", {
    turn: Count,
    reason: EndReason,
    text: Text,
    output: optional(Json),
    error: optional(Text),
    usage: Usage,
    messages: Schema.Array(Text),
  }),
] as const

/** What the loop cannot derive. Replay feeds these to it by `seq`. */
const inputs = [
  event("session.created", "The first event. A child names its parent, and `user` is whose session it is.", {
    parent: optional(Text),
    user: optional(Text),
  }),
  event("session.defined", "The session was opened from a named definition.", { definition: Text, params: Json }),
  event("session.forked", "The events before this one came from another session.", { from: Text }),
  event("transcript.seeded", "A child began from its parent's transcript.", { entries: Schema.Array(Entry) }),
  event("limits.set", "The limits of a turn changed.", { limits: Limits }),
  event("header.set", "The model, system prompt or tools changed, which starts an epoch. So may the policy.", {
    ...Header.fields,
    policy: optional(PolicyChange),
  }),
  event("policy.set", "These parts of the policy changed. The provider sees nothing of it.", { policy: PolicyChange }),
  event("message.queued", "A message entered the inbox.", Message.fields),
  event("message.edited", "A waiting message got new content.", { id: Text, content: Blocks }),
  event("message.dropped", "A message left the inbox undelivered.", { id: Text, reason: DropReason }),
  event("message.due", "The time that a message waited for has come.", { id: Text }),
  event("schedule.set", "A schedule was added, or replaced the one with its key.", Schedule.fields),
  event("schedule.removed", "A schedule was removed.", { key: Text }),
  event("schedule.fired", "A schedule occurred. Its followup comes next, unless the last one still waits.", {
    key: Text,
    next: Count,
  }),
  event("cancel.requested", "The turn is to end, and the inbox is parked.", {}),
  event(
    "command.handled",
    "An answer, cancel, withdrawal or close came by mail. It is `applied` unless it came too late.",
    { id: Text, applied: Schema.Boolean },
  ),
  event("inbox.woken", "A parked inbox may drain again.", {}),
  event("turn.resumed", "What was running was lost to a kill or a close, and the turn goes on.", {}),
  event("context.projected", "Runtime context joined the transcript. Empty text retracts it.", {
    name: Text,
    text: Text,
  }),
  event("step.stopped", "A hook, or the budget of an ancestor, ended the turn before a request.", {
    reason: EndReason,
    error: Text,
  }),
  event("model.retried", "An attempt failed and was discarded. The next follows after `waitMs`.", {
    attempt: Count,
    error: Text,
    waitMs: Count,
    usage: optional(Usage),
  }),
  event("model.replied", "The model answered in full.", {
    content: Schema.Array(ReplyBlock),
    stop: Stop,
    explanation: optional(Text),
    usage: Usage,
  }),
  event(
    "model.failed",
    "A request failed for good. `window` is the limit that an overflow error named. `refused` marks a summary that the model would not write.",
    {
      kind: FailureKind,
      error: Text,
      refused: optional(Schema.Boolean),
      window: optional(Count),
      usage: optional(Usage),
    },
  ),
  event("output.rejected", "The final answer does not fit the schema of the typed result.", { problem: Text }),
  event(
    "ask.opened",
    "A call waits for an approval or an answer. `converted` has a digest of each argument that the tool's schema changed.",
    { ...Ask.fields, converted: optional(Schema.Record({ key: Text, value: Text })) },
  ),
  event("ask.answered", "An ask was answered, perhaps with who did it and why.", {
    id: Text,
    answer: Answer,
    by: optional(Text),
    reason: optional(Text),
  }),
  event("tool.suspended", "An idempotent call has stopped running, to wait or because its agent is closing.", {
    call: Text,
    reason: Schema.Literal("child", "time", "signal", "close"),
  }),
  event("tool.continued", "A suspended call runs again.", { call: Text }),
  event("tool.finished", "A call has its result. `spill` names the blob with all of a result that was cut.", result),
  event("tool.stepped", "A step of a durable call gave a value, or threw.", {
    call: Text,
    name: Text,
    value: optional(Json),
    error: optional(Text),
  }),
  event(
    "wait.started",
    "A durable call began to wait for the time `until`, for a signal of this name, or for the first of the two.",
    { call: Text, name: Text, until: optional(Count), signal: optional(Text) },
  ),
  event("wait.due", "The time of a wait has come. A signal that was sent before it still counts.", {
    call: Text,
    name: Text,
  }),
  event("wait.ended", "A wait is over. `signal` is the id of the signal that it took, if any.", {
    call: Text,
    name: Text,
    signal: optional(Text),
    value: optional(Json),
  }),
  event("background.opened", "A call goes on in the background. Its `tool.finished` only tells the model so.", {
    call: Text,
  }),
  event("background.started", "A background call is about to run, perhaps again.", { call: Text }),
  event("background.finished", "A background call has its result, which a message then brings to the model.", {
    ...result,
    cancelled: optional(Schema.Boolean),
  }),
  event("inner.started", "The tool of the call `outer` is calling another. The model sees nothing of it.", {
    outer: Text,
    call: Text,
    name: Text,
    input: JsonObject,
  }),
  event("inner.finished", "An inner call has its result.", { outer: Text, ...result }),
  event("signal.received", "A signal came for this tree. It is kept until a wait takes it.", Signal.fields),
  event("signal.taken", "A wait of this session or of a descendant took a signal.", { id: Text }),
  event("compaction.requested", "The host asked for a compaction.", {}),
  event("compaction.finished", "A summary replaced the history. Starts an epoch.", { summary: Text, usage: Usage }),
  event("child.opened", "A child was spawned or reopened. Its new events follow `after`.", {
    child: Text,
    call: optional(Text),
    after: Count,
  }),
  event("child.spent", "A descendant used tokens.", { child: Text, usage: Usage }),
  event("child.alarm", "The earliest time that a child's subtree waits for changed. Without `at`, it has none.", {
    child: Text,
    at: optional(Count),
  }),
  event("child.closed", "A child's scope ended. It is `finished` if it has no work left.", {
    child: Text,
    finished: optional(Schema.Boolean),
  }),
  event("memory.set", "An extension stored a value, or without `value` removed one.", {
    space: Text,
    key: Text,
    value: optional(Json),
    until: optional(Schema.Literal("turn")),
  }),
  event("custom", "An event of the host's or an extension's own.", { name: Text, data: Json }),
] as const

/** A row of a session's log. */
export const SessionEvent = Schema.Union(...decisions, ...inputs)
export type SessionEvent = typeof SessionEvent.Type

export type EventType = SessionEvent["type"]
export type EventOf<Type extends EventType> = Extract<SessionEvent, { readonly type: Type }>

/** An event before the journal gives it its place. */
export type Draft<Type extends EventType = EventType> = {
  readonly [T in Type]: Omit<EventOf<T>, keyof typeof envelope>
}[Type]

/** The `type` of every event that a log can hold. */
export const eventTypes: ReadonlySet<string> = new Set(
  SessionEvent.members.map(({ fields }) => fields.type.literals[0]),
)

const decisionTypes: ReadonlySet<string> = new Set(decisions.map(({ fields }) => fields.type.literals[0]))

export const isDecision = (event: SessionEvent): boolean => decisionTypes.has(event.type)

/** What listeners hear as it happens, and the log does not keep. */
export type Delta =
  | { readonly type: "text.delta" | "thinking.delta"; readonly session: string; readonly text: string }
  | { readonly type: "tool.progress"; readonly session: string; readonly call: string; readonly text: string }
  /** The log cannot be written. The agent does nothing that it cannot log, and goes on when it can. */
  | { readonly type: "store.failed"; readonly session: string; readonly text: string }
