// Records what the built-in extensions and the command line store: after a build,
// `npx tsx test/format/record-extensions.ts N`. It refuses to replace a file. The models are scripted.
import { execFile } from "node:child_process"
import { mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { startProvider } from "../support/provider/index.ts"
import { coder, RECORDED_IN as cwd, FILES, writeFiles } from "./coder.ts"

const pin = (name, text) =>
  writeFileSync(join(import.meta.dirname, `v${Number(process.argv[2])}`, name), text, { flag: "wx" })

mkdirSync(cwd)
process.on("exit", () => rmSync(cwd, { recursive: true }))
writeFiles(cwd, FILES)

const replies = []
const model = scriptedModel(({ system, latest }) => {
  if (!system.includes("You are the helper.")) return replies.shift() ?? "Done."
  return latest.some(({ content }) => textOf(content).includes("Take your time.")) ? new Promise(() => {}) : "Noted."
})
const runtime = await createRuntime({ db: ":memory:", model })
const agent = await runtime.agent(coder(cwd))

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
)
await advanced
unsubscribe()

rmSync(join(cwd, "src/deleted.txt"))
writeFiles(cwd, { "logs/busy.log": "two\n" })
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
await runtime.close()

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
pin("cli.jsonl", (await wakeline("export", "cli")).stdout)
