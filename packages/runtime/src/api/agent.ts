// The public shape of an agent. `agent/handle.ts` implements it.
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { Attempt, WakelineError } from "../errors.ts"
import type { Content, Json } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import type { Answer, DropReason, EndReason, Entry, Limits, Message, Schedule, Sender, Usage } from "../log/records.ts"
import type { LanguageModel } from "../model/ai-sdk/model.ts"
import type { Model } from "../model/model.ts"
import type { Outcome } from "../session/inbox.ts"
import type { OpenAsk, Status } from "../session/status.ts"
import type { AgentContext, Extension } from "./context.ts"
import type { Infer, InputSchema } from "./schema.ts"
import type { Tool } from "./tool.ts"

export type Permissions = "read-only" | "workspace" | "full"

/** The parts of the loop's policy that a host may set. They are logged, so a session replays without its host. */
export interface PolicyOptions {
  /** The share of the context window at which the history is compacted. 0.8 by default. */
  readonly compactAt?: number | undefined
  /** How often the same steps may give the same results before the turn ends. 8 by default, and `false` for no limit. */
  readonly maxRepeats?: number | false | undefined
  /** How often a request is tried again after a failure that may pass. 6 by default. */
  readonly maxRetries?: number | undefined
}

export interface AgentOptions<Use = Extension> {
  /** The session to open or create. A new one is named at random. */
  readonly id?: string | undefined
  /** A model, or the id of another model from the provider that the parent or the runtime uses. */
  readonly model?: Model | LanguageModel | string | undefined
  /** Finishes a turn whose model has failed for good, or has refused. */
  readonly fallback?: Model | LanguageModel | string | undefined
  readonly system?: string | undefined
  readonly tools?: ReadonlyArray<Tool> | undefined
  readonly use?: ReadonlyArray<Use> | undefined
  /** The names of the parent's tools that a child sees, or a test of each name. All, by default. */
  readonly inherit?: ReadonlyArray<string> | ((name: string) => boolean) | undefined
  /** `workspace` by default. A child gets no more than its parent has. */
  readonly permissions?: Permissions | undefined
  readonly limits?: Limits | undefined
  /** A child has its parent's by default. */
  readonly policy?: PolicyOptions | undefined
  /** Whether someone answers asks: `true` by default, and `"tree"` to be asked for children's approvals too. */
  readonly interactive?: boolean | "tree" | undefined
  /** Do nothing until a waking message or `wake()`. */
  readonly paused?: boolean | undefined
  /** Where a tool's result is cut. 50,000 by default. */
  readonly maxOutputChars?: number | undefined
}

export interface SpawnOptions<Use = Extension> extends AgentOptions<Use> {
  /** Start a new child from the parent's transcript. */
  readonly fork?: boolean | undefined
  /** The call that the child works for, which takes the child's turn with it if it is stopped. It gives the default `id`. */
  readonly call?: string | undefined
}

export interface SendOptions {
  /** Makes the send idempotent for the life of the session. */
  readonly id?: string | undefined
  /** The user by default, and the host for an inject. */
  readonly sender?: Sender | undefined
  /** Holds the message back until this time: a `Date`, or milliseconds since 1970. */
  readonly at?: Date | number | undefined
}

export interface ScheduleOptions {
  /** Replaces the schedule with the same key. */
  readonly key: string
  /** Five fields, or six with seconds first. */
  readonly cron: string
  /** An IANA name, such as `Europe/Berlin`. UTC by default. */
  readonly timeZone?: string | undefined
  readonly content: Content
}

export interface FollowupOptions<S extends InputSchema = InputSchema> extends SendOptions {
  /** Asks for a typed result. */
  readonly output?: S | undefined
}

export interface SteerOptions extends SendOptions {
  /** Decline the steer unless this turn is running. */
  readonly turn?: number | undefined
  /** Stop the running stream or tools, and deliver at once. */
  readonly interrupt?: boolean | undefined
  /** With `false`, a paused agent stays paused, and a parked inbox takes the message as an inject. */
  readonly unpark?: boolean | undefined
}

