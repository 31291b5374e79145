import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import { Handle } from "../agent/handle.ts"
import { reportListener } from "../agent/registry.ts"
import type * as Fx from "../api/agent.ts"
import type * as Ctx from "../api/context.ts"
import { INSTALL, setUp } from "../api/extension.ts"
import { Callable, checked } from "../check.ts"
import type { WakelineError } from "../errors.ts"
import type { Content } from "../log/content.ts"
import { call, iterate, memoize, promisify, run } from "./bridge.ts"
import { outsideTasks } from "./host-context.ts"
import { sharedFacade } from "./shared.ts"
import type { Agent, AgentContext, Extension, Receipt } from "./types.ts"

/** Runs a send, and gives its receipt in the form of the Promise API. */
export const sent = async <Output>(
  send: Effect.Effect<Fx.Receipt<Output>, WakelineError>,
): Promise<Receipt<Output>> => {
  const { id, outcome, result } = await run(send)
  return { id, outcome, result: () => run(result()) }
}

const toEffectExtension =
  (extension: Extension): Ctx.Extension =>
  (ctx) =>
    call(() => extension(contextFacade(ctx)))

const WithExtensions = Schema.Struct({ use: Schema.optional(Schema.Array(Callable)) }).annotations({
  title: "an object of options",
})

/** Converts the extensions in `use`. Throws `InvalidInput`. */
export const toEffectOptions = <Options extends Fx.AgentOptions<Extension>>(
  options: Options,
): Omit<Options, "use"> & Pick<Fx.AgentOptions, "use"> => {
  checked(WithExtensions, options, "agent's options")
  return { ...options, use: options.use?.map(toEffectExtension) }
}

const AGENT_METHODS = Object.getOwnPropertyNames(Handle.prototype).filter((name) => name !== "constructor")

/** An agent of the Effect API as one of the Promise API. */
export const agentFacade: (agent: Fx.Agent) => Agent = memoize((agent) => ({
  ...promisify(agent, AGENT_METHODS),
  id: agent.id,
  parent: agent.parent && agentFacade(agent.parent),
  depth: agent.depth,
  permissions: agent.permissions,
  get ctx() {
    return contextFacade(agent.ctx)
  },

  followup: ((content: Content, options?: Fx.SendOptions) =>
    sent(agent.followup(content, options))) as Agent["followup"],
  steer: (content, options) => sent(agent.steer(content, options)),
  inject: (content, options) => sent(agent.inject(content, options)),
  events: (options) => iterate(agent.events(options)),
  spawn: async (options = {}) => run(Effect.map(agent.spawn(toEffectOptions(options)), agentFacade)),
  children: () => run(Effect.map(agent.children(), (children) => children.map(agentFacade))),
}))

const toEffectHook = <Info extends { readonly agent: Fx.Agent }, Verdict>(
  hook: ((info: Omit<Info, "agent"> & { readonly agent: Agent }) => Verdict | PromiseLike<Verdict>) | undefined,
): ((info: Info) => Effect.Effect<Verdict, unknown>) | undefined =>
  hook && ((info) => call(() => hook({ ...info, agent: agentFacade(info.agent) })))

const contextFacade: (ctx: Ctx.AgentContext) => AgentContext = memoize((ctx) => ({
  get agent() {
    return agentFacade(ctx.agent)
  },
  dryRun: ctx.dryRun,
  tool: ctx.tool,
  section: ctx.section,
  context: (projection) => ctx.context({ ...projection, render: () => call(() => projection.render()) }),
  on: (listener) => {
    checked(Callable, listener, "listener")
    return ctx.on((event) => {
      const outcome = outsideTasks(() => listener(event))
      if (outcome instanceof Promise) outcome.catch((error) => reportListener(listener, error))
    })
  },
  subscribe: (subscription) =>
    ctx.subscribe({ ...subscription, handle: (event) => call(({ signal }) => subscription.handle(event, signal)) }),
  hook: ({ beforeStep, beforeTool, afterTool, ...misspelt }) =>
    ctx.hook({
      ...misspelt,
      beforeStep: toEffectHook<Ctx.StepInfo, Ctx.StepVerdict>(beforeStep),
      beforeTool: toEffectHook<Ctx.CallInfo, Ctx.CallVerdict>(beforeTool),
      afterTool: toEffectHook<Ctx.ResultInfo, Ctx.ResultVerdict>(afterTool),
    }),
  descendants: (extension) => ctx.descendants(toEffectExtension(extension)),
  memory: <A>(space: string) => {
    const memory = ctx.memory<A>(space)
    return { ...memory, set: (...args: Parameters<typeof memory.set>) => run(memory.set(...args)) }
  },
  now: ctx.now,
  shared: <A>(scope: string) => sharedFacade(ctx.shared<A>(scope)),
  get user() {
    return ctx.user
  },
  emit: (name, data) => run(ctx.emit(name, data)),
  putBlob: (bytes) => run(ctx.putBlob(bytes)),
  getBlob: (hash) => run(ctx.getBlob(hash)),
  work: (task) => Effect.runSync(ctx.work(call(({ signal }) => task(signal)))),
  onClose: (finalizer) => void Effect.runFork(Scope.addFinalizer(ctx.scope, Effect.orDie(call(() => finalizer())))),
  [INSTALL]: (extension) => run(Effect.asVoid(Scope.extend(setUp(extension, ctx), ctx.scope))),
}))
