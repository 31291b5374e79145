// The Promise API has the Effect API's names and meanings, which are documented there.
import type * as Fx from "../api/agent.ts"
import type * as Ctx from "../api/context.ts"
import type { Installer } from "../api/extension.ts"
import type { Infer, InputSchema } from "../api/schema.ts"
import type * as Tools from "../api/tool.ts"
import type * as Rerun from "../dry-run/rerun/rerun.ts"
import type { Content, Json } from "../log/content.ts"
import type { Delta, EventOf, EventType, SessionEvent } from "../log/events.ts"
import type { MessageKind } from "../log/records.ts"
import type * as Replay from "../replay/report.ts"
import type * as Rt from "../runtime/runtime.ts"
import type { Promised } from "./bridge.ts"

type Awaitable<A> = A | PromiseLike<A>

/** A capability: a function of the agent's context that is awaited before the agent starts. */
export type Extension = (ctx: AgentContext) => unknown

export type AgentOptions = Fx.AgentOptions<Extension>
export type SpawnOptions = Fx.SpawnOptions<Extension>
export type Definition = Rt.Definition<Extension, PromiseLike<AgentOptions>>
export type RuntimeOptions = Rt.RuntimeOptions<Extension, PromiseLike<AgentOptions>>
export type ReplayOptions = Replay.ReplayOptions<Extension>
export type RerunOptions = Rerun.RerunOptions<Extension>
export type Receipt<Output = Json> = Promised<Fx.Receipt<Output>>
export type Memory<A = Json> = Omit<Ctx.Memory<A>, "set"> & Promised<Pick<Ctx.Memory<A>, "set">>
export interface SharedMemory<A = Json> extends Promised<Omit<Ctx.SharedMemory<A>, "update">> {
  readonly update: (key: string, change: (value: A | undefined) => Awaitable<A | undefined>) => Promise<A | undefined>
}
export type Projection = Ctx.Projection<Awaitable<string | undefined>>

export interface ToolCall
  extends Omit<Tools.ToolCall<Agent>, "callTool" | "ask" | keyof Tools.Durable>,
    Promised<Pick<Tools.ToolCall, "callTool" | "ask" | "sleep">> {
  readonly step: <A>(name: string, run: (step: Tools.StepInfo) => Awaitable<A>) => Promise<A>
  readonly waitFor: <A = Json>(name: string, options?: Tools.WaitOptions) => Promise<A | undefined>
  /** Aborts on a cancel, an interrupting steer, a time-out or a close, unless that finds a durable call waiting. */
  readonly signal: AbortSignal
}

export interface ToolDefinition<S extends InputSchema> extends Tools.ToolTraits<S, Agent> {
  /** What it throws becomes an error result. */
  readonly run: (input: Infer<S>, call: ToolCall) => Awaitable<Tools.ToolOutput>
}

export interface Subscription<Type extends EventType> extends Omit<Ctx.Subscription<Type>, "handle"> {
  /** The signal aborts when the agent closes or the subscription is revoked. */
  readonly handle: (event: EventOf<Type>, signal: AbortSignal) => unknown
}

export interface Hooks {
  readonly beforeStep?: ((step: Ctx.StepInfo<Agent>) => Awaitable<Ctx.StepVerdict>) | undefined
  readonly beforeTool?: ((call: Ctx.CallInfo<Agent>) => Awaitable<Ctx.CallVerdict>) | undefined
  readonly afterTool?: ((result: Ctx.ResultInfo<Agent>) => Awaitable<Ctx.ResultVerdict>) | undefined
}

export interface AgentContext
  extends Installer,
    Promised<Pick<Ctx.AgentContext, "tool" | "section" | "emit" | "putBlob" | "getBlob" | "user" | "now" | "dryRun">> {
  readonly agent: Agent
  readonly context: (projection: Projection) => Ctx.Revoke
  readonly on: (listener: (event: SessionEvent | Delta) => unknown) => Ctx.Revoke
  readonly subscribe: <Type extends EventType>(subscription: Subscription<Type>) => Ctx.Revoke
  readonly hook: (hooks: Hooks) => Ctx.Revoke
  readonly descendants: (extension: Extension) => Ctx.Revoke
  readonly memory: <A = Json>(space: string) => Memory<A>
  readonly shared: <A = Json>(scope: string) => SharedMemory<A>
  readonly work: (task: (signal: AbortSignal) => unknown) => void
  /** Runs when the agent's scope ends. */
  readonly onClose: (finalizer: () => unknown) => void
}

