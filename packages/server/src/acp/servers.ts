// The MCP servers that a client brings to a session.
import type { McpServer } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Agent } from "wakeline/effect"
import { type McpServer as Entry, mcp } from "wakeline/tools"

const byName = (pairs: ReadonlyArray<{ name: string; value: string }>): Record<string, string> =>
  Object.fromEntries(pairs.map(({ name, value }) => [name, value]))

const entryOf = (server: McpServer): Entry =>
  "command" in server
    ? { command: server.command, args: server.args, env: byName(server.env) }
    : { type: server.type, url: server.url, headers: byName(server.headers) }

/** Offers the servers' tools until the agent closes. The user chose them in the editor, so they need no trust. */
export const offerServers = (
  { ctx }: Agent,
  given: ReadonlyArray<McpServer>,
  cwd: string,
): Effect.Effect<unknown, unknown> =>
  Effect.suspend(() => {
    const servers = Object.fromEntries(given.map((server) => [server.name, entryOf(server)]))
    return Scope.extend(mcp({ servers, cwd })(ctx), ctx.scope)
  })
