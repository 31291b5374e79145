import * as Effect from "effect/Effect"
import * as MutableRef from "effect/MutableRef"
import type { Intent } from "../chat/focus.ts"
import { agentFlags, openCodingRuntime } from "../config/agent.ts"
import { configuredModels } from "../config/models.ts"
import { chooseSession, sessionFlags } from "../config/session.ts"
import { usageError } from "../process/failure.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import { anyText, operands, toggle } from "../syntax/flags.ts"
import { isProse, type Parsed } from "../syntax/parse.ts"

const parameters = {
  words: operands("PROMPT", anyText),
  ...sessionFlags,
  resume: toggle("resume", "Choose one of the workspace's sessions, or name it", "-r"),
  ...agentFlags,
}

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): HandlerReturn {
  const words = flags.words.join(" ")
  if (words && !flags.resume && !isProse(flags.words[0] ?? "")) {
    return yield* usageError(
      `The chat takes no "${words}". A command comes before its flags, and a prompt is several words in quotes: see "wakeline --help".`,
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
  const mode = MutableRef.make(flags.permissions)
  const runtime = yield* openCodingRuntime(flags, { ...models, interactive: "tree" }, () => MutableRef.get(mode))

  const { runChat } = yield* Effect.promise(() => import("../chat/chat.ts"))
  const options = { id, cwd, model: models.model }
  const prompt: Intent | undefined = words ? { do: "followup", text: words } : undefined
  const first: Intent | undefined = flags.resume ? { do: "command", text: `/resume ${words}` } : prompt
  yield* runChat({ runtime, flags, options, mode, first })
})

/** `wakeline chat`, and `wakeline` with no command. */
export const chat: Command = command(
  {
    name: "chat",
    usage: '["PROMPT"] [-c | -r [ID]] [flags]',
    summary: "Talk to an agent in the terminal (also: wakeline)",
    details: [
      "You can type while it works: Enter steers, Tab queues a followup and Esc cancels. /help shows the rest.",
    ],
    examples: [
      "wakeline",
      'wakeline "Explain @src/main.ts"',
      "wakeline -c",
      "wakeline --permissions read-only --model claude-sonnet-5-6",
    ],
  },
  parameters,
  handler,
)
