// Runs the user's own `!command`.
import * as Command from "@effect/platform/Command"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { failed } from "../process/failure.ts"
import { plainOutput } from "../view/text.ts"
import type { Chat, ChatEffect } from "./context.ts"

const MAX_OUTPUT_CHARS = 30_000

/** Who sends the agent the output of a command. */
export const SHELL = { kind: "extension", name: "shell" } as const

/** Runs a command in the workspace, outside the sandbox. The agent reads its output along with the next message. */
export const runShell = ({ current, note }: Chat, line: string): ChatEffect => {
  const { workspace, options } = current()
  if (line === "") return failed("Put a command after the !, such as !git status.")

  // Each stream is redacted before it is merged or cut, since either could split a secret.
  let kept = ""
  const keep = (text: string): void => {
    kept = (kept + text).slice(-MAX_OUTPUT_CHARS - 1)
  }
  const collect = <E>(bytes: Stream.Stream<Uint8Array, E>): Effect.Effect<void, E> => {
    const { write, end } = workspace.redacting(keep)
    const written = Stream.runForEach(Stream.decodeText(bytes), (text) => Effect.sync(() => write(text)))
    return Effect.ensuring(written, Effect.sync(end))
  }
  const output = (): string =>
    workspace.redact(plainOutput(kept.length > MAX_OUTPUT_CHARS ? `[cut]…${kept.slice(1).toWellFormed()}` : kept))

  return Effect.gen(function* () {
    note("info", `$ ${line}`)
    const { stdout, stderr, exitCode } = yield* Command.make(process.env.SHELL || "sh", "-c", line).pipe(
      Command.workingDirectory(options.cwd),
      Command.feed(""),
      Command.start,
    )
    yield* Effect.forEach([stdout, stderr], collect, { concurrency: "unbounded" })
    const ending = yield* Effect.match(exitCode, { onSuccess: (code) => `exit ${code}`, onFailure: () => "killed" })

    const shown = output() || "(no output)"
    note("info", ending === "exit 0" ? shown : `${shown}\n(${ending})`)
    yield* current().agent.inject(workspace.redact(`The user ran: ${line} (${ending})\n${shown}`), { sender: SHELL })
  }).pipe(
    Effect.scoped,
    Effect.provide(NodeCommandExecutor.layer),
    Effect.onInterrupt(() => Effect.sync(() => note("warning", `${output()}\nstopped: ${line}`.trim()))),
  )
}
