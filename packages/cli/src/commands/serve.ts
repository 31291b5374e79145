import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { Scope } from "effect/Scope"
import { type Database, makeRuntime, type Runtime, type SessionInfo } from "wakeline/effect"
import type { ServeOptions } from "wakeline/server"
import { agentFlags, codingDefinition, openCodingRuntime } from "../config/agent.ts"
import { isDatabaseServer, locateDatabase } from "../config/database.ts"
import { agentsFlag, loadHostFile, openHostRuntime, refuseCodingFlags } from "../config/host-file.ts"
import { configuredModels, type Models } from "../config/models.ts"
import { missingKey } from "../config/settings.ts"
import { findWorkspace, storedCwd } from "../config/workspace.ts"
import { type Failure, usageError } from "../process/failure.ts"
import { nextSignal } from "../process/lifecycle.ts"
import { evenIfUnread, note, print } from "../process/output.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import { flag, repeatedFlag, text, whole } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"

const DEFAULT_PORT = 7433
const DEFAULT_DRAIN_SECONDS = 25

const parameters = {
  port: flag("port N", whole, `The port (default: ${DEFAULT_PORT}; 0 picks a free one)`),
  host: flag("host ADDRESS", text, "The address to bind (default: 127.0.0.1)"),
  allowHost: repeatedFlag("allow-host NAME", text, "A name that clients may call the server by (repeatable)"),
  drain: flag("drain SECONDS", whole, `How long running steps may take at a stop (default: ${DEFAULT_DRAIN_SECONDS})`),
  runner: flag("runner HOST:PORT", text, "Be a node of a cluster, and listen for the other nodes here"),
  agents: agentsFlag,
  ...agentFlags,
}

type Flags = Parsed<typeof parameters>

/** A runtime to serve, what a send to a new session creates, and what to tell the user of that. */
interface Served {
  readonly runtime: Runtime
  readonly newSessions: Pick<ServeOptions, "definition" | "params" | "whyNoAgents">
  readonly greeting: string
}

type Opening = Effect.fn.Return<Served, unknown, FileSystem | Scope>

const noKey = (flags: Flags): string => missingKey(flags.provider ?? "anthropic")

const modelsIfKey = (flags: Flags, cwd: string): Effect.Effect<Models | undefined, Failure, FileSystem> =>
  Effect.catchIf(
    configuredModels(flags, cwd),
    ({ message }) => message === noKey(flags),
    () => Effect.succeed(undefined),
  )

const databaseOf = ({ db, runner, drain = DEFAULT_DRAIN_SECONDS }: Flags): Effect.Effect<string | Database, Failure> =>
  runner !== undefined && !isDatabaseServer(db)
    ? usageError("--runner needs a database that all nodes share. Add --db postgres://HOST/DATABASE.")
    : Effect.succeed(locateDatabase(db, { runner, drainMs: drain * 1000 }))

const codingAgents = Effect.fnUntraced(function* (flags: Flags): Opening {
  const cwd = yield* findWorkspace(flags.cwd)
  const models = yield* modelsIfKey(flags, cwd)
  const db = yield* databaseOf(flags)
  if (models) {
    const resume = (session: SessionInfo): boolean => storedCwd(session) === cwd
    return {
      runtime: yield* openCodingRuntime(flags, { ...models, db, interactive: "tree", resume }),
      newSessions: codingDefinition(cwd, flags.permissions),
      greeting: `New sessions work in ${cwd}, with ${models.model.id}.`,
    }
  }

  if (flags.runner !== undefined) return yield* usageError(`A node runs its share of the agents. ${noKey(flags)}`)
  return {
    runtime: yield* makeRuntime({ db }),
    newSessions: { whyNoAgents: `This server started with no key, so it runs no agent. ${noKey(flags)}` },
    greeting: `${noKey(flags)}\nWithout a key, this server shows sessions and keeps messages for their next run. It runs no agent.`,
  }
})

const hostAgents = Effect.fnUntraced(function* (flags: Flags, file: string): Opening {
  yield* refuseCodingFlags(flags)
  const host = yield* loadHostFile(file)
  const models = yield* modelsIfKey(flags, process.cwd())
  const db = ((flags.db ?? flags.runner) === undefined && host.db) || (yield* databaseOf(flags))
  const names = Object.keys(host.agents ?? {})
  const warning = host.model || models ? "" : `\n${noKey(flags)}`
  return {
    runtime: yield* openHostRuntime({ resume: true, ...host, db }, models),
    newSessions: { definition: names[0] },
    greeting: `It runs the agents of ${file}: ${names.join(", ")}. New sessions get the first.${warning}`,
  }
})

const handler = Effect.fnUntraced(function* (flags: Flags): HandlerReturn {
  const { serveEffect } = yield* Effect.promise(() => import("wakeline/server"))
  const { runner, drain: seconds = DEFAULT_DRAIN_SECONDS } = flags
  const { runtime, newSessions, greeting } = yield* flags.agents ? hostAgents(flags, flags.agents) : codingAgents(flags)
  const ownToken = process.env.WAKELINE_TOKEN?.trim() || undefined
  const server = yield* serveEffect({
    runtime,
    ...newSessions,
    port: flags.port ?? DEFAULT_PORT,
    host: flags.host,
    allowedHosts: flags.allowHost,
    token: ownToken,
  })

  // Whoever reads the address may signal at once, so the wait for that begins first.
  const stopped = yield* Effect.fork(nextSignal)
  yield* Effect.yieldNow()
  yield* note(greeting)
  if (ownToken) yield* note("The token is the one in WAKELINE_TOKEN.")
  yield* evenIfUnread(print(`${server.url}/${ownToken ? "" : `#token=${server.token}`}\n`))

  yield* Fiber.join(stopped)
  const where = runner === undefined ? "at the next start" : "at another node"
  yield* note(`Stopping. Running steps have ${seconds} s to finish, and their turns go on ${where}.`)
  // Clients keep their streams for as long as agents still work.
  yield* Effect.fork(server.close({ drainMs: seconds * 1000 }))
  yield* runtime.close({ drainMs: seconds * 1000 })
})

/** `wakeline serve`. */
export const serve: Command = command(
  {
    name: "serve",
    usage: "[flags]",
    summary: "Run agents behind an HTTP API, with a viewer for their sessions",
    details: [
      "It prints its address. The token is $WAKELINE_TOKEN, else a new one that is part of that address.",
      "It resumes the workspace's sessions that have work due, with these flags.",
      "With --runner it runs its share of all the database's sessions instead, each in its own workspace.",
      "With no key it shows sessions and keeps messages for them. SIGTERM and Ctrl-C let running steps finish.",
    ],
    examples: [
      "wakeline serve --port 7433",
      "wakeline serve --agents agents.mjs",
      "wakeline serve --cwd ~/project --permissions read-only --max-cost 2",
      "wakeline serve --db postgres://db.internal/agents --runner 10.0.0.5:7501",
    ],
  },
  parameters,
  handler,
)
