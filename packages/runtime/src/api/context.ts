import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { WakelineError } from "../errors.ts"
import type { Block, Content, Json, JsonObject } from "../log/content.ts"
import type { Delta, EventOf, EventType, SessionEvent } from "../log/events.ts"
import type { Section } from "../log/records.ts"
import type { Agent } from "./agent.ts"
import type { Tool } from "./tool.ts"

/** Ends a registration before its scope does. */
export type Revoke = () => void

/** An answer given at once, or by an Effect. */
export type Eventually<A> = A | Effect.Effect<A, unknown>

export type Listener = (event: SessionEvent | Delta) => void

/** Text that is rendered before each step, and appended when it differs from what the model can still see. */
export interface Projection<Rendered = Eventually<string | undefined>> {
  readonly name: string
  /** Nothing, or blank text, retracts what was shown. */
  readonly render: () => Rendered
  /** Render only after a compaction: for what the model knows until then, such as its own notes. */
  readonly afterCompaction?: boolean | undefined
}

/** Events that the host must not miss, such as answers to post and approvals to ask for. */
export interface Subscription<Type extends EventType = EventType> {
  /** Under this name the log keeps how far the subscription has got. */
  readonly name: string
  readonly types: ReadonlyArray<Type>
  /** Gets one event at a time, in order. A failure, or a kill before its success is logged, repeats the event. */
  readonly handle: (event: EventOf<Type>) => Eventually<unknown>
}

export interface StepInfo<A = Agent> {
  readonly agent: A
  readonly turn: number
  /** The step about to begin, counted from 1 in its turn. */
  readonly step: number
}

export interface CallInfo<A = Agent> {
  readonly agent: A
  readonly callId: string
  readonly name: string
  readonly input: JsonObject
}

export interface ResultInfo<A = Agent> extends CallInfo<A> {
  readonly content: ReadonlyArray<Block>
  readonly isError: boolean
}

// biome-ignore-start lint/suspicious/noConfusingVoidType: a hook with no objection returns nothing
export type StepVerdict = { readonly stop: string } | void
export type CallVerdict = { readonly deny: string } | void
export type ResultVerdict = { readonly content: Content; readonly isError?: boolean | undefined } | void
// biome-ignore-end lint/suspicious/noConfusingVoidType: see above

/** A hook that fails counts as an objection. Tool hooks also see the calls of the agent's descendants. */
export interface Hooks {
  readonly beforeStep?: ((step: StepInfo) => Eventually<StepVerdict>) | undefined
  readonly beforeTool?: ((call: CallInfo) => Eventually<CallVerdict>) | undefined
  readonly afterTool?: ((result: ResultInfo) => Eventually<ResultVerdict>) | undefined
  /** @internal Wraps each run of a tool, and so sees its end by a cancel too. It gets a proxy under its own name. */
  readonly aroundTool?:
    | ((call: CallInfo, tool: Tool, run: Effect.Effect<unknown, unknown>) => Effect.Effect<unknown, unknown>)
    | undefined
}

/** Values that an extension keeps in the session's log. They survive restarts, compaction and forks. */
export interface Memory<A = Json> {
  readonly get: (key: string) => A | undefined
  /** Sorted by key. */
  readonly entries: () => ReadonlyArray<readonly [string, A]>
  /** Stores all of `values` in one commit. `undefined` removes a key. */
  readonly set: (
    values: Readonly<Record<string, A | undefined>>,
    options?: { readonly until?: "turn" },
  ) => Effect.Effect<void, WakelineError>
}

/** Values that all sessions and processes on one database share. They are in no log, fork or export. */
export interface SharedMemory<A = Json> {
  readonly get: (key: string) => Effect.Effect<A | undefined, WakelineError>
  /** Sorted by key. */
  readonly entries: () => Effect.Effect<ReadonlyArray<readonly [string, A]>, WakelineError>
  /** Stores all of `values` in one commit. `undefined` removes a key. */
  readonly set: (values: Readonly<Record<string, A | undefined>>) => Effect.Effect<void, WakelineError>
  /** Replaces a value atomically, and gives the new one. If another writer comes first, `change` is called again. */
  readonly update: <E = never>(
    key: string,
    change: (value: A | undefined) => A | undefined | Effect.Effect<A | undefined, E>,
  ) => Effect.Effect<A | undefined, E | WakelineError>
}

/** An agent's scope, as extensions see it. All that is registered here ends with the agent. */
export interface AgentContext {
  readonly agent: Agent
  /** True in `check` and `rerun`. The session is a scratch copy then, and an extension must change nothing outside it. */
  readonly dryRun: boolean
  /** Offers a tool from the next turn on. It shadows an earlier or inherited one of the same name. */
  readonly tool: (tool: Tool) => Revoke
  /** Adds to the system prompt or, after the session's first request, to the transcript. */
  readonly section: (section: Section) => Revoke
  readonly context: (projection: Projection) => Revoke
  /** Hears this agent's events once they are committed, and its deltas. */
  readonly on: (listener: Listener) => Revoke
  /** Handles events at least once, across restarts. Until it has, the agent is not idle and its session is due. */
  readonly subscribe: <Type extends EventType>(subscription: Subscription<Type>) => Revoke
  readonly hook: (hooks: Hooks) => Revoke
  /** Runs an extension in the scope of each descendant that opens from now on. */
  readonly descendants: (extension: Extension) => Revoke
  readonly memory: <A = Json>(space: string) => Memory<A>
  /** The same as the runtime's `shared`. */
  readonly shared: <A = Json>(scope: string) => SharedMemory<A>
  /** Whose session it is, if the host said. */
  readonly user: string | undefined
  /** The time by the runtime's clock, in milliseconds since 1970. */
  readonly now: () => number
  /** Logs an event of type `custom`. */
  readonly emit: (name: string, data?: unknown) => Effect.Effect<void, WakelineError>
  /** Stores bytes with the session, once, and gives their SHA-256 in hex. */
  readonly putBlob: (bytes: Uint8Array) => Effect.Effect<string, WakelineError>
  readonly getBlob: (hash: string) => Effect.Effect<Uint8Array | undefined, WakelineError>
  /** How many tokens the window of the agent's model holds. */
  readonly contextWindow: Effect.Effect<number>
  /** Where the store lies on this machine. Never open these: closing one drops the locks that the process holds. */
  readonly storeFiles: ReadonlyArray<string>
  /** Forks work that will end in a message. Until it is done, the agent is not idle and its session is due. */
  readonly work: (effect: Effect.Effect<unknown, unknown>) => Effect.Effect<void>
  /** The agent's scope, for what a tool starts and must outlive its call. */
  readonly scope: Scope.Scope
}

/** A capability: a function of the agent's context that runs, in the agent's scope, before the agent starts. */
// biome-ignore lint/suspicious/noConfusingVoidType: an extension that only registers returns nothing
export type Extension = (ctx: AgentContext) => Effect.Effect<unknown, unknown, Scope.Scope> | Revoke | void
