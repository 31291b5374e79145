// The public shape of a runtime. `make.ts` implements it.

import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type {
  Agent,
  AgentOptions,
  AnswerOptions,
  EventsOptions,
  FollowupOptions,
  InjectOptions,
  Receipt,
  Result,
  ScheduleOptions,
  SteerOptions,
} from "../api/agent.ts"
import type { Extension, SharedMemory } from "../api/context.ts"
import type { Infer, InputSchema } from "../api/schema.ts"
import type { CheckOptions, CheckReport } from "../dry-run/check/findings.ts"
import type { WakelineError } from "../errors.ts"
import type { Content, Json, JsonObject } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import type { OutputDelta } from "../log/part.ts"
import type { Answer, Message, MessageKind, Schedule } from "../log/records.ts"
import type { SessionInfo } from "../log/store.ts"
import type { LanguageModel } from "../model/ai-sdk/model.ts"
import type { Model } from "../model/model.ts"
import type { Price } from "../model/prices.ts"
import type { ReplayDiverged, ReplayOptions, ReplayReport } from "../replay/report.ts"
import type { ConversationMessage } from "../session/conversation/types.ts"
import type { MessagesOptions } from "../session/messages.ts"
import type { OpenAsk, OpenWait, Status } from "../session/status.ts"
import type { ForkOptions } from "../transfer/fork.ts"
import type { Clock } from "./clock.ts"
import type { Database } from "./database.ts"

/** How to open a session of some kind: options, or a function of the session's stored parameters, which may be asynchronous. */
export type Definition<Use = Extension, Later = Effect.Effect<AgentOptions<Use>, unknown>> =
  | AgentOptions<Use>
  // biome-ignore lint/suspicious/noExplicitAny: each definition names its own parameter type
  | ((params: any, id: string) => AgentOptions<Use> | Later)

export interface RuntimeOptions<Use = Extension, Later = Effect.Effect<AgentOptions<Use>, unknown>> {
  /** A SQLite file, `:memory:`, or another database, such as `postgres(url)` from `wakeline/cluster`. */
  readonly db: string | Database
  /** For SQLite. `power`, the default, syncs each commit. `process` survives only the death of the process. */
  readonly durability?: "power" | "process" | undefined
  /** `false` refuses a database that is new or of an earlier format, and leaves it as it is. */
  readonly upgrade?: boolean | undefined
  /** For agents that name none. Reading, sending and replaying need no model. */
  readonly model?: Model | LanguageModel | undefined
  readonly agents?: Readonly<Record<string, Definition<Use, Later>>> | undefined
  /** By model id. They override the built-in table. */
  readonly prices?: Readonly<Record<string, Price>> | undefined
  /**
   * Keep opening the sessions of `agents` that have work due and no owner: all, or those that it picks. A node of a
   * cluster always resumes its whole share, since no other will.
   */
  readonly resume?: boolean | ((session: SessionInfo) => boolean) | undefined
  /** How long a session that no handle holds may stay idle in memory. 30 seconds by default. */
  readonly unloadMs?: number | undefined
  /** What timers, schedules and events' times go by, such as `testClock()` from `wakeline/testing`. */
  readonly clock?: Clock | undefined
}

/** Names one of the runtime's `agents`. The session stores both fields, so that any process can reopen it. Only `agent` changes those that it has. */
export interface Named {
  readonly definition?: string | undefined
  readonly params?: Json | undefined
  /** Whose session it is, from its creation on. Children and forks inherit it, and naming another is `InvalidInput`. */
  readonly user?: string | undefined
}

export interface SessionFilter {
  /** Only root sessions with work waiting, in themselves or in a descendant. */
  readonly due?: boolean | undefined
  /** Only sessions with this literal text, in any letter case, in a message, a reply or a result. */
  readonly search?: string | undefined
  readonly user?: string | undefined
  /** Only root sessions. */
  readonly roots?: boolean | undefined
  /** Only this root session and its descendants. */
  readonly root?: string | undefined
  /** The size of a page. */
  readonly limit?: number | undefined
  /** The last item of the previous page. */
  readonly after?: Pick<SessionInfo, "id" | "updated"> | undefined
}

