import * as Effect from "effect/Effect"
import { readMcpFile, serversOf, workspaceFile } from "../config/mcp.ts"
import { grantTrust, revokeTrust } from "../config/trust.ts"
import { findWorkspace } from "../config/workspace.ts"
import { note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { flag, text, toggle } from "../syntax/flags.ts"
import { plain } from "../view/text.ts"

/** `wakeline trust`. */
export const trust: Command = command(
  {
    name: "trust",
    usage: "[flags]",
    summary: "Let the MCP servers in a workspace's .mcp.json start",
    details: [
      "The servers run with your rights and no sandbox, so read the file first. This prints what it has trusted.",
      "Trust holds for this directory and this content. After any change to the file, give it again.",
    ],
    examples: ["wakeline trust", "wakeline trust --revoke --cwd ~/src/shop"],
  },
  {
    cwd: flag("cwd DIR", text, "The workspace (default: this directory)"),
    revoke: toggle("revoke", "Take the trust back"),
  },
  Effect.fnUntraced(function* (flags) {
    const cwd = yield* findWorkspace(flags.cwd)
    if (flags.revoke) return yield* Effect.zipRight(revokeTrust(cwd), note(`${workspaceFile(cwd)} is not trusted.`))

    const found = yield* readMcpFile(workspaceFile(cwd))
    const { problems } = yield* serversOf(found, cwd)
    yield* grantTrust(cwd, found.text)
    yield* print(`${plain(found.text).trimEnd()}\n`)
    yield* Effect.forEach(problems, note)
    yield* note(`${found.file} is trusted until it changes. "wakeline trust --revoke" takes that back.`)
  }),
)
