import { constants, homedir } from "node:os"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import { type Agent, type AgentContext, type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import { type Confinement, confine } from "./confinement.ts"
import { destructionIn } from "./destructive.ts"
import { commandEnvironment } from "./environment.ts"
import { makeOutput } from "./output.ts"
import { type Program, startGroup } from "./process-group.ts"

const TIMEOUT_MS = 120_000
const CHARS_PER_TOKEN = 4
// Linux takes at most 128 KB in one argument.
const MAX_COMMAND_BYTES = 120_000

type Ending = number | NodeJS.Signals | "timeout"

/** The extension that offers `bash`. */
export const shellTools =
  (workspace: Workspace) =>
  (ctx: AgentContext): void => {
    ctx.tool(bash(workspace))
  }

const bash = (workspace: Workspace): Tool =>
  tool({
    name: "bash",
    description:
      "Run a bash command and get its stdout and stderr. Each call is a new shell in the workspace, so cd and " +
      "variables do not carry over. There is no stdin or terminal: pass the flags that avoid prompts. The call " +
      "returns when the shell exits. A job started with & runs on until you are closed; send its output to a file.",
    input: Schema.Struct({
      command: Argument.text("The command line or script"),
      timeout_ms: Argument.optional(Argument.count(`When to kill it, in milliseconds. Default ${TIMEOUT_MS}`)),
      max_output_tokens: Argument.optional(Argument.count("Show only about this much of the output's start and end")),
    }),
    approval: ({ command }, agent) => {
      const plan = planFor(command, workspace, agent)
      return ("argv" in plan && plan.approval) || false
    },
    run: ({ command, timeout_ms = TIMEOUT_MS, max_output_tokens }, { agent, progress }) =>
      Effect.gen(function* () {
        const plan = planFor(command, workspace, agent)
        if ("refusal" in plan) return yield* new ToolError(plan.refusal)

        const output = makeOutput()
        const ending = yield* run(agent, timeout_ms, {
          argv: plan.argv,
          cwd: workspace.root,
          env: commandEnvironment(process.env),
          onOutput: (text) => {
            output.append(text)
            progress(text)
          },
        })

        return {
          content: report(output.text(), ending, timeout_ms),
          isError: ending !== 0,
          maxChars: max_output_tokens && max_output_tokens * CHARS_PER_TOKEN,
        }
      }),
  })

const planFor = (command: string, { root }: Workspace, { permissions }: Agent): Confinement => {
  if (command.includes("\0")) return { refusal: "A command cannot hold a NUL character. Write it as $'\\0' or \\0." }
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    return { refusal: `The command is over ${MAX_COMMAND_BYTES} bytes. Save it with write_file, and run that file.` }
  }

  const harm = destructionIn(command, { workspace: root, home: homedir() })
  return harm === undefined
    ? confine(command, permissions)
    : { refusal: `Refused in every mode: this command would ${harm}. If that is meant, ask the user to run it.` }
}

/** Runs a program to its exit. What it started ends at a time-out or an interruption, or else with the agent. */
const run = (agent: Agent, timeoutMs: number, program: Program): Effect.Effect<Ending, ToolError> =>
  Effect.acquireUseRelease(
    Effect.flatMap(jobsOf(agent), (jobs) => Scope.fork(jobs, ExecutionStrategy.sequential)),
    (scope) =>
      Effect.gen(function* () {
        const group = yield* Scope.extend(startGroup(program), scope)
        const ending = yield* Effect.timeoutOption(group.exited, timeoutMs)

        const close = Effect.uninterruptible(Scope.close(scope, Exit.void))
        yield* Option.isSome(ending) ? Effect.forkDaemon(Effect.zipRight(group.emptied, close)) : close
        return Option.getOrElse(ending, (): Ending => "timeout")
      }),
    (scope, exit) => (Exit.isSuccess(exit) ? Effect.void : Scope.close(scope, exit)),
  )

const jobScopes = new WeakMap<Agent, Scope.Scope>()

/** The part of an agent's scope that holds its process groups. They end at once, not one after another. */
const jobsOf = Effect.fnUntraced(function* (agent: Agent) {
  const jobs = jobScopes.get(agent) ?? (yield* Scope.fork(agent.ctx.scope, ExecutionStrategy.parallel))
  jobScopes.set(agent, jobs)
  return jobs
})

const report = (output: string, ending: Ending, timeoutMs: number): string => {
  const shown = /\S/.test(output) ? output : "(no output)"
  if (ending === 0) return shown
  return `${shown}${shown.endsWith("\n") ? "" : "\n"}[${describe(ending, timeoutMs)}]`
}

const describe = (ending: Ending, timeoutMs: number): string => {
  if (ending === "timeout")
    return `Timed out after ${timeoutMs} ms and was killed. If it needs longer, raise timeout_ms.`
  if (typeof ending === "string") return `Killed by signal ${ending}`

  const signal = Object.entries(constants.signals).find(([, number]) => number === ending - 128)?.[0]
  return signal ? `Exit code ${ending}: killed by signal ${signal}` : `Exit code ${ending}`
}
