// The coding agent that every command runs: its flags, its model and its definition.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { type AgentOptions, anthropic, type Model, makeRuntime, type Named, type RuntimeOptions } from "wakeline/effect"
import { codingTools } from "wakeline/tools"
import { type Failure, usageError } from "../process/failure.ts"
import { note } from "../process/output.ts"
import type { Parsed } from "../syntax/command.ts"
import { amount, count, flag, oneOf, repeatedFlag, text, whole } from "../syntax/flags.ts"
import { db, locateDatabase } from "./database.ts"
import { type ModelSettings, modelSettings, type Provider } from "./settings.ts"
import { readDotenv } from "./workspace.ts"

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
  watch: repeatedFlag("watch GLOB", text, "Tell the agent when these files are created, changed or deleted"),
  provider: flag("provider NAME", oneOf<Provider>(["anthropic"]), "anthropic (the default)"),
  model: flag("model ID", text, "The model (default: $MODEL_ID, else the provider's default)"),
  maxSteps: flag("max-steps N", count, "End a turn after this many model calls"),
  maxTokensTotal: flag("max-tokens-total N", count, "End a turn after this many tokens, children included"),
  maxCost: flag("max-cost USD", amount, "End a turn at this cost, children included"),
  maxDepth: flag("max-depth N", whole, "How many levels of subagents there may be (default: 1; 0 for none)"),
  contextWindow: flag("context-window N", count, "The model's window in tokens (default: ask the provider)"),
  maxOutputChars: flag("max-output-chars N", count, "Cut a tool's result at this length (default: 50000)"),
  stallTimeout: flag(
    "stall-timeout SECONDS",
    amount,
    "Retry a reply that makes no progress for this long (default: 300)",
  ),
  db,
}

/** The values of `agentFlags`. */
export type AgentFlags = Parsed<typeof agentFlags>

const connect = ({ apiKey, baseURL, model }: ModelSettings, { contextWindow, stallTimeout }: AgentFlags): Model =>
  anthropic({ apiKey, baseURL, model, contextWindow, stallTimeoutMs: stallTimeout && Math.ceil(stallTimeout * 1000) })

/** The model that the flags, the environment and a workspace's `.env` ask for. */
export const configuredModel = Effect.fnUntraced(function* (
  flags: AgentFlags,
  cwd: string,
): Effect.fn.Return<Model, Failure, FileSystem> {
  const settings = yield* Effect.mapError(modelSettings(flags, process.env, yield* readDotenv(cwd)), usageError)
  yield* Effect.forEach(settings.warnings, note)
  return connect(settings, flags)
})

/** What a command adds to the coding agent: whether someone answers asks, and its own extensions. */
export type Host = Pick<AgentOptions, "interactive" | "use">

/** The coding agent for one workspace. */
export const codingAgent = (flags: Partial<AgentFlags>, cwd: string, host: Host): AgentOptions => ({
  system: SYSTEM,
  permissions: flags.permissions,
  limits: { steps: flags.maxSteps, tokens: flags.maxTokensTotal, costUsd: flags.maxCost },
  maxOutputChars: flags.maxOutputChars,
  interactive: host.interactive,
  use: [
    codingTools({ cwd, watch: flags.watch, protect: [locateDatabase(flags.db)], maxDepth: flags.maxDepth }),
    ...(host.use ?? []),
  ],
})

/** Names the coding agent in a workspace. A session stores this, so that any wakeline process can reopen it. */
export const coding = (cwd: string): Named => ({ definition: "coding", params: { cwd } })

/** A runtime that can open `coding` sessions. */
export const openCodingRuntime = (
  flags: Partial<AgentFlags>,
  { interactive, use, ...options }: Host & Omit<RuntimeOptions, "db" | "agents">,
): ReturnType<typeof makeRuntime> =>
  makeRuntime({
    ...options,
    db: locateDatabase(flags.db),
    agents: { coding: ({ cwd }: { readonly cwd: string }) => codingAgent(flags, cwd, { interactive, use }) },
  })
