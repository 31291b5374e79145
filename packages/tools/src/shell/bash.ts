import { homedir } from "node:os"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import { type Agent, type AgentContext, type Tool, type ToolResult, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { forTree } from "../projection.ts"
import { ToolError } from "../tool-error.ts"
import { locate, onDisk, type Workspace } from "../workspace.ts"
import { type Command, notesOn, processesOf, sandboxNotes, start, withNotes } from "./command.ts"
import { type Confinement, confine, type Refusal, type Request } from "./confinement.ts"
import { destructionIn } from "./destructive.ts"
import { reportLostJobs, startJob } from "./jobs.ts"
import { jobsTool } from "./jobs-tool.ts"
import type { HostRule } from "./network/hosts.ts"
import { makeOutput } from "./output.ts"
import { findBackend } from "./sandbox/backend.ts"
import { makeSandbox, type Sandbox } from "./sandbox/sandbox.ts"
import { mostlySlept } from "./sleeping.ts"

const TIMEOUT_MS = 120_000
const CHARS_PER_TOKEN = 4
// Linux takes at most 128 KB in one argument.
const MAX_COMMAND_BYTES = 120_000

/** The extension that offers `bash` and `jobs`. */
export const shellTools =
  (workspace: Workspace, hosts: ReadonlyArray<HostRule>) =>
  (ctx: AgentContext): Effect.Effect<void> =>
    Effect.gen(function* () {
      // In this order, so that the processes end before their temp folder is removed.
      const sandbox = yield* Scope.extend(makeSandbox(workspace, hosts), ctx.scope)
      yield* processesOf(ctx)

      ctx.tool(bash(workspace, sandbox))
      ctx.tool(jobsTool())
      forTree(ctx, ({ hook }) => hook({ beforeStep: ({ agent }) => reportLostJobs(agent) }))
    })

const Input = Argument.all({
  command: Argument.text("The command line or script"),
  cwd: Argument.optional(Schema.String.annotations({ description: "The directory to run in. Default: the workspace" })),
  timeout_ms: Argument.optional(
    Argument.count(`When to kill it, in milliseconds. Default ${TIMEOUT_MS}, and never for a background job`),
  ),
  background: Argument.optional(
    Schema.Boolean.annotations({ description: "Return at once with a job id. A message tells you when the job ends" }),
  ),
  unconfined: Argument.optional(
    Schema.String.annotations({
      description: "Only if it cannot work in the sandbox: why. The user is asked first",
    }),
  ),
  max_output_tokens: Argument.optional(Argument.count("Show only about this much of the output's start and end")),
})

const bash = (workspace: Workspace, sandbox: Sandbox): Tool => ({
  // Where there is no sandbox, every command asks.
  asksByCircumstance: ({ unconfined }, { permissions }) => permissions === "workspace" && !unconfined,
  ...tool({
    name: "bash",
    description:
      "Run a bash command and get its stdout and stderr. Each call is a new shell in the workspace, so cd and " +
      "variables do not carry over. There is no stdin or terminal: pass the flags that avoid prompts. The call " +
      "returns when the shell exits; for a server or a long task, set background. Unless you have full permissions, " +
      "it runs in a sandbox: it writes only to the workspace and $TMPDIR, and reaches only hosts that the user " +
      "has allowed. Not even another call's server is in reach, so start a server and its client in one command.",
    input: Input,
    approval: (input, agent) => approvalFor(input, workspace, agent),
    run: (input, { agent, progress }) =>
      Effect.gen(function* () {
        const cwd = input.cwd ? yield* directoryAt(workspace, input.cwd) : workspace.root
        const plan = planFor(input, workspace, agent, cwd)
        if ("refusal" in plan) return yield* new ToolError(plan.refusal)

        const { background, max_output_tokens: tokens } = input
        const timeoutMs = input.timeout_ms ?? (background ? Number.POSITIVE_INFINITY : TIMEOUT_MS)
        const { backend } = plan
        const command: Command = {
          text: input.command,
          cwd,
          agent,
          workspace,
          sandbox,
          backend,
          timeoutMs,
          refused: new Set(),
        }
        if (background) return `Started ${yield* startJob(command)}. Read or stop it with the jobs tool.`
        return { ...(yield* runToEnd(command, progress)), maxChars: tokens && tokens * CHARS_PER_TOKEN }
      }),
  }),
})

const directoryAt = (workspace: Workspace, path: string): Effect.Effect<string, ToolError> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const { real } = yield* locate(workspace, path)
    if ((yield* fs.stat(real)).type === "Directory") return real
    return yield* new ToolError(`${path} is not a directory. Set cwd to one, or leave it out.`)
  }).pipe(onDisk(path))

/** What the user must approve before a command runs, if anything. */
const approvalFor = (request: Request, workspace: Workspace, agent: Agent): string | false => {
  // Only the disk tells where `cwd` leads, and a command that would be refused in one directory may run in another.
  const plan = request.cwd
    ? confine(request, agent.permissions, () => findBackend(workspace.root))
    : planFor(request, workspace, agent, workspace.root)
  return ("approval" in plan && plan.approval) || false
}

const planFor = (request: Request, { root }: Workspace, { permissions }: Agent, cwd: string): Confinement | Refusal => {
  const { command } = request
  if (command.includes("\0")) return { refusal: "A command cannot hold a NUL character. Write it as $'\\0' or \\0." }
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    return { refusal: `The command is over ${MAX_COMMAND_BYTES} bytes. Save it with write_file, and run that file.` }
  }

  const harm = destructionIn(command, { workspace: root, home: homedir(), cwd })
  return harm === undefined
    ? confine(request, permissions, () => findBackend(root))
    : { refusal: `Refused in every mode: this command would ${harm}. If that is meant, ask the user to run it.` }
}

/** An interruption ends all that the command started. */
const runToEnd = Effect.fnUntraced(function* (
  command: Command,
  progress: (text: string) => void,
): Effect.fn.Return<ToolResult, ToolError> {
  const output = makeOutput()
  const started = performance.now()
  const ending = yield* Effect.acquireUseRelease(
    start(command, (text) => {
      output.append(text)
      progress(text)
    }),
    ({ ended }) => ended,
    ({ stop }, exit) => (Exit.isSuccess(exit) ? Effect.void : stop),
  )

  const text = output.text()
  return {
    content: withNotes(text, ending === 0 ? sandboxNotes(command, false, text) : notesOn(command, ending, text)),
    isError: ending !== 0,
    waited: mostlySlept(command.text, performance.now() - started),
  }
})