export interface InjectOptions extends SendOptions {
  /** Replaces a waiting inject with the same key. */
  readonly key?: string | undefined
}

/** How the turn that took a message ended. `closed` is not final: the handle closed first. */
export interface Result<Output = Json> {
  readonly reason: EndReason | DropReason | "closed"
  readonly text: string
  readonly output?: Output
  readonly error?: string
  readonly usage: Usage
  /** 0 when no turn took the message. */
  readonly turn: number
}

export interface Receipt<Output = Json> {
  readonly id: string
  readonly outcome: Outcome
  readonly result: () => Effect.Effect<Result<Output>>
}

/** Both are logged with the answer. */
export interface AnswerOptions {
  /** Who answered. */
  readonly by?: string | undefined
  /** Why. The model is told the reason for a denial. */
  readonly reason?: string | undefined
}

export interface EventsOptions {
  /** Begin after this `seq`. */
  readonly after?: number | undefined
  /** Include the events of descendants. */
  readonly children?: boolean | undefined
  /** `false` ends the stream after the stored events. */
  readonly follow?: boolean | undefined
}

export interface Agent {
  /** The id of its session. */
  readonly id: string
  readonly parent: Agent | undefined
  readonly depth: number
  readonly permissions: Permissions
  readonly ctx: AgentContext

  /** Asks for a turn of its own. Like each send, it succeeds once the message is committed. */
  followup<S extends InputSchema>(
    content: Content,
    options: FollowupOptions<S> & { readonly output: S },
  ): Attempt<Receipt<Infer<S>>>
  followup(content: Content, options?: SendOptions): Attempt<Receipt>
  /** Joins the running turn at its next step, or starts one. */
  steer(content: Content, options?: SteerOptions): Attempt<Receipt>
  /** Rides along with the next step, and never causes one. */
  inject(content: Content, options?: InjectOptions): Attempt<Receipt>
  result(id: string): Effect.Effect<Result>

  pending(): Effect.Effect<ReadonlyArray<Message>>
  /** `false` when the message is no longer waiting. */
  edit(id: string, content: Content): Attempt<boolean>
  withdraw(id: string): Attempt<boolean>

  /** Sends a followup at each occurrence. Those that were missed, or come while the last one waits, merge into one. */
  schedule(options: ScheduleOptions): Attempt<Schedule>
  schedules(): Effect.Effect<ReadonlyArray<Schedule>>
  /** `false` when there is none with this key. A followup that it has already sent stays. */
  unschedule(key: string): Attempt<boolean>

  asks(): Effect.Effect<ReadonlyArray<OpenAsk>>
  /** `false` when the ask is no longer open. */
  answer(id: string, answer: Answer, options?: AnswerOptions): Attempt<boolean>

  /** Ends the turn, here and in all descendants, and parks the inbox. */
  cancel(): Attempt<void>
  /** Drains a parked or paused inbox. */
  wake(): Attempt<void>
  /** Waits until no turn runs or is due, here or in a descendant. A turn that waits for an ask is idle. */
  idle(): Effect.Effect<void>
  /** Replaces the history by a summary before the next step. `false` when that failed or gained nothing. */
  compact(): Attempt<boolean>
  /** Ends the scope. The inbox and a running turn are kept for the next open. */
  close(): Effect.Effect<void>

  status(): Effect.Effect<Status>
  /** What the model can still see. */
  transcript(): Effect.Effect<ReadonlyArray<Entry>>
  /** Stored events and then live ones, with no gap or repeat, until the agent closes. */
  events(options?: EventsOptions): Stream.Stream<SessionEvent, WakelineError>
  /** The whole text of a call's result, also where the model saw it cut. */
  output(callId: string): Attempt<string | undefined>

  /** Opens or creates a child in a scope inside this agent's. */
  spawn(options?: SpawnOptions): Attempt<Agent>
  /** The children that are open. */
  children(): Effect.Effect<ReadonlyArray<Agent>>
}
