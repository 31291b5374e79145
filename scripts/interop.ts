// Runs the examples of docs/subagents.md with the real Claude Code and Codex. Every model here is scripted, and the
// programs get a throw-away home, no telemetry, and a provider on loopback.
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { after, test } from "node:test"
import { createRuntime, type Permissions, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { type Received, type Scripted, startProvider } from "../test/support/provider/index.ts"

// The programs may have another Node than this script, whose SQLite binding is built for one version.
const [nodeFolder] = process.argv.slice(2)
if (nodeFolder) process.env.PATH = `${path.resolve(nodeFolder)}:${process.env.PATH}`
assert(
  Number.parseInt(execFileSync("node", ["-p", "process.versions.node"], { encoding: "utf8" }), 10) >= 22,
  "Claude Code's adapter needs Node 22. Give the folder that has it: pnpm interop FOLDER",
)

const docs = fs.readFileSync(new URL("../docs/subagents.md", import.meta.url), "utf8")
const example = (mark: string): string =>
  docs.split(/^```\w*\n/m).find((part, index) => index % 2 === 1 && part.includes(mark)) ??
  assert.fail(`docs/subagents.md has no example with ${mark}.`)

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "wakeline-interop-")))
const put = (name: string, text: string): string => {
  const file = path.join(scratch, name)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, text)
  return file
}

// Fetched with the user's own npm settings, so that the programs can then start offline.
for (const [pinned] of docs.matchAll(/@agentclientprotocol\/[\w-]+@[\d.]+/g)) {
  execFileSync("npx", ["-y", "-p", pinned, "true"], { cwd: scratch, stdio: "inherit" })
}
const npmSetting = (name: string): string => execFileSync("npm", ["config", "get", name], { encoding: "utf8" }).trim()

/** The programs' model: it runs the command in its prompt, and then says that it has. */
const play = ({ text, step, toolNames }: Received): Scripted => {
  const command = /RUN `(.*?)`/.exec(text)?.[1]
  if (command === undefined || step > 0) return "The peer is done."
  if (toolNames.includes("Bash")) return { calls: [{ name: "Bash", input: { command } }] }
  const input = { cmd: command, sandbox_permissions: "require_escalated", justification: "It was asked for." }
  return { calls: [{ name: "exec_command", input }] }
}
const provider = await startProvider(play, { lenient: true })
after(async () => {
  await provider.close()
  fs.rmSync(scratch, { recursive: true, force: true })
})

process.env = {
  PATH: process.env.PATH,
  HOME: path.join(scratch, "home"),
  npm_config_cache: npmSetting("cache"),
  npm_config_registry: npmSetting("registry"),
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
  OPENAI_API_KEY: "sk-scripted-0123456789abcdef",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_TELEMETRY: "1",
  // The provider is no proxy, so a request for any other host fails there.
  HTTP_PROXY: provider.url,
  HTTPS_PROXY: provider.url,
  NO_PROXY: "127.0.0.1",
}
put(
  "home/.claude/settings.json",
  JSON.stringify({ env: { ANTHROPIC_BASE_URL: provider.url, ANTHROPIC_AUTH_TOKEN: "scripted" } }),
)
put(
  "home/.codex/config.toml",
  `model = "scripted"
model_provider = "loopback"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
model_providers.loopback = { name = "loopback", base_url = "${provider.url}/v1", requires_openai_auth = true }
`,
)

let runs = 0

/** Has a parent ask the agent to run a command, in a new workspace with both examples. */
const delegate = async (
  name: string,
  permissions: Permissions,
): Promise<{ result: string; log: string; hasRun: boolean }> => {
  const workspace = `workspace-${++runs}`
  put(`${workspace}/.agents/agents/claude.md`, example("claude-agent-acp"))
  process.chdir(path.join(scratch, workspace))
  const { tools } = await import(put(`example-${runs}.mts`, example("codex-acp")))

  const input = { agent: name, prompt: "RUN `touch made.txt`" }
  const model = scriptedModel(({ latest }) =>
    latest.some(({ role }) => role === "tool") ? "done" : { calls: [{ name: "task", input }] },
  )
  const runtime = await createRuntime({ db: ":memory:", model })
  try {
    const agent = await runtime.agent({ permissions, interactive: "tree", use: [tools] })
    const turn = await agent.followup("Delegate it.")
    await agent.idle()
    for (const { id } of await agent.asks()) await agent.answer(id, true)
    await turn.result()

    let log = ""
    for await (const event of agent.events({ children: true, follow: false })) {
      if (event.type === "custom" && event.name === "acp") log += `${JSON.stringify(event.data)}\n`
    }
    const result = textOf((await agent.transcript()).find(({ role }) => role === "tool")?.content ?? [])
    return { result, log, hasRun: fs.existsSync("made.txt") }
  } finally {
    await runtime.close()
  }
}

for (const name of ["claude", "codex"]) {
  test(`${name} asks for a command, is allowed it with full permissions, and the log says what it ran`, async () => {
    const { result, log, hasRun } = await delegate(name, "full")
    assert.match(result, /The peer is done/)
    assert.match(log, /"call".*touch made\.txt/)
    assert.match(log, /allowed: .*touch made\.txt/)
    assert.equal(hasRun, true)
  })

  test(`${name} is refused a command outside the sandbox in workspace mode`, async () => {
    const { result, log, hasRun } = await delegate(name, "workspace")
    assert.match(log, /refused: .*touch made\.txt/, `${result}\n${log}`)
    assert.match(result, /The peer is done|needs full permissions/)
    assert.equal(hasRun, false)
  })
}