export interface Agent
  extends Promised<Omit<Fx.Agent, "parent" | "ctx" | "followup" | "steer" | "inject" | "spawn" | "children">> {
  readonly parent: Agent | undefined
  readonly ctx: AgentContext
  followup<S extends InputSchema>(
    content: Content,
    options: Fx.FollowupOptions<S> & { readonly output: S },
  ): Promise<Receipt<Infer<S>>>
  followup(content: Content, options?: Fx.SendOptions): Promise<Receipt>
  steer(content: Content, options?: Fx.SteerOptions): Promise<Receipt>
  inject(content: Content, options?: Fx.InjectOptions): Promise<Receipt>
  spawn(options?: SpawnOptions): Promise<Agent>
  children(): Promise<ReadonlyArray<Agent>>
}

/** A runtime's `agents`. */
export type Definitions = Readonly<Record<string, Definition>>

type ParamsOf<D> = D extends (params: infer P, id: string) => unknown ? (unknown extends P ? Json : P) : Json

/** `Named`, checked against `Agents`. A name that is any `string`, and params that are any `Json`, are left to run time. */
type NamedIn<Agents, Name extends string, Params> = Omit<Rt.Named, "definition" | "params"> & {
  readonly definition?:
    | (string extends Name ? Name : Name extends keyof Agents ? Name : keyof Agents & string)
    | undefined
  readonly params?: (Json extends Params ? Json : Name extends keyof Agents ? ParamsOf<Agents[Name]> : Json) | undefined
} & { readonly params?: Params | undefined }

type SendOptions = Omit<Rt.AnySendOptions, keyof Rt.Named>

export interface Runtime
  extends Promised<Omit<Rt.Runtime, "agent" | "using" | "send" | "events" | "replay" | "shared">> {
  shared<A = Json>(scope: string): SharedMemory<A>
  agent(options?: AgentOptions & Rt.Named): Promise<Agent>
  using<A>(id: string, use: (agent: Agent) => Awaitable<A>, named?: Rt.Named): Promise<A>
  send<S extends InputSchema>(
    id: string,
    kind: "followup",
    content: Content,
    options: Rt.AnySendOptions & { readonly output: S },
  ): Promise<Receipt<Infer<S>>>
  send(...args: Parameters<Rt.Runtime["send"]>): Promise<Receipt>
  events<Deltas extends boolean | undefined = false>(
    id: string,
    options?: Rt.FollowOptions<Deltas>,
  ): AsyncIterable<Rt.Followed<Deltas>>
  replay(id: string, options?: ReplayOptions): Promise<Replay.ReplayReport>
}

/** A `Runtime` whose types know its `agents`, and check the names and params that it is given. */
export interface RuntimeOf<Agents> extends Omit<Runtime, "agent" | "using" | "send"> {
  agent<Name extends string = string, Params = Json>(
    options?: AgentOptions & NamedIn<Agents, Name, Params>,
  ): Promise<Agent>
  using<A, Name extends string = string, Params = Json>(
    id: string,
    use: (agent: Agent) => Awaitable<A>,
    named?: NamedIn<Agents, Name, Params>,
  ): Promise<A>
  send<S extends InputSchema, Name extends string = string, Params = Json>(
    id: string,
    kind: "followup",
    content: Content,
    options: SendOptions & NamedIn<Agents, Name, Params> & { readonly output: S },
  ): Promise<Receipt<Infer<S>>>
  send<Name extends string = string, Params = Json>(
    id: string,
    kind: MessageKind,
    content: Content,
    options?: SendOptions & NamedIn<Agents, Name, Params>,
  ): Promise<Receipt>
}
