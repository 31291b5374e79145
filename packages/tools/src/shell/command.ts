// One command, from its start to the words for its end. Foreground calls and background jobs share this.
import { constants } from "node:os"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import type { Agent, AgentContext } from "wakeline/effect"
import { redact, redacting } from "../secrets.ts"
import type { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import { refusalOf, remedyFor } from "./confinement.ts"
import { commandEnvironment } from "./environment.ts"
import { startGroup } from "./process-group.ts"
import type { Backend } from "./sandbox/backend.ts"
import type { Sandbox } from "./sandbox/sandbox.ts"

/** A command that is cleared to run. */
export interface Command {
  readonly text: string
  /** A real path in the workspace. */
  readonly cwd: string
  readonly agent: Agent
  readonly workspace: Workspace
  readonly sandbox: Sandbox
  /** With none, it runs unconfined. */
  readonly backend: Backend | undefined
  readonly timeoutMs: number
  /** The hosts that the proxy has refused it so far. */
  readonly refused: Set<string>
}

/** An exit code, a signal or the time-out. */
export type Ending = number | NodeJS.Signals | "timeout"

/** A command that has started. */
export interface Running {
  /** Waits for its shell, and enforces its time-out. What the shell leaves behind runs on. */
  readonly ended: Effect.Effect<Ending>
  /** Ends all that it started. */
  readonly stop: Effect.Effect<void>
}

// Only a command that leaves a job behind waits this long.
const RELEASE_WITHIN = "100 millis"
const MAX_REFUSED = 50
const REFUSED_CHARS = 300

/** Starts a command, which ends with its agent at the latest. `onOutput` gets no secrets. */
export const start = Effect.fnUntraced(function* (
  command: Command,
  onOutput: (text: string) => void,
): Effect.fn.Return<Running, ToolError> {
  const { text, cwd, agent, workspace, sandbox, backend, timeoutMs, refused } = command
  const scope = yield* Scope.fork(yield* processesOf(agent.ctx), ExecutionStrategy.sequential)
  const stop = Effect.uninterruptible(Scope.close(scope, Exit.void))
  const policyScope = yield* Scope.fork(scope, ExecutionStrategy.sequential)
  const output = redacting(workspace.secrets, onOutput)
  const onRefusal = (what: string): void => {
    if (refused.size < MAX_REFUSED) refused.add(redact(workspace.secrets, what).slice(0, REFUSED_CHARS))
  }

  const group = yield* Effect.gen(function* () {
    const policy = Scope.extend(sandbox(agent.permissions === "read-only", onRefusal), policyScope)
    const wrapper = backend ? backend({ ...(yield* policy), cwd }) : []
    const argv = [...wrapper, "bash", "-c", "--", text]
    return yield* startGroup(
      { argv, cwd, env: commandEnvironment(process.env), onOutput: output.write },
      workspace.root,
    )
  }).pipe(
    Scope.extend(scope),
    Effect.onError(() => stop),
  )

  // So that the next command finds the repositories afresh. bubblewrap holds the output open until the sandbox is
  // empty, whereas the group lasts until the system reaps its zombies.
  const releasePolicy = Effect.gen(function* () {
    const close = Effect.uninterruptible(Scope.close(policyScope, Exit.void))
    if (Option.isSome(yield* Effect.timeoutOption(group.drained, RELEASE_WITHIN))) yield* close
  })

  const ended = Effect.gen(function* () {
    const ending = yield* Effect.timeoutOption(group.exited, timeoutMs)
    yield* Option.isSome(ending) ? Effect.forkDaemon(Effect.zipRight(group.emptied, stop)) : stop
    if (backend) yield* releasePolicy
    output.end()
    return Option.getOrElse(ending, (): Ending => "timeout")
  })
  return { ended, stop }
})

const processScopes = new WeakMap<Agent, Scope.Scope>()

/** The part of an agent's scope that holds its process groups. They end at once, not one after another. */
export const processesOf = Effect.fnUntraced(function* ({ agent, scope }: AgentContext): Effect.fn.Return<Scope.Scope> {
  const processes = processScopes.get(agent) ?? (yield* Scope.fork(scope, ExecutionStrategy.parallel))
  processScopes.set(agent, processes)
  return processes
})

/** Output as the model sees it, and then each note on a line of its own. */
export const withNotes = (output: string, notes: ReadonlyArray<string>): string => {
  const shown = /\S/.test(output) ? output : "(no output)"
  return notes.length === 0 ? shown : [shown.replace(/\n$/, ""), ...notes.map((note) => `[${note}]`)].join("\n")
}

/** What the sandbox has stopped, or seems to have, and the remedy. */
export const sandboxNotes = ({ agent, backend, refused }: Command, failed: boolean, output: string): Array<string> => {
  if (refused.size > 0) return [refusalOf([...refused])]
  const remedy = backend && remedyFor(output, agent.permissions, failed)
  return remedy ? [remedy] : []
}

/** How a command ended, and what the sandbox had to do with it. */
export const notesOn = (command: Command, ending: Ending, output: string): Array<string> => [
  describe(ending, command.timeoutMs),
  ...sandboxNotes(command, ending !== 0, output),
]

const describe = (ending: Ending, timeoutMs: number): string => {
  if (ending === "timeout") {
    return `Timed out after ${timeoutMs} ms and was killed. If it needs longer, raise timeout_ms.`
  }
  if (typeof ending === "string") return `Killed by signal ${ending}`

  const signal = Object.entries(constants.signals).find(([, number]) => number === ending - 128)?.[0]
  return signal ? `Exit code ${ending}: killed by signal ${signal}` : `Exit code ${ending}`
}
