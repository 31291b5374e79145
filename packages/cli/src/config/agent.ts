// The coding agent that every command runs: its flags and its definition.
import { homedir } from "node:os"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Scope } from "effect/Scope"
import {
  type AgentOptions,
  type Extension,
  type JsonObject,
  makeRuntime,
  type Named,
  type Runtime,
  type RuntimeOptions,
  type WakelineError,
} from "wakeline/effect"
import { codeMode, codingTools, telemetry } from "wakeline/tools"
import type { Failure } from "../process/failure.ts"
import { amount, count, flag, oneOf, repeatedFlag, text, toggle, whole } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { dbFlag, locateDatabase } from "./database.ts"
import { configuredServers, namedMcpFile } from "./mcp.ts"
import { modelFlags } from "./models.ts"
import { workspaceGuards } from "./workspace.ts"

const SYSTEM = [
  "You are a coding agent. You work in a software project through the tools that you are given.",
  "Read the code before you change it, keep to its conventions, and change no more than the task needs.",
  "Check your work by running it where you can, and say so where you could not.",
  "Messages may arrive while you work. Take them into account from your next step on.",
  "End with a short, plain answer: what you found or changed, and what is left.",
].join("\n")

/** The flags of each command that runs an agent. */
export const agentFlags = {
  cwd: flag("cwd DIR", text, "The workspace (default: the session's, else this directory)"),
  permissions: flag(
    "permissions MODE",
    oneOf(["read-only", "workspace", "full"]),
    "read-only, workspace (the default) or full",
  ),
  allowNet: repeatedFlag("allow-net HOST", text, "Let sandboxed commands reach this host, host:port or *.domain"),
  watch: repeatedFlag("watch GLOB", text, "Tell the agent when these files are created, changed or deleted"),
  mcpConfig: flag("mcp-config FILE", text, "Offer the tools of the MCP servers in this JSON file"),
  codeMode: toggle("code-mode", "Offer run_code, with which the model calls its tools from a program"),
  noCheckpoints: toggle("no-checkpoints", "Do not record the workspace, so an undo leaves what commands did"),
  system: flag("system TEXT", text, "The system prompt, in place of the built-in one"),
  ...modelFlags,
  maxSteps: flag("max-steps N", count, "End a turn after this many model calls"),
  maxTokensTotal: flag("max-tokens-total N", count, "End a turn after this many tokens, children included"),
  maxCost: flag("max-cost USD", amount, "End a turn at this cost, children included"),
  maxDepth: flag("max-depth N", whole, "How many levels of subagents there may be (default: 1; 0 for none)"),
  maxOutputChars: flag("max-output-chars N", count, "Cut a tool's result at this length (default: 50000)"),
  db: dbFlag,
}

/** The values of `agentFlags`. */
export type AgentFlags = Parsed<typeof agentFlags>

/** What a command adds to the coding agent: whether someone answers asks, a fallback, its own extensions. */
type Additions = Pick<AgentOptions, "interactive" | "fallback" | "use">

const workspaceTools =
  ({ allowNet, watch, maxDepth, noCheckpoints, db }: Partial<AgentFlags>, cwd: string): Extension =>
  (ctx) =>
    Effect.flatMap(workspaceGuards(db, cwd), (guards) => {
      const options = { home: homedir(), allowHosts: allowNet, watch, maxDepth, checkpoints: !noCheckpoints }
      return codingTools({ ...guards, ...options })(ctx)
    })

/** The coding agent for one workspace. */
export const codingAgent = (flags: Partial<AgentFlags>, cwd: string, additions: Additions): AgentOptions => ({
  system: flags.system ?? SYSTEM,
  permissions: flags.permissions,
  limits: { steps: flags.maxSteps, tokens: flags.maxTokensTotal, costUsd: flags.maxCost },
  maxOutputChars: flags.maxOutputChars,
  interactive: additions.interactive,
  fallback: additions.fallback,
  // The command's come first, so that its listeners hear the warnings that the others log as they start.
  use: [...(additions.use ?? []), workspaceTools(flags, cwd), ...(flags.codeMode ? [codeMode()] : []), telemetry()],
})

type Mode = AgentFlags["permissions"]

/** The mode that the flag names, or else read-only for a session whose parameters say so. */
export const modeOf = (given: Mode, params: unknown): Mode =>
  given ?? (Predicate.hasProperty(params, "readOnly") ? "read-only" : undefined)

/** Of the modes, a session stores only read-only, which grants nothing. */
const storedMode = (mode: Mode): JsonObject => (mode === "read-only" ? { readOnly: true } : {})

/** Names the coding agent in a workspace. A session stores this, so that any wakeline process can reopen it. */
export const codingDefinition = (cwd: string, mode?: Mode): Named => ({
  definition: "coding",
  params: { cwd, ...storedMode(mode) },
})

/** A runtime that can open `coding` sessions. `mode` is asked at each open. */
export const openCodingRuntime = (
  flags: Partial<AgentFlags>,
  { interactive, fallback, use = [], ...options }: Additions & Partial<Omit<RuntimeOptions, "agents">>,
  mode: () => Mode = () => flags.permissions,
): Effect.Effect<Runtime, WakelineError | Failure, Scope> =>
  Effect.flatMap(namedMcpFile(flags.mcpConfig), (named) =>
    makeRuntime({
      db: locateDatabase(flags.db),
      ...options,
      agents: {
        coding: (params: { readonly cwd: string }) =>
          codingAgent({ ...flags, permissions: modeOf(mode(), params) }, params.cwd, {
            interactive,
            fallback,
            use: [...use, configuredServers(named, params.cwd)],
          }),
      },
    }),
  ).pipe(Effect.map((runtime) => rememberingReadOnly(runtime, mode)))

/** A session that was read-only stays so until a flag says otherwise. */
const rememberingReadOnly = (runtime: Runtime, given: () => Mode): Runtime => ({
  ...runtime,
  agent: Effect.fnUntraced(function* (options = {}) {
    const stored =
      options.id === undefined ? undefined : yield* Effect.orElseSucceed(runtime.session(options.id), () => undefined)
    const params = Object.assign({}, options.params, storedMode(modeOf(given(), stored?.params)))
    return yield* runtime.agent({ ...options, params })
  }),
})
