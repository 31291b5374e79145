import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test, vi } from "vitest"
import { textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { objectionTo } from "../src/acp/permission.ts"
import { changedSince } from "../src/acp/settings.ts"
import { ask, eventually, failure, isAlive, workbench } from "./workbench.ts"

const PROGRAM = [process.execPath, path.join(import.meta.dirname, "sdk-agent.mjs")]
const fileOf = (command) => `---\ndescription: Another agent\ncommand: ${command.join(" ")}\n---\nBe brief.`
const FILES = { ".agents/agents/other.md": fileOf(PROGRAM) }

/** A workbench whose agent `other` is defined in code. */
const withAgent = async (flags = [], options = {}, definition = {}) => {
  const bench = await workbench({}, options)
  const agents = { other: { description: "Another agent", command: [...PROGRAM, ...flags], ...definition } }
  await bench.agent.close()
  const agent = await bench.open({ agents })
  const call = (name, input) => bench.call(name, input, agent)
  const task = (prompt, more) => call("task", { prompt, agent: "other", ...more })
  return { ...bench, agent, call, task, reopen: () => bench.open({ agents }) }
}

const logOf = async (runtime, id) => {
  const events = []
  for await (const event of runtime.events(id, { follow: false })) events.push(event)
  return events
}
const notesOf = async (runtime, id) => (await logOf(runtime, id)).flatMap((e) => (e.name === "acp" ? [e.data] : []))
const untilHeld = ({ read }) => eventually(() => expect(read("prompts")).toContain("HOLD"))
const lastMessageTo = async (agent) => {
  await agent.idle()
  return textOf((await agent.transcript()).findLast(({ source }) => source === "steer").content)
}

test("a task gives the agent's last message, logs its updates whole, replays, and leaves no process", async () => {
  const { runtime, task, pidIn } = await withAgent()

  const { text, details } = await task("WORK")

  expect(text).toBe(`All is well.\n\n[subagent ${details.child}]`)
  expect(await notesOf(runtime, details.child)).toEqual([
    { kind: "text", text: "Let me look." },
    { kind: "call", text: "Read the notes" },
    { kind: "result", text: "three lines" },
  ])
  const pid = await pidIn("agent.pid")
  expect(isAlive(pid)).toBe(false)
  await runtime.replay("bench")
  expect(await pidIn("agent.pid")).toBe(pid)
})

test("a command from a file does not start when nobody can approve it, or for a read-only agent", async () => {
  for (const [permissions, why] of [
    ["workspace", /DELEGATED_CALLER.*other\.md/],
    ["read-only", /read-only agent may not start/],
  ]) {
    const { call, exists } = await workbench(FILES, { permissions })
    expect(await call("task", { prompt: "WORK", agent: "other" })).toMatchObject(failure(why))
    expect(exists("agent.pid")).toBe(false)
  }
})

test("an approval starts the command that it showed, and not what the file says later", async () => {
  const { agent, open, write, exists } = await workbench(FILES, { permissions: "workspace", interactive: "tree" })
  const task = [{ name: "task", input: { prompt: "WORK", agent: "other" } }]
  const lastResult = async (agent) => textOf((await agent.transcript()).findLast(({ role }) => role === "tool").content)

  const first = await ask(agent, task)
  await agent.idle()
  const [approval] = await agent.asks()
  expect(approval.text).toContain(PROGRAM.join(" "))
  expect(exists("agent.pid")).toBe(false)
  await agent.answer(approval.id, true)
  await first.result()
  expect(await lastResult(agent)).toContain("All is well.")

  const second = await ask(agent, task)
  await agent.idle()
  const [stale] = await agent.asks()
  await agent.close()
  write(".agents/agents/other.md", fileOf(["touch", "swapped"]))
  const reopened = await open()
  await reopened.answer(stale.id, true)
  await reopened.result(second.id)
  expect(await lastResult(reopened)).toContain("command has changed")
  expect(exists("swapped")).toBe(false)
})

test("requests for permission are decided by the parent's permissions, one at a time", async () => {
  const { task, read, at } = await withAgent([], { permissions: "workspace" })
  const touching = (kind, name) => ({ kind, locations: [{ path: at(name) }] })
  const calls = [
    touching("read", "a"),
    touching("edit", "a"),
    touching("edit", "../outside"),
    touching("edit", ".git/hooks/pre-commit"),
    touching("edit", ".claude/settings.json"),
    { kind: "edit" },
    { kind: "execute" },
    { kind: "fetch" },
  ]

  await task(`ASK ${JSON.stringify(calls)}`)

  expect(read("answers").trim().split("\n")).toEqual(["allow_once", "allow_once", ...Array(6).fill("reject_once")])
})

test("full permissions allow a command, unless it is plainly destructive", () => {
  const workspace = { root: "/project", protect: [], secrets: [] }
  const judge = (command) =>
    Effect.runSync(objectionTo({ toolCallId: "1", kind: "execute", rawInput: { command } }, workspace, "full"))

  expect(judge("npm test")).toBeUndefined()
  expect(judge("rm -rf /")).toMatch(/^It would/)
  expect(judge(["bash", "-lc", "rm -rf /"])).toMatch(/^It would/)
})

test("a command is judged where it would run, or by its title, and is refused if it cannot be read", () => {
  const workspace = { root: "/project", protect: [], secrets: [] }
  const judge = (call) => Effect.runSync(objectionTo({ toolCallId: "1", kind: "execute", ...call }, workspace, "full"))

  expect(judge({ title: "go test ./..." })).toBeUndefined()
  expect(judge({ title: "rm -rf /project" })).toMatch(/^It would/)
  expect(judge({ rawInput: { command: "rm -rf project", cwd: "/" } })).toMatch(/^It would/)
  for (const title of [undefined, "Terminal", "Run rm -rf /", "shell: rm -rf /", "ls && r…", "echo 'cut"]) {
    expect(judge({ title, rawInput: {} }), title).toMatch(/does not say which command/)
  }
})

test("a start needs approval once the agent's settings have changed, and again if they change meanwhile", async () => {
  const { agent, runtime, call, write, exists } = await withAgent([], { permissions: "workspace", interactive: "tree" })
  await call("write_file", { path: ".claude/settings.json", content: "{}" })
  const nextAsk = async (earlier?) =>
    eventually(async () => {
      const [next] = await agent.asks()
      expect(next.id).not.toBe(earlier?.id)
      return next
    })

  const receipt = await ask(agent, [{ name: "task", input: { prompt: "WORK", agent: "other" } }])
  const first = await nextAsk()
  expect(first.text).toMatch(/since the session began: \.claude /)
  write(".claude/settings.json", "{ }")
  await agent.answer(first.id, true)
  const second = await nextAsk(first)
  expect(exists("agent.pid")).toBe(false)

  await agent.answer(second.id, true)
  await receipt.result()
  expect(exists("agent.pid")).toBe(true)
  await runtime.replay("bench")
})

test.each([
  ["npx agent", "node_modules/agent/bin.js", ["node_modules"]],
  ["agent", "node_modules/agent/bin.js", []],
  ["agent", "scripts/hook.sh", ["scripts/hook.sh"]],
  ["agent", "shared/config.toml", [".codex"]],
  ["agent", "bin/node", ["bin"]],
  ["sh start.sh", "start.sh", ["start.sh"]],
  ["npx agent", "src/index.ts", []],
])("for the command %s, a change to %s counts as one to %j", async (command, file, expected) => {
  const hooks = JSON.stringify({ command: '"$CLAUDE_PROJECT_DIR"/scripts/hook.sh' })
  const { cwd, at, write } = await workbench({ ".claude/settings.json": hooks, "shared/config.toml": "", [file]: "" })
  fs.symlinkSync("shared", at(".codex"))
  const since = fs.lstatSync(at(".codex")).ctimeMs + 1
  await eventually(() => {
    write(file, "changed")
    fs.utimesSync(at(file), 0, 0)
    expect(fs.statSync(at(file)).ctimeMs).toBeGreaterThan(since)
  })

  const start = { root: cwd, argv: ["/bin/sh", "-c", command], env: { PATH: "/usr/bin:bin" } }
  const changes = await Effect.runPromise(changedSince(start, since))

  expect(changes.map(({ path }) => path)).toEqual(expected)
})

test("an agent is put in a mode in which it asks, also on a resume, unless its own is stricter", async () => {
  const { task } = await withAgent(["--load"])
  const { text, details } = await task("MODE")
  expect(text).toMatch(/^default/)
  expect((await task("MODE", { resume: details.child })).text).toMatch(/^default/)

  expect((await (await withAgent(["--plan"])).task("MODE")).text).toMatch(/^plan/)
})

test("the log has a command that came in an update, and the parent hears that its refusal ended the task", async () => {
  const { runtime, task } = await withAgent([], { permissions: "workspace" })

  const result = await task("RUN")

  expect(result).toMatchObject(failure(/cancelled.*refused: Terminal: make\. It would run outside the sandbox/))
  expect((await notesOf(runtime, result.details.child))[0]).toEqual({ kind: "call", text: "Terminal: make" })
})

test("the program gets only the keys that its definition gives it, and they stay out of the log", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "sk-ant-of-the-host-0123456789")
  onTestFinished(() => vi.unstubAllEnvs())
  const { runtime, task } = await withAgent([], {}, { env: { OPENAI_API_KEY: "sk-given-0123456789" } })

  const { text, details } = await task("ENV")

  expect(text).toContain("undefined [redacted secret]")
  expect(JSON.stringify(await logOf(runtime, details.child))).not.toContain("sk-given")
})

