// Tells the demo's story: it starts the agent's process, talks to it, kills it, starts another, and replays the log.
import * as path from "node:path"
import * as Command from "@effect/platform/Command"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { makeRuntime, type Runtime } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { openCodingRuntime } from "../config/agent.ts"
import { failed } from "../process/failure.ts"
import { print } from "../process/output.ts"
import type { CommandEffect } from "../syntax/command.ts"
import { describeCheck } from "../view/check.ts"
import { describeReplay } from "../view/replay.ts"
import { styleFor } from "../view/style.ts"
import { counted, shellWord } from "../view/text.ts"
import { MODEL, prices } from "./agent.ts"
import { FILES, layout, MESSAGES, SESSION } from "./project.ts"

type Scene<R = never> = Effect.fn.Return<void, unknown, CommandExecutor | FileSystem | R>

const style = styleFor(process.stdout)
const [node = "node", program = "wakeline"] = process.argv
const NEW_PROMPT = "Answer in French."
const POLL = Schedule.spaced("20 millis")

/** How this program is called from a shell, which depends on how it was started. */
const invocation = (): string => {
  if (path.basename(program) === "wakeline") return process.env.npm_command === "exec" ? "npx wakeline" : "wakeline"

  const relative = path.relative(process.cwd(), program)
  return `node ${shellWord(relative.startsWith("..") ? program : relative)}`
}

const scene = (title: string): Effect.Effect<void, unknown> => print(`\n${style.bold(title)}\n`)
const typed = (line: string): Effect.Effect<void, unknown> => print(`${style.yellow(`$ ${line}`)}\n`)
const pause = Effect.sleep(process.stdout.isTTY ? "700 millis" : 0)

const createProject = Effect.gen(function* () {
  const fs = yield* FileSystem
  const directory = yield* Effect.flatMap(fs.makeTempDirectory({ prefix: "wakeline-demo-" }), fs.realPath)
  const { cwd } = layout(directory)

  yield* fs.makeDirectory(cwd)
  for (const [name, text] of Object.entries(FILES)) yield* fs.writeFileString(path.join(cwd, name), text)
  return directory
})

/** Its checkpoints are kept in the demo's directory, and not in the user's data directory. */
const agentProcess = (directory: string): Command.Command =>
  Command.make(node, program, "demo-agent", directory).pipe(
    Command.env({ PATH: [path.dirname(node), process.env.PATH].join(path.delimiter), XDG_DATA_HOME: directory }),
    Command.stdout("inherit"),
    Command.stderr("inherit"),
  )

const talk = Effect.fnUntraced(function* (runtime: Runtime): Scene {
  yield* Effect.retry(runtime.session(SESSION), POLL)
  const requests = Stream.filter(runtime.events(SESSION), ({ type }) => type === "model.requested")
  yield* Stream.runDrain(Stream.take(requests, 2))

  yield* scene("2. While the model is busy, another process talks to the agent. Both messages join its next step.")
  for (const kind of ["steer", "inject"] as const) {
    yield* typed(`wakeline send ${SESSION} --${kind} "${MESSAGES[kind]}"`)
    yield* runtime.send(SESSION, kind, MESSAGES[kind])
  }
})

const workUntilKilled = Effect.fnUntraced(function* (runtime: Runtime, directory: string): Scene<Scope> {
  const fs = yield* FileSystem
  yield* scene("1. An agent gets a task.")
  yield* typed(`wakeline run --session ${SESSION} "${MESSAGES.followup}"`)
  const agent = yield* Command.start(agentProcess(directory))
  const exit = Effect.ignore(agent.exitCode)

  const released = Effect.repeat(fs.exists(layout(directory).releases), { schedule: POLL, until: (exists) => exists })
  yield* Effect.raceFirst(
    Effect.zipRight(talk(runtime), released),
    Effect.zipRight(exit, failed("The demo's agent stopped before it could be killed.")),
  )

  yield* pause
  yield* scene("3. In the middle of that command, the agent's process is killed.")
  yield* typed(`kill -9 ${agent.pid}`)
  process.kill(agent.pid, "SIGKILL")
  yield* exit
}, Effect.scoped)