/** The first event that holds a searched text: that text as it is written there, and up to 60 characters on each side. */
export interface Match {
  readonly seq: number
  readonly before: string
  readonly text: string
  readonly after: string
}

/** A session in a listing. It has a `match` if the listing is a search. */
export interface ListedSession extends SessionInfo {
  readonly match?: Match | undefined
}

/** What a session and its descendants are doing. */
export interface Overview extends Pick<SessionInfo, "created" | "root">, Pick<Inspection, "status" | "asks"> {
  /** Whether any runtime holds the tree now. */
  readonly owned: boolean
  /** Why this runtime's last try to open the session from its definition failed, if it did. */
  readonly failure?: string | undefined
  /** The messages that are stored, and not in the log yet. */
  readonly mail: ReadonlyArray<Message>
  /** The descendants that have work under way, parents first. */
  readonly subagents: ReadonlyArray<{
    readonly id: string
    readonly parent: string
    readonly title: string
    readonly state: "running" | "waiting" | "paused"
  }>
}

/** What an agent's methods of the same names give, with mail counted as pending. */
export interface Inspection {
  /** A turn whose process was killed or closed is `paused`. */
  readonly status: Status
  readonly pending: ReadonlyArray<Message>
  readonly asks: ReadonlyArray<OpenAsk>
  readonly schedules: ReadonlyArray<Schedule>
  /** What the durable calls of the session and its descendants wait for. */
  readonly waits: ReadonlyArray<OpenWait>
}

export interface SignalOptions {
  /** Sending again with the same id has no further effect. */
  readonly id?: string | undefined
}

/** An `accepted` signal is stored. */
export interface SignalReceipt {
  readonly id: string
  readonly outcome: "accepted" | "duplicate"
}

export type AnySendOptions = FollowupOptions & SteerOptions & InjectOptions & Named

export interface FollowOptions<Deltas extends boolean | undefined = boolean | undefined> extends EventsOptions {
  /** Also give text, thinking and progress as they stream, beginning with what has streamed so far. */
  readonly deltas?: Deltas
}

/** What `events` yields. */
export type Followed<Deltas> = SessionEvent | (Deltas extends true ? OutputDelta : never)

type Attempt<A> = Effect.Effect<A, WakelineError>

export interface Runtime {
  /** Opens or creates a session and owns it until the handle closes. One id gives one handle. */
  agent(options?: AgentOptions & Named): Attempt<Agent>
  /** Lends a session to `use`, reopening it from its definition if need be. It unloads again once idle. */
  using<A, E, R>(
    id: string,
    use: (agent: Agent) => Effect.Effect<A, E, R>,
    named?: Named,
  ): Effect.Effect<A, E | WakelineError, R>
  /** Sends to a session, whoever owns it. With a `definition`, a missing session is created. */
  send<S extends InputSchema>(
    id: string,
    kind: "followup",
    content: Content,
    options: AnySendOptions & { readonly output: S },
  ): Attempt<Receipt<Infer<S>>>
  send(id: string, kind: MessageKind, content: Content, options?: AnySendOptions): Attempt<Receipt>
  /** Answers an ask of the session or a descendant, whoever owns it. `false` unless this answer is the one logged. */
  answer(id: string, ask: string, answer: Answer, options?: AnswerOptions): Attempt<boolean>
  /** An agent's `schedule` and `unschedule`, for a session that exists, whoever owns it. */
  schedule(id: string, options: ScheduleOptions): Attempt<Schedule>
  unschedule(id: string, key: string): Attempt<boolean>
  /** Ends the turn, in the session and its descendants, whoever owns it, and parks the inbox. */
  cancel(id: string): Attempt<void>
  /** Gives a JSON value to one `waitFor` of that name in the session's tree, now or later. It starts no turn. */
  signal(id: string, name: string, value?: unknown, options?: SignalOptions): Attempt<SignalReceipt>
  /** Takes a message back, whoever owns the session. `false` when it is no longer waiting. */
  withdraw(id: string, message: string): Attempt<boolean>
  /** Changes a message, whoever owns the session. `false` when it is no longer waiting. */
  edit(id: string, message: string, content: Content): Attempt<boolean>
  /** Lets a parked inbox or a paused turn go on, whoever owns the session. With no owner, it is opened here or left due. */
  wake(id: string): Attempt<void>