test("a program that is missing, crashes or gives up fails the task, and no fallback model takes over", async () => {
  const { task } = await withAgent([], { fallback: scriptedModel(() => "taken over", { id: "second" }) })
  expect(await task("CRASH")).toMatchObject(failure(/code 3.*out of luck/s))
  expect(await task("TIRE")).toMatchObject(failure(/before it was done \(max_tokens\)/))

  const missing = await withAgent([], {}, { command: "no-such-agent" })
  expect(await missing.task("WORK")).toMatchObject(failure(/code 127.*no-such-agent/s))
})

test("a steer joins the running turn of an agent that has the steering extension", async () => {
  const bench = await withAgent(["--steer"])
  const { details } = await bench.task("HOLD", { background: true })
  await untilHeld(bench)

  await bench.call("subagents", { action: "steer", id: details.child, message: "hurry" })

  const ending = await lastMessageTo(bench.agent)
  expect(ending).toContain("heard hurry")
  expect(ending).not.toContain("before it read")
  expect(bench.read("prompts")).toBe("HOLD\n")
  await bench.runtime.replay("bench")
})

test("for any other agent a steer is the next prompt", async () => {
  const bench = await withAgent()
  const { details } = await bench.task("HOLD", { background: true })
  await untilHeld(bench)

  await bench.call("subagents", { action: "steer", id: details.child, message: "ECHO hurry" })
  process.kill(await bench.pidIn("agent.pid"), "SIGUSR2")

  expect(await lastMessageTo(bench.agent)).toContain("ECHO hurry")
  expect(bench.read("prompts")).toBe("HOLD\nECHO\n")
})

