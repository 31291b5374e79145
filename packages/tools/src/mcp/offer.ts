import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { AgentContext, Revoke } from "wakeline/effect"
import { warnOnce } from "../warning.ts"
import type { ServerConfig } from "./config.ts"
import type { Fault } from "./faults.ts"
import { discreet, type Server, startServer } from "./server.ts"
import { MAX_PROSE_CHARS, toolsOf } from "./tools.ts"

const about = (config: ServerConfig, clause: string): string =>
  discreet(config, `The MCP server "${config.name}" ${clause}.`)

const warn = (ctx: AgentContext, config: ServerConfig, clause: string): Effect.Effect<void> =>
  Effect.ignore(ctx.emit("warning", { text: about(config, clause) }))

/** Registers a server's tools, and at the start of each later turn those that it has then. */
const offerTools = Effect.fnUntraced(function* (ctx: AgentContext, server: Server): Effect.fn.Return<void, Fault> {
  const { config } = server
  let revokes: ReadonlyArray<Revoke> = []

  const refresh = Effect.gen(function* () {
    const listing = yield* server.changedTools
    if (listing === undefined) return

    const [problems, tools] = toolsOf(server, listing)
    for (const revoke of revokes) revoke()
    revokes = tools.map(ctx.tool)
    for (const problem of problems) yield* Effect.ignore(warnOnce(ctx.agent, about(config, problem)))
  })
  yield* refresh

  const orKeep = Effect.catchAll(refresh, ({ why }) => warn(ctx, config, `keeps its earlier tools: ${why}`))
  ctx.hook({ beforeStep: ({ step }) => (step === 1 ? orKeep : undefined) })
})

const offerServer = Effect.fnUntraced(function* (
  ctx: AgentContext,
  config: ServerConfig,
  cwd: string,
): Effect.fn.Return<Server, Fault, Scope.Scope> {
  let isOffered = false
  const onLost = (why: string): Effect.Effect<void> =>
    isOffered ? warn(ctx, config, `was lost: ${why}. The next call connects again`) : Effect.void

  const server = yield* startServer(config, cwd, onLost)
  yield* offerTools(ctx, server)
  isOffered = true
  return server
})

/** Starts the servers side by side and offers their tools. One that fails is reported and left out. */
export const offerServers = Effect.fnUntraced(function* (
  ctx: AgentContext,
  configs: ReadonlyArray<ServerConfig>,
  cwd: string,
): Effect.fn.Return<void, never, Scope.Scope> {
  // They stop side by side too, since each may take a moment and an agent's close waits only so long.
  const all = yield* Scope.fork(yield* Effect.scope, ExecutionStrategy.parallel)

  const start = Effect.fnUntraced(function* (config: ServerConfig): Effect.fn.Return<Server | undefined> {
    const scope = yield* Scope.fork(all, ExecutionStrategy.sequential)
    return yield* Scope.extend(offerServer(ctx, config, cwd), scope).pipe(
      Effect.tapError(({ why }) => warn(ctx, config, `did not start, so its tools are left out: ${why}`)),
      Effect.tapError(() => Scope.close(scope, Exit.void)),
      Effect.orElseSucceed(() => undefined),
    )
  })

  // In the order of the configuration, so that the system prompt does not depend on which was quickest.
  for (const server of yield* Effect.forEach(configs, start, { concurrency: "unbounded" })) {
    if (!server?.instructions?.trim()) continue
    const { name } = server.config
    const text = `The MCP server "${name}" says of its tools:\n${server.instructions.slice(0, MAX_PROSE_CHARS)}`
    ctx.section({ name: `mcp:${name}`, text })
  }
})
