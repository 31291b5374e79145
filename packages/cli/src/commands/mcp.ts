import { spawn } from "node:child_process"
import * as Effect from "effect/Effect"
import { mcpLogin, mcpLogout } from "wakeline/tools"
import { namedMcpFile, serverNamed, signInDirectory } from "../config/mcp.ts"
import { findWorkspace } from "../config/workspace.ts"
import { failed, toFailure } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { flag, oneOf, operand, text } from "../syntax/flags.ts"
import { plain } from "../view/text.ts"

const openBrowser = (url: string): void => {
  Effect.runFork(note(`To sign in, open this page in a browser on this machine:\n${url}`))
  if (!process.stderr.isTTY) return
  // Where there is no such program, the printed address serves.
  spawn(process.platform === "darwin" ? "open" : "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref()
}

/** `wakeline mcp`. */
export const mcp: Command = command(
  {
    name: "mcp",
    usage: "login|logout NAME [flags]",
    summary: "Sign in to an MCP server, or out",
    details: [
      "NAME is a server with a url, in the workspace's trusted .mcp.json or in the file of --mcp-config.",
      "Its tokens are kept in your data directory, and never in a session.",
    ],
    examples: ["wakeline mcp login tracker", "wakeline mcp logout tracker --mcp-config servers.json"],
  },
  {
    action: operand("ACTION", oneOf(["login", "logout"])),
    name: operand("NAME", text),
    cwd: flag("cwd DIR", text, "The workspace (default: this directory)"),
    mcpConfig: flag("mcp-config FILE", text, "Look for the server in this JSON file too"),
  },
  Effect.fnUntraced(function* ({ action, name, ...flags }) {
    const server = yield* serverNamed(name, yield* namedMcpFile(flags.mcpConfig), yield* findWorkspace(flags.cwd))
    const options = { server, signIns: signInDirectory() }
    yield* Effect.tryPromise({
      try: () => (action === "login" ? mcpLogin({ ...options, open: openBrowser }) : mcpLogout(options)),
      catch: (error) => failed(`The ${action} for "${name}" failed: ${plain(toFailure(error).message)}`),
    })
    yield* note(action === "login" ? `Signed in to "${name}".` : `Signed out of "${name}".`)
  }),
)