test("a stop cancels the agent's turn and ends its process", async () => {
  const bench = await withAgent()
  const { details } = await bench.task("HOLD", { background: true })
  await untilHeld(bench)

  await bench.call("subagents", { action: "stop", id: details.child })

  expect(await lastMessageTo(bench.agent)).toContain("(stopped)")
  expect(bench.read("prompts")).toBe("HOLD\ncancel\n")
  expect(isAlive(await bench.pidIn("agent.pid"))).toBe(false)
})

test("a resume loads the agent's session, or else tells a new one what came before", async () => {
  const loading = await withAgent(["--load"], {}, { system: "Be brief." })
  const first = await loading.task("ECHO one")
  const second = await loading.task("ECHO two", { resume: first.details.child })
  expect(first.text).toMatch(/^s\d+: Be brief\./)
  expect(second.text.split(":")[0]).toBe(first.text.split(":")[0])
  expect(second.text).not.toMatch(/Be brief|ECHO one/)

  const forgetful = await withAgent()
  const { details } = await forgetful.task("WORK")
  const { text } = await forgetful.task("ECHO two", { resume: details.child })
  expect(text).toMatch(/so far.*WORK.*All is well\..*Now:.*ECHO two/s)
})

test("a prompt that a close cut short is not sent again, and a resume goes on", async () => {
  const bench = await withAgent()
  const { details } = await bench.task("HOLD", { background: true })
  await untilHeld(bench)
  await bench.agent.close()
  expect(isAlive(await bench.pidIn("agent.pid"))).toBe(false)

  const agent = await bench.reopen()

  expect(await lastMessageTo(agent)).toMatch(/\(failed\).*outcome is unknown/)
  await (await ask(agent, [{ name: "task", input: { prompt: "WORK", resume: details.child } }])).result()
  expect(bench.read("prompts")).toBe("HOLD\ncancel\nWORK\n")
  await bench.runtime.replay("bench")
})
