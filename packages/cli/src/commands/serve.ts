import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { makeRuntime } from "wakeline/effect"
import { agentFlags, coding, openCodingRuntime } from "../config/agent.ts"
import { isDatabaseServer, locateDatabase } from "../config/database.ts"
import { configuredModels } from "../config/models.ts"
import { missingKey } from "../config/settings.ts"
import { findWorkspace, storedCwd } from "../config/workspace.ts"
import { usageError } from "../process/failure.ts"
import { nextSignal } from "../process/lifecycle.ts"
import { evenIfUnread, note, print } from "../process/output.ts"
import { type Command, command, type Handling, type Parsed } from "../syntax/command.ts"
import { flag, repeatedFlag, text, whole } from "../syntax/flags.ts"

const DEFAULT_PORT = 7433
const DEFAULT_DRAIN_SECONDS = 25

const parameters = {
  port: flag("port N", whole, `The port (default: ${DEFAULT_PORT}; 0 picks a free one)`),
  host: flag("host ADDRESS", text, "The address to bind (default: 127.0.0.1)"),
  allowHost: repeatedFlag("allow-host NAME", text, "A name that clients may call the server by (repeatable)"),
  drain: flag("drain SECONDS", whole, `How long running steps may take at a stop (default: ${DEFAULT_DRAIN_SECONDS})`),
  runner: flag("runner HOST:PORT", text, "Be a node of a cluster, and listen for the other nodes here"),
  ...agentFlags,
}

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): Handling {
  const { serveEffect } = yield* Effect.promise(() => import("wakeline/server"))
  const cwd = yield* findWorkspace(flags.cwd)
  const noKey = missingKey(flags.provider ?? "anthropic")
  const models = yield* Effect.catchIf(
    configuredModels(flags, cwd),
    ({ message }) => message === noKey,
    () => Effect.succeed(undefined),
  )

  const { runner, drain: seconds = DEFAULT_DRAIN_SECONDS } = flags
  if (runner !== undefined && !isDatabaseServer(flags.db)) {
    return yield* usageError("--runner needs a database that all nodes share. Add --db postgres://HOST/DATABASE.")
  }
  if (runner !== undefined && !models) return yield* usageError(`A node runs its share of the agents. ${noKey}`)

  const db = locateDatabase(flags.db, { runner, drainMs: seconds * 1000 })
  const runtime = yield* models
    ? openCodingRuntime(flags, { ...models, db, interactive: "tree", resume: (session) => storedCwd(session) === cwd })
    : makeRuntime({ db })
  const ownToken = process.env.WAKELINE_TOKEN?.trim() || undefined
  const server = yield* serveEffect({
    runtime,
    ...(models
      ? coding(cwd, flags.permissions)
      : { whyNoAgents: `This server started with no key, so it runs no agent. ${noKey}` }),
    port: flags.port ?? DEFAULT_PORT,
    host: flags.host,
    allowedHosts: flags.allowHost,
    token: ownToken,
  })

  // Whoever reads the address may signal at once, so the wait for that begins first.
  const stopped = yield* Effect.fork(nextSignal)
  yield* Effect.yieldNow()
  yield* note(
    models
      ? `New sessions work in ${cwd}, with ${models.model.id}.`
      : `${noKey}\nWithout a key, this server shows sessions and keeps messages for their next run. It runs no agent.`,
  )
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
      "wakeline serve --cwd ~/project --permissions read-only --max-cost 2",
      "wakeline serve --db postgres://db.internal/agents --runner 10.0.0.5:7501",
    ],
  },
  parameters,
  handler,
)
