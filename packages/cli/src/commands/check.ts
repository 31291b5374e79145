import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Database, Runtime } from "wakeline/effect"
import { agentFlags, openCodingRuntime } from "../config/agent.ts"
import { locateDatabase } from "../config/database.ts"
import { agentsFlag, loadHostFile, openHostRuntime, refuseCodingFlags } from "../config/host-file.ts"
import { configuredModels } from "../config/models.ts"
import { failed, usageError } from "../process/failure.ts"
import { evenIfUnread, print, printJson } from "../process/output.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import { operands, text, toggle } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { breaksSession, describeCheck } from "../view/check.ts"
import { styleFor } from "../view/style.ts"

const { cwd: _cwd, ...sharedFlags } = agentFlags
const parameters = {
  sessions: operands("ID", text),
  agents: agentsFlag,
  json: toggle("json", "Print the report as JSON, with every finding"),
  upgrade: toggle("upgrade", "Upgrade a database of an earlier format first. Use it on a copy"),
  ...sharedFlags,
}

/** A check calls no model, so it needs only the model's name. */
const NO_KEYS = { ANTHROPIC_API_KEY: "unused", OPENAI_API_KEY: "unused" }

/** A mistyped path must not pass for a database with nothing wrong. A check never joins a cluster. */
const existing = Effect.fnUntraced(function* (
  db: string | Database,
): Effect.fn.Return<string | Database, unknown, FileSystem> {
  if (typeof db !== "string") return { open: db.open }
  if (yield* (yield* FileSystem).exists(db)) return db
  return yield* usageError(`There is no database at ${db}. Name the one to check with --db.`)
})

const open = Effect.fnUntraced(function* (
  flags: Parsed<typeof parameters>,
): Effect.fn.Return<Runtime, unknown, FileSystem | Scope> {
  const models = configuredModels(flags, process.cwd(), { ...process.env, ...NO_KEYS })
  if (flags.agents === undefined) {
    const db = yield* existing(locateDatabase(flags.db))
    return yield* openCodingRuntime(flags, { ...(yield* models), db, upgrade: flags.upgrade })
  }

  yield* refuseCodingFlags(flags)
  const host = yield* loadHostFile(flags.agents)
  const db = yield* existing((flags.db === undefined && host.db) || locateDatabase(flags.db))
  return yield* openHostRuntime({ ...host, db, upgrade: flags.upgrade, resume: false }, yield* models)
})

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): HandlerReturn {
  const runtime = yield* open(flags)
  const report = yield* runtime.check({ sessions: flags.sessions.length > 0 ? flags.sessions : undefined })
  yield* evenIfUnread(flags.json ? printJson(report) : print(describeCheck(report, styleFor(process.stdout))))
  if (report.findings.some(breaksSession)) return yield* failed("")
})

/** `wakeline check`. */
export const check: Command = command(
  {
    name: "check",
    usage: "[ID...] [flags]",
    summary: "Before a deploy, find the stored sessions that today's code would break",
    details: [
      "It calls no model, runs no tool and writes nothing, so it is safe beside a live host.",
      "It exits 1 if a session would not open, or a call that is waiting would be stranded or changed.",
      "Without --agents it checks the built-in coding agent, with these flags.",
    ],
    examples: ["wakeline check --agents agents.mjs", "wakeline check --agents agents.mjs customer-17 --json"],
  },
  parameters,
  handler,
)
