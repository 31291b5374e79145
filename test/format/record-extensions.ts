// Records what the built-in extensions and the command line store: after a build,
// `npx tsx test/format/record-extensions.ts N`. It refuses to replace a file. The models are scripted.
import { execFile } from "node:child_process"
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { globSync } from "tinyglobby"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel, testClock } from "wakeline/testing"
import { startProvider } from "../support/provider/index.ts"
import { coder, RECORDED_IN as cwd, FILES, LATER_FILES, writeFiles } from "./coder.ts"
import { START } from "./waiter.ts"

const version = Number(process.argv[2])
const pin = (name, text) => writeFileSync(join(import.meta.dirname, `v${version}`, name), text, { flag: "wx" })

const data = `${cwd}-data`
process.env.XDG_DATA_HOME = data
for (const folder of [cwd, data]) {
  mkdirSync(folder)
  process.on("exit", () => rmSync(folder, { recursive: true }))
}
writeFiles(cwd, { ...FILES, ...LATER_FILES })

const replies = []
const model = scriptedModel(({ system, latest }) => {
  if (!system.includes("You are the helper.")) return replies.shift() ?? "Done."
  return latest.some(({ content }) => textOf(content).includes("Take your time.")) ? new Promise(() => {}) : "Noted."
})
const runtime = await createRuntime({ db: ":memory:", model, clock: testClock(START) })
let report
const agent = await runtime.agent(
  coder(cwd, version, (onChange) => {
    report = onChange
    return () => {}
  }),
)

const send = (id, ...calls) => {
  replies.push({ calls: calls.map(([name, input]) => ({ name, input })) })
  return agent.followup(`Turn to ${id}.`, { id })
}
const turn = async (...args) => (await send(...args)).result()
const logged = (isWanted) => new Promise((resolve) => agent.ctx.on((event) => isWanted(event) && resolve()))

const advanced = logged(({ space, value }) => space === "subscriptions" && value > 10)
const unsubscribe = agent.ctx.subscribe({ name: "audit", types: ["turn.ended"], handle: () => {} })
await turn(
  "files",
  ["read_file", { path: "src/read.txt" }],
  ["read_file", { path: "src/deleted.txt" }],
  ["edit_file", { path: "edited.txt", old_text: "before", new_text: "after" }],
  ["write_file", { path: "created.txt", content: "new\n" }],
  ["notes", { action: "write", key: "port", text: "It is 7433." }],
  ["bash", { command: "seq 1000 1200" }],
  ["bash", { command: "echo made > made.txt; rm removed.txt" }],
  ["skill", { name: "deploy" }],
  ["memory", { action: "write", key: "diet", text: "Vegan." }],
  ["schedule", { action: "set", key: "once", text: "Look again.", at: "2100-01-01T00:00:00Z" }],
  ["schedule", { action: "set", key: "yearly", text: "Happy new year.", cron: "0 0 1 1 *" }],
)
await advanced
unsubscribe()

rmSync(join(cwd, "src/deleted.txt"))
writeFiles(cwd, { "logs/busy.log": "two\n", "reported.txt": "two\n" })
const reported = logged(({ space }) => space === "reported")
report(join(cwd, "reported.txt"))
await reported
await turn(
  "children",
  ["task", { agent: "helper", prompt: "Remember the word heron." }],
  ["task", { agent: "program", prompt: "WORK" }],
)

const asked = logged(({ type }) => type === "ask.opened")
await send(
  "waiting",
  ["bash", { command: "sleep 600", background: true }],
  ["task", { agent: "helper", prompt: "Take your time.", description: "Slow work", background: true }],
  ["todo_write", { todos: [{ content: "Ship it", status: "in_progress" }] }],
  ["ask_user", { question: "Go on?" }],
)
await asked
await agent.close()

const lines = []
for await (const line of runtime.export(agent.id)) lines.push(line)
const shared = {}
for (const scope of ["user:ann", "wakeline:checkpoints"]) {
  shared[scope] = Object.fromEntries(await runtime.shared(scope).entries())
}
await runtime.close()

// As one file, since a git directory cannot be kept in a repository.
const stores = join(data, "wakeline/checkpoints")
const store = join(stores, readdirSync(stores)[0])
const files = globSync("**", { cwd: store, dot: true }).sort()
const checkpoints = Object.fromEntries(files.map((name) => [name, readFileSync(join(store, name), "base64")]))

const provider = await startProvider(["Done."])
const env = { PATH: process.env.PATH, HOME: cwd, ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: provider.url }
const wakeline = (...args) => {
  const running = promisify(execFile)(
    process.execPath,
    [join(import.meta.dirname, "../../dist/cli/main.js"), ...args],
    {
      cwd,
      env,
    },
  )
  running.child.stdin.end()
  return running
}
writeFiles(cwd, { ".mcp.json": '{ "mcpServers": {} }' })
await wakeline("run", "--session", "cli", "--permissions", "read-only", "--max-depth", "0", "Look around.")
await provider.close()

pin("extensions.jsonl", lines.join(""))
pin("shared.json", `${JSON.stringify(shared)}\n`)
pin("checkpoints.json", `${JSON.stringify(checkpoints, null, 1)}\n`)
pin("cli.jsonl", (await wakeline("export", "cli")).stdout)
