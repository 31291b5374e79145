import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { AgentContext, Revoke } from "wakeline/effect"
import { warnOnce } from "../warning.ts"
import type { ServerConfig } from "./config.ts"
import type { Fault } from "./faults.ts"
import { areTooMany, onDemand } from "./on-demand.ts"
import { type Server, startServer } from "./server.ts"
import { type Target, targetOf } from "./target.ts"
import { MAX_PROSE_CHARS, type Offered, toolsOf } from "./tools.ts"

/** A server that has started, and the tools that it last listed. */
interface Started {
  readonly server: Server
  readonly tools: () => ReadonlyArray<Offered>
  readonly refresh: Effect.Effect<void>
}

const about = (config: Target, clause: string): string => config.redact(`The MCP server "${config.name}" ${clause}.`)

const warn = (ctx: AgentContext, config: Target, clause: string): Effect.Effect<void> =>
  Effect.ignore(ctx.emit("warning", { text: about(config, clause) }))

const startAndList = Effect.fnUntraced(function* (
  ctx: AgentContext,
  config: Target,
): Effect.fn.Return<Started, Fault, Scope.Scope> {
  let tools: ReadonlyArray<Offered> | undefined
  const onLost = (why: string): Effect.Effect<void> =>
    tools ? warn(ctx, config, `was lost: ${why}. The next call connects again`) : Effect.void
  const server = yield* startServer(config, onLost)

  const list = Effect.gen(function* () {
    const listing = yield* server.changedTools
    if (listing === undefined) return

    const [problems, usable] = toolsOf(server, listing)
    tools = usable
    for (const problem of problems) yield* Effect.ignore(warnOnce(ctx.agent, about(config, problem)))
  })
  yield* list

  const refresh = Effect.catchAll(list, ({ why }) => warn(ctx, config, `keeps its earlier tools: ${why}`))
  return { server, tools: () => tools ?? [], refresh }
})

/** Registers the servers' tools, and at the start of each turn those that they have then. */
const offerTools = Effect.fnUntraced(function* (
  ctx: AgentContext,
  started: ReadonlyArray<Started>,
): Effect.fn.Return<void> {
  const current = (): ReadonlyArray<Offered> => started.flatMap(({ tools }) => tools())
  const names = started.map(({ server }) => server.config.name)
  const pair = onDemand(names, current)
  let isOnDemand = false
  let revokes: ReadonlyArray<Revoke> = []

  const register = Effect.map(ctx.contextWindow, (window) => {
    // It never switches back, since a list near the limit would otherwise invalidate the cache at each change.
    isOnDemand ||= areTooMany(current(), window)
    for (const revoke of revokes) revoke()
    revokes = (isOnDemand ? pair : current().map(({ tool }) => tool)).map(ctx.tool)
  })
  yield* register

  const refresh = Effect.forEach(started, ({ refresh }) => refresh, { concurrency: "unbounded" })
  ctx.hook({ beforeStep: ({ step }) => (step === 1 ? Effect.zipRight(refresh, register) : undefined) })
})

/** Starts the servers side by side and offers their tools. One that fails is reported and left out. */
export const offerServers = Effect.fnUntraced(function* (
  ctx: AgentContext,
  configs: ReadonlyArray<ServerConfig>,
  cwd: string,
  signIns: string | undefined,
): Effect.fn.Return<void, never, Scope.Scope> {
  // They stop side by side too, since each may take a moment and an agent's close waits only so long.
  const all = yield* Scope.fork(yield* Effect.scope, ExecutionStrategy.parallel)

  const start = Effect.fnUntraced(function* (config: Target): Effect.fn.Return<Started | undefined> {
    const scope = yield* Scope.fork(all, ExecutionStrategy.sequential)
    return yield* Scope.extend(startAndList(ctx, config), scope).pipe(
      Effect.tapError(({ why }) => warn(ctx, config, `did not start, so its tools are left out: ${why}`)),
      Effect.tapError(() => Scope.close(scope, Exit.void)),
      Effect.orElseSucceed(() => undefined),
    )
  })

  const targets = configs.map((config) => targetOf(config, cwd, signIns))
  const started = (yield* Effect.forEach(targets, start, { concurrency: "unbounded" })).flatMap((one) => one ?? [])
  if (started.length > 0) yield* offerTools(ctx, started)

  // In the order of the configuration, so that the system prompt does not depend on which was quickest.
  for (const { config, instructions } of started.map(({ server }) => server)) {
    if (!instructions?.trim()) continue
    const said = config.redact(instructions).slice(0, MAX_PROSE_CHARS)
    ctx.section({ name: `mcp:${config.name}`, text: `The MCP server "${config.name}" says of its tools:\n${said}` })
  }
})