const recover = Effect.fnUntraced(function* (directory: string): Scene {
  yield* scene("4. A new process continues the same turn from the log. It does not run the release again.")
  yield* typed(`wakeline run --session ${SESSION}`)
  if ((yield* Command.exitCode(agentProcess(directory))) !== 0) {
    return yield* failed("The demo's agent did not recover.")
  }
})

/** Checks the story against the project, since a scripted model would tell it whatever had happened. */
const verify = Effect.fnUntraced(function* (directory: string): Scene {
  const fs = yield* FileSystem
  const { cwd, releases } = layout(directory)

  const test = yield* Command.exitCode(Command.workingDirectory(Command.make(node, "test.mjs"), cwd))
  const released = (yield* fs.readFileString(releases)).trim().split("\n").length
  if (test !== 0 || released !== 1) {
    return yield* failed(`The demo went wrong: the test exits with ${test}, after ${counted(released, "release")}.`)
  }
  yield* print(`${style.green("✓")} Checked from outside: the test passes, and the release ran once.\n`)
})

const bisect = Effect.fnUntraced(function* (directory: string): Scene {
  yield* scene("7. Each call's changes to files are on record, those of bash too. Which call made the release?")
  const question = ["--", "test", "!", "-e", "releases.log"]
  yield* typed(`wakeline bisect ${SESSION} ${question.join(" ")}`)
  const words = ["bisect", SESSION, "--db", layout(directory).db, "--permissions", "full", ...question]
  yield* Command.make(node, program, ...words).pipe(
    Command.env({ XDG_DATA_HOME: directory }),
    Command.stdout("inherit"),
    Command.stderr("inherit"),
    Command.exitCode,
  )
})

const nextSteps = (directory: string): string => {
  const wakeline = invocation()
  const inspect = (words: string): string => `  ${wakeline} ${words} --db ${shellWord(layout(directory).db)}`
  return [
    `\n${style.bold("Inspect this session:")} its transcript, the request that took the steer, and its replay`,
    ...[`log ${SESSION}`, `request ${SESSION} 3`, `replay ${SESSION}`].map(inspect),
    `\n${style.bold("See it in the viewer:")} open the address that this prints. Its tokens and prices are made up.`,
    inspect("serve --port 0"),
    `\n${style.bold("Use a real model")}`,
    "  export ANTHROPIC_API_KEY=...",
    `  ${wakeline} run "Explain this project, and find its weakest test"\n`,
  ].join("\n")
}

/** The whole demo. */
export const runDemo: CommandEffect<Scope> = Effect.gen(function* () {
  const directory = yield* createProject
  const runtime = yield* makeRuntime({ db: layout(directory).db })
  yield* print(`${style.bold("wakeline demo")}: the model is scripted. The runtime, tools, SQLite and kill are real.\n`)
  yield* print(style.dim(`The project is in ${layout(directory).cwd}\n`))

  yield* workUntilKilled(runtime, directory)
  yield* pause
  yield* recover(directory)
  yield* verify(directory)
  yield* pause

  yield* scene("5. The real loop runs the whole session again, kill included, with no model and no tools.")
  yield* typed(`wakeline replay ${SESSION}`)
  yield* print(describeReplay(yield* runtime.replay(SESSION), style))
  yield* pause

  yield* scene("6. Before a new prompt is deployed, it is held against the stored sessions, again with no model.")
  yield* typed(`wakeline check --system "${NEW_PROMPT}"`)
  const model = scriptedModel(() => "", { id: MODEL })
  const deploy = yield* openCodingRuntime({ db: layout(directory).db, system: NEW_PROMPT }, { model, prices })
  yield* print(describeCheck(yield* deploy.check(), style))
  yield* pause
  yield* bisect(directory)
  yield* print(nextSteps(directory))
}).pipe(Effect.provide(NodeCommandExecutor.layer))
