import { statSync } from "node:fs"
import { homedir } from "node:os"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import { type AgentContext, type Permissions, type Tool, type ToolResult, tool } from "wakeline/effect"
import { forTree } from "../agent-tree.ts"
import * as Argument from "../arguments.ts"
import { onDisk, onPath } from "../file-system.ts"
import { ToolError } from "../tool-error.ts"
import { locate, type Workspace } from "../workspace.ts"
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

/** Where and how a command may run, or why it may not. */
type Plan = (Confinement & { readonly cwd: string }) | Refusal

/** The plan that each call's approval went by. One that was spared its ask as refused must not run once `cwd` exists. */
const plans = new WeakMap<Request, Plan>()

const bash = (workspace: Workspace, sandbox: Sandbox): Tool => ({
  // Where there is no sandbox, every command asks. Where `cwd` is no directory, none does.
  asksByCircumstance: ({ unconfined, cwd }, { permissions }) => permissions === "workspace" && (!unconfined || !!cwd),
  ...tool({
    name: "bash",
    description:
      "Run a bash command and get its stdout and stderr. Each call is a new shell in the workspace, so cd and " +
      "variables do not carry over. There is no stdin or terminal: pass the flags that avoid prompts. The call " +
      "returns when the shell exits; for a server or a long task, set background. Unless you have full permissions, " +
      "it runs in a sandbox: it writes only to the workspace and $TMPDIR, and reaches only hosts that the user " +
      "has allowed. Not even another call's server is in reach, so start a server and its client in one command.",
    input: Input,
    approval: (input, { permissions }) => {
      const plan = planFor(input, workspace, permissions)
      plans.set(input, plan)
      return ("approval" in plan && plan.approval) || false
    },
    run: (input, { agent, progress }) =>
      Effect.gen(function* () {
        const plan = plans.get(input) ?? planFor(input, workspace, agent.permissions)
        if ("refusal" in plan) return yield* new ToolError(plan.refusal)

        const { command: text, background, max_output_tokens: tokens } = input
        const timeoutMs = input.timeout_ms ?? (background ? Number.POSITIVE_INFINITY : TIMEOUT_MS)
        const { backend, cwd } = plan
        const command: Command = { text, cwd, agent, workspace, sandbox, backend, timeoutMs, refused: new Set() }
        if (background) return `Started ${yield* startJob(command)}. Read or stop it with the jobs tool.`
        return { ...(yield* runToEnd(command, progress)), maxChars: tokens && tokens * CHARS_PER_TOKEN }
      }),
  }),
})

const directoryAt = (workspace: Workspace, path: string): Effect.Effect<string, ToolError> =>
  Effect.gen(function* () {
    const { real } = yield* locate(workspace, path)
    if (yield* onPath(real, (path) => statSync(path).isDirectory())) return real
    return yield* new ToolError(`${path} is not a directory. Set cwd to one, or leave it out.`)
  }).pipe(onDisk(path))

/** Judges a command, and runs nothing. It is synchronous, as a tool's `approval` must be. */
export const planFor = (request: Request, workspace: Workspace, permissions: Permissions): Plan => {
  const { command } = request
  const { root } = workspace
  if (command.includes("\0")) return { refusal: "A command cannot hold a NUL character. Write it as $'\\0' or \\0." }
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    return { refusal: `The command is over ${MAX_COMMAND_BYTES} bytes. Save it with write_file, and run that file.` }
  }

  const cwd = request.cwd ? Effect.runSync(Effect.merge(directoryAt(workspace, request.cwd))) : root
  if (cwd instanceof ToolError) return { refusal: cwd.message }

  const harm = destructionIn(command, { workspace: root, home: homedir(), cwd })
  return harm === undefined
    ? { ...confine(request, permissions, () => findBackend(root)), cwd }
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
