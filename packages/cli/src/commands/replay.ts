import * as Effect from "effect/Effect"
import type { ReplayOptions } from "wakeline/effect"
import { agentFlags, codingAgent, modeOf } from "../config/agent.ts"
import { openStored } from "../config/database.ts"
import { findWorkspace } from "../config/workspace.ts"
import { failed, usageError } from "../process/failure.ts"
import { evenIfUnread, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text, toggle } from "../syntax/flags.ts"
import { describeDivergence, describeReplay } from "../view/replay.ts"
import { styleFor } from "../view/style.ts"

const WORKSPACE_TOOLS = ["bash", "read_file", "write_file", "edit_file", "grep", "glob"]

const { cwd, permissions, maxOutputChars, db } = agentFlags

/** `wakeline replay`. */
export const replay: Command = command(
  {
    name: "replay",
    usage: "ID [flags]",
    summary: "Run the real loop again, offline, and compare it with the log",
    details: [
      "It needs no key and writes nothing to the database. At the first divergence it prints a diff and exits 1.",
      "With --live-tools the recorded commands and edits happen again, so point --cwd at a copy of the workspace.",
    ],
    examples: ["wakeline replay fix", "wakeline replay fix --live-tools --cwd /tmp/fresh-checkout"],
  },
  {
    session: operand("ID", text),
    liveTools: toggle("live-tools", "Run the shell, file and search tools for real, and compare their results"),
    cwd,
    permissions,
    maxOutputChars,
    db,
  },
  Effect.fnUntraced(function* (flags) {
    if (!flags.liveTools && (flags.cwd ?? flags.permissions ?? flags.maxOutputChars) !== undefined) {
      return yield* usageError("--cwd, --permissions and --max-output-chars are only for --live-tools.")
    }

    const runtime = yield* openStored(flags.db)
    const info = yield* runtime.session(flags.session)
    const remembered = { ...flags, permissions: modeOf(flags.permissions, info.params) }
    const options: ReplayOptions = flags.liveTools
      ? {
          agent: codingAgent(remembered, yield* findWorkspace(flags.cwd, info), { interactive: false }),
          live: WORKSPACE_TOOLS,
          prompt: false,
        }
      : {}

    const style = styleFor(process.stdout)
    yield* runtime.replay(flags.session, options).pipe(
      Effect.flatMap((report) => print(describeReplay(report, style))),
      Effect.catchTag("ReplayDiverged", ({ divergence }) =>
        Effect.zipRight(evenIfUnread(print(describeDivergence(divergence, style))), failed("")),
      ),
    )
  }),
)
