// A dry run starts no server and connects to none. The model is shown what the session's log says that they offered.
import type { AgentContext } from "wakeline/effect"
import { dryRuns, placeholderFor } from "wakeline/port"
import type { ServerConfig } from "./config.ts"
import { isMarkedFor, MCP_CALL, MCP_SEARCH } from "./names.ts"

/** Whether this is a dry run in which no MCP tool may run. */
export const staysOffline = (ctx: AgentContext): boolean =>
  dryRuns.get(ctx)?.live.every((name) => !name.startsWith("mcp__")) ?? false

/** Offers the logged tools and instructions of the servers that are still configured. */
export const offerAsLogged = (ctx: AgentContext, servers: ReadonlyArray<ServerConfig>): void => {
  const { tools = [], sections = [] } = dryRuns.get(ctx)?.header() ?? {}
  const isServed = (tool: string): boolean =>
    [MCP_CALL, MCP_SEARCH].includes(tool) ||
    servers.some(({ name }) => tool.startsWith(`mcp__${name}__`) || isMarkedFor(name, tool))

  for (const spec of tools) if (isServed(spec.name)) ctx.tool(placeholderFor(spec))
  for (const section of sections) if (servers.some(({ name }) => section.name === `mcp:${name}`)) ctx.section(section)
}
