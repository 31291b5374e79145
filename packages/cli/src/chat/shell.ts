// Runs the user's own `!command`.
import * as Command from "@effect/platform/Command"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { failed } from "../process/failure.ts"
import { plain } from "../view/text.ts"
import type { Acting, Chat } from "./commands.ts"

const MAX_OUTPUT_CHARS = 30_000

/** Who sends the agent the output of a command. */
export const SHELL = { kind: "extension", name: "shell" } as const

/** A line that was rewritten, as a progress bar is, keeps its last form. */
const readable = (output: string): string =>
  plain(output.replace(/\r+(?=\n|$)/g, "").replace(/^[^\n]*\r/gm, "")).trimEnd()

/** Runs a command in the workspace, outside the sandbox. The agent reads its output along with the next message. */
export const runShell = ({ current, note }: Chat, line: string): Acting => {
  const { workspace, again } = current()
  if (line === "") return failed("Put a command after the !, such as !git status.")

  // More is kept than is shown, and redacted whole, so that neither a chunk's end nor the cut leaves half of a secret.
  let kept = ""
  const collect = (text: string): void => {
    kept = (kept + text).slice(-2 * MAX_OUTPUT_CHARS)
  }
  const output = (): string => {
    const all = workspace.redact(kept)
    return readable(all.length > MAX_OUTPUT_CHARS ? `[cut]…${all.slice(-MAX_OUTPUT_CHARS).toWellFormed()}` : all)
  }

  return Effect.gen(function* () {
    note("info", `$ ${line}`)
    const { stdout, stderr, exitCode } = yield* Command.make(process.env.SHELL || "sh", "-c", line).pipe(
      Command.workingDirectory(again.cwd),
      Command.feed(""),
      Command.start,
    )
    const printed = Stream.merge(Stream.decodeText(stdout), Stream.decodeText(stderr))
    yield* Stream.runForEach(printed, (text) => Effect.sync(() => collect(text)))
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