  events<Deltas extends boolean | undefined = false>(
    id: string,
    options?: FollowOptions<Deltas>,
  ): Stream.Stream<Followed<Deltas>, WakelineError>
  /** The conversation as people read it, oldest first. Compaction does not shorten it. */
  messages(id: string, options?: MessagesOptions): Attempt<ReadonlyArray<ConversationMessage>>
  session(id: string): Attempt<SessionInfo>
  /** Looks at a session without opening it, whoever owns it. */
  inspect(id: string): Attempt<Inspection>
  /** A look at a session and its descendants that is cheap to repeat: it reads only the events since the last. */
  overview(id: string): Attempt<Overview>
  /** The names of its `agents`. */
  definitions(): Effect.Effect<ReadonlyArray<string>>
  /** Waits for a message's result, whoever owns the session: `closed` after `waitMs`, and nothing for an unknown id. */
  result(id: string, message: string, options?: { readonly waitMs?: number | undefined }): Attempt<Result | undefined>
  /** Most recently active first, children included. */
  sessions(filter?: SessionFilter): Attempt<ReadonlyArray<ListedSession>>
  /** The open asks of all sessions, or of one user's. */
  asks(filter?: Pick<SessionFilter, "user">): Attempt<ReadonlyArray<OpenAsk>>
  /** One space of a session's `ctx.memory`, without opening the session. */
  memory(id: string, space: string): Attempt<JsonObject>
  /** Memory across sessions, under a name of your choice such as `user:ann`. */
  shared<A = Json>(scope: string): SharedMemory<A>
  /** The exact HTTP body of a session's `n`th model request, counted from 1. Retries count once. */
  request(id: string, n: number): Attempt<string>
  /** Runs the real loop against a stored session and its children. It needs no model and writes nothing. */
  replay(id: string, options?: ReplayOptions): Effect.Effect<ReplayReport, WakelineError | ReplayDiverged>
  /** Holds today's `agents` against the stored sessions. It calls no model, runs no tool and writes nothing. */
  check(options?: CheckOptions): Attempt<CheckReport>
  /** Bytes that a session stored with `ctx.putBlob`. */
  blob(id: string, hash: string): Attempt<Uint8Array | undefined>

  /** Copies a session's prefix to a new one, and closes its open calls, asks and pending messages. */
  fork(id: string, options?: ForkOptions): Attempt<{ readonly id: string; readonly at: number }>
  /** A root session with its children, blobs and mail, as JSON Lines. Each element ends in a newline. */
  export(id: string): Stream.Stream<string, WakelineError>
  /** Stores an export, all of it or nothing, and gives its session's id. A stream is never held whole. */
  import(recording: string | Uint8Array | AsyncIterable<string | Uint8Array>): Attempt<string>
  /** Removes a root session and its children, and gives the space back. Its forks stay whole. With `force`, one that is open anywhere is cancelled and closed first. */
  delete(id: string, options?: { readonly force?: boolean | undefined }): Attempt<void>
  /** Deletes the root sessions that have been quiet for that long and have no owner, no work due, no open ask and no waiting followup or steer. */
  prune(options: { readonly olderThanMs: number }): Attempt<ReadonlyArray<string>>

  /** Lets running steps finish for `drainMs`, then closes every agent and the database. */
  close(options?: { readonly drainMs?: number | undefined }): Effect.Effect<void>
}

/** The runtime as a service. `layer` provides it. */
export const Runtime: Context.Tag<Runtime, Runtime> = Context.GenericTag<Runtime>("wakeline/Runtime")
