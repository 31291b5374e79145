import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Runtime } from "wakeline/effect"
import { agentFlags, openCodingRuntime } from "../config/agent.ts"
import { configuredModels } from "../config/models.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import type { Parsed } from "../syntax/parse.ts"

// The client names each session's workspace.
const { cwd: _cwd, ...parameters } = agentFlags

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): HandlerReturn {
  const { serveAcpEffect } = yield* Effect.promise(() => import("wakeline/server"))
  const fs = yield* FileSystem

  // A runtime for each session, so that one workspace's .env never decides where another's code is sent.
  const runtime = (cwd: string): Effect.Effect<Runtime, unknown, Scope> =>
    configuredModels(flags, cwd).pipe(
      Effect.flatMap((models) => openCodingRuntime(flags, { ...models, interactive: "tree" })),
      Effect.provideService(FileSystem, fs),
    )
  yield* serveAcpEffect({ runtime, definition: "coding" })
})

/** `wakeline acp`. */
export const acp: Command = command(
  {
    name: "acp",
    usage: "[flags]",
    summary: "Be an editor's agent, over the Agent Client Protocol",
    details: [
      "An editor such as Zed starts this command, and speaks to it on stdin and stdout. It ends when stdin does.",
      "Its sessions are in the usual database, so log, send and replay work on them.",
    ],
    examples: ["wakeline acp", "wakeline acp --permissions read-only --model claude-sonnet-5-6"],
  },
  parameters,
  handler,
)
