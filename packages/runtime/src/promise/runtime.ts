import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { openRuntime } from "../runtime/make.ts"
import type * as Rt from "../runtime/runtime.ts"
import { agentFacade, sent, toEffectOptions } from "./agent.ts"
import { call, iterate, promisify, run } from "./bridge.ts"
import { withEffectRuntime } from "./effect-runtime.ts"
import { sharedFacade } from "./shared.ts"
import type { Definition, Definitions, Runtime, RuntimeOf, RuntimeOptions } from "./types.ts"

const toEffectDefinition = (definition: Definition): Rt.Definition =>
  typeof definition === "function"
    ? (params, id) =>
        Effect.map(
          call(() => definition(params, id)),
          toEffectOptions,
        )
    : toEffectOptions(definition)

/** Opens the database, creating it if need be. `close` the runtime when done. */
export function createRuntime<Agents extends Definitions>(
  options: RuntimeOptions & { readonly agents: Agents },
): Promise<RuntimeOf<Agents>>
export function createRuntime(options: RuntimeOptions): Promise<Runtime>
export async function createRuntime(options: RuntimeOptions): Promise<unknown> {
  const runtime = await run(openRuntime({ ...options, agents: Record.map(options?.agents ?? {}, toEffectDefinition) }))

  const facade: Runtime = {
    ...promisify(runtime, Object.keys(runtime)),
    agent: async (options = {}) => run(Effect.map(runtime.agent(toEffectOptions(options)), agentFacade)),
    using: (id, use, named) => run(runtime.using(id, (agent) => call(() => use(agentFacade(agent))), named)),
    send: (...args: Parameters<Rt.Runtime["send"]>) => sent(runtime.send(...args)),
    events: (id, options) => iterate(runtime.events(id, options)),
    export: (id) => iterate(runtime.export(id)),
    shared: <A>(scope: string) => sharedFacade(runtime.shared<A>(scope)),
    replay: async (id, { agent, ...options } = {}) =>
      run(runtime.replay(id, { ...options, agent: agent && toEffectOptions(agent) })),
  }
  return withEffectRuntime(facade, runtime)
}
