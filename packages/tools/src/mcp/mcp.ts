import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { extension, type PortableExtension } from "wakeline/effect"
import { type McpServer, readServers } from "./config.ts"

/** What `mcp` connects to. */
export interface McpOptions {
  /** The usual `mcpServers` object. */
  readonly servers: Readonly<Record<string, McpServer>>
  /** Where programs start, and what their own `cwd` is relative to. The current directory by default. */
  readonly cwd?: string | undefined
}

/** An extension that offers MCP servers' tools to an agent and its children. Throws `InvalidInput` for a bad entry. */
export const mcp = (options: McpOptions): PortableExtension => {
  const servers = readServers(options?.servers)
  const cwd = Path.resolve(options.cwd ?? ".")
  if (servers.length === 0) return extension()

  // The SDK is slow to load, so only those who use it pay.
  const load = Effect.promise(() => import("./offer.ts"))
  return extension((ctx) => Effect.flatMap(load, ({ offerServers }) => offerServers(ctx, servers, cwd)))
}
