import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { openRuntime } from "../runtime/make.ts"
import type * as Rt from "../runtime/runtime.ts"
import { agentFacade, sent, toEffectOptions } from "./agent.ts"
import { call, iterate, run } from "./bridge.ts"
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
    agent: async (options = {}) => run(Effect.map(runtime.agent(toEffectOptions(options)), agentFacade)),
    using: (id, use, named) => run(runtime.using(id, (agent) => call(() => use(agentFacade(agent))), named)),
    send: (...args: Parameters<Rt.Runtime["send"]>) => sent(runtime.send(...args)),
    answer: (...args) => run(runtime.answer(...args)),
    signal: (...args) => run(runtime.signal(...args)),
    schedule: (id, options) => run(runtime.schedule(id, options)),
    unschedule: (id, key) => run(runtime.unschedule(id, key)),
    cancel: (id) => run(runtime.cancel(id)),
    withdraw: (id, message) => run(runtime.withdraw(id, message)),
    edit: (...args) => run(runtime.edit(...args)),
    wake: (id) => run(runtime.wake(id)),
    events: (id, options) => iterate(runtime.events(id, options)),
    messages: (id, options) => run(runtime.messages(id, options)),
    session: (id) => run(runtime.session(id)),
    inspect: (id) => run(runtime.inspect(id)),
    overview: (id) => run(runtime.overview(id)),
    definitions: () => run(runtime.definitions()),
    result: (...args) => run(runtime.result(...args)),
    sessions: (filter) => run(runtime.sessions(filter)),
    asks: (filter) => run(runtime.asks(filter)),
    memory: (id, space) => run(runtime.memory(id, space)),
    shared: <A>(scope: string) => sharedFacade(runtime.shared<A>(scope)),
    request: (id, n) => run(runtime.request(id, n)),
    replay: async (id, { agent, ...options } = {}) =>
      run(runtime.replay(id, { ...options, agent: agent && toEffectOptions(agent) })),
    check: (options) => run(runtime.check(options)),
    blob: (id, hash) => run(runtime.blob(id, hash)),
    fork: (id, options) => run(runtime.fork(id, options)),
    export: (id) => iterate(runtime.export(id)),
    import: (recording) => run(runtime.import(recording)),
    delete: (id, options) => run(runtime.delete(id, options)),
    prune: (options) => run(runtime.prune(options)),
    close: (options) => run(runtime.close(options)),
  }
  // For `wakeline/server`, which is written in Effect. It is no part of the API.
  return Object.assign(facade, { [Symbol.for("wakeline/runtime")]: runtime })
}
