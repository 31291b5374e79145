import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { extension, InvalidInput, type PortableExtension } from "wakeline/effect"
import { type McpServer, type RemoteConfig, readServers } from "./config.ts"
import { offerAsLogged, staysOffline } from "./dry-run.ts"

/** What `mcp` connects to. */
export interface McpOptions {
  /** The usual `mcpServers` object. */
  readonly servers: Readonly<Record<string, McpServer>>
  /** Where programs start, and what their own `cwd` is relative to. The current directory by default. */
  readonly cwd?: string | undefined
  /** The directory in which `mcpLogin` has stored its tokens. Keep it where an agent cannot read it. */
  readonly signIns?: string | undefined
}

/** An extension that offers MCP servers' tools to an agent and its children. Throws `InvalidInput` for a bad entry. */
export const mcp = (options: McpOptions): PortableExtension => {
  const servers = readServers(options?.servers)
  const cwd = Path.resolve(options.cwd ?? ".")
  if (servers.length === 0) return extension()

  // The SDK is slow to load, so only those who use it pay.
  const load = Effect.promise(() => import("./offer.ts"))
  return extension((ctx) =>
    staysOffline(ctx)
      ? offerAsLogged(ctx, servers)
      : Effect.flatMap(load, ({ offerServers }) => offerServers(ctx, servers, cwd, options.signIns)),
  )
}

/** A server to sign in to or out of, and the directory for its tokens. */
export interface McpSignIn {
  readonly server: McpServer
  readonly signIns: string
}

const remote = (server: McpServer): RemoteConfig => {
  const [config] = readServers({ server: { ...server, disabled: false } })
  if (config && "url" in config) return config
  throw new InvalidInput({ message: 'Only an MCP server with a "url" has a sign-in. Give a program its key in "env".' })
}

/** Signs in to a server with OAuth. `open` shows the user the page, and this resolves once they have agreed there. */
export const mcpLogin = async (options: McpSignIn & { readonly open: (url: string) => unknown }): Promise<void> => {
  const { login } = await import("./oauth/login.ts")
  await login(remote(options.server), options.signIns, options.open)
}

/** Forgets a server's tokens. */
export const mcpLogout = async ({ server, signIns }: McpSignIn): Promise<void> => {
  const { signInStore } = await import("./oauth/store.ts")
  await signInStore(signIns, remote(server).url).update(() => ({}))
}
