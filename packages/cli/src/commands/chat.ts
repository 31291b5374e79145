import * as Effect from "effect/Effect"
import { agentFlags, openCodingRuntime } from "../config/agent.ts"
import { configuredModels } from "../config/models.ts"
import { chooseSession, sessionFlags } from "../config/workspace.ts"
import { usageError } from "../process/failure.ts"
import { type Command, command, type Handling, type Parsed } from "../syntax/command.ts"
import { phrase, toggle } from "../syntax/flags.ts"

const parameters = {
  words: phrase("ID"),
  ...sessionFlags,
  resume: toggle("resume", "Choose one of the workspace's sessions, or name it (also: -r)"),
  ...agentFlags,
}

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): Handling {
  if (flags.words && !flags.resume) {
    return yield* usageError(
      `The chat takes no "${flags.words}". A command comes before its flags: see "wakeline --help".`,
    )
  }
  if (flags.resume && (flags.continue || flags.session !== undefined)) {
    return yield* usageError("Give only one of --resume, --continue and --session.")
  }
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    return yield* usageError(
      'The chat needs a terminal. Without one, use wakeline run "PROMPT". See "wakeline --help".',
    )
  }

  const { id, cwd } = yield* chooseSession(flags)
  const models = yield* configuredModels(flags, cwd)
  const runtime = yield* openCodingRuntime(flags, { ...models, interactive: "tree" })

  const { converse } = yield* Effect.promise(() => import("../chat/chat.ts"))
  const opening = { id, cwd, model: models.model }
  yield* converse({ runtime, flags, opening, command: flags.resume ? `/resume ${flags.words}` : undefined })
})

/** `wakeline chat`, and `wakeline` with no command. */
export const chat: Command = command(
  {
    name: "chat",
    usage: "[-c | -r [ID]] [flags]",
    summary: "Talk to an agent in the terminal (also: wakeline)",
    details: [
      "You can type while it works: Enter steers, Tab queues a followup and Esc cancels. /help shows the rest.",
    ],
    examples: ["wakeline", "wakeline -c", "wakeline --permissions read-only --model claude-sonnet-5-6"],
  },
  parameters,
  handler,
)
