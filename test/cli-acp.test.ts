import * as fs from "node:fs"
import * as path from "node:path"
import { PassThrough, Readable, Writable } from "node:stream"
import * as acp from "@agentclientprotocol/sdk"
import { expect, test } from "vitest"
import { createRuntime } from "wakeline"
import { serveAcp } from "wakeline/server"
import { scriptedModel } from "wakeline/testing"
import { unruly } from "../packages/tools/test/mcp/support.ts"
import { eventually, isAlive } from "../packages/tools/test/workbench.ts"
import { API_KEY, jsonLines, REPOSITORY, stage } from "./support/cli.ts"
import { startCollector } from "./support/collector.ts"

const call = (name, input) => ({ calls: [{ name, input }] })
const never = () => new Promise(() => {})
const choose = (optionId) => () => ({ outcome: { outcome: "selected", optionId } })
const blocks = (text) => [{ type: "text", text }]

/** The SDK's own client, at the other end of two streams. */
const connect = async (input, output, { permit = never, elicit, cwd }) => {
  const updates = []
  const { agent } = acp
    .client({ name: "editor" })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .onRequest("session/request_permission", ({ params }) => permit(params))
    .onRequest("elicitation/create", ({ params }) => elicit(params))
    .connect(acp.ndJsonStream(Writable.toWeb(input), Readable.toWeb(output)))
  const clientCapabilities = elicit ? { elicitation: { form: {} } } : {}
  const greeting = await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities })

  const of = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind)
  const session = (sessionId) => ({
    sessionId,
    prompt: (text) => agent.request("session/prompt", { sessionId, prompt: blocks(text) }),
    steer: (text, _meta) => agent.request("_session/steering", { sessionId, prompt: blocks(text), _meta }),
    cancel: () => agent.notify("session/cancel", { sessionId }),
  })
  return {
    agent,
    greeting,
    updates,
    of,
    said: (kind = "agent_message_chunk") =>
      of(kind)
        .map(({ content }) => content.text)
        .join(""),
    open: async (mcpServers = []) => session((await agent.request("session/new", { cwd, mcpServers })).sessionId),
    load: (sessionId) =>
      agent.request("session/load", { sessionId, cwd, mcpServers: [] }).then(() => session(sessionId)),
  }
}

const editor = async ({ start, cwd, home }, { flags = [], env, ...options } = {}) => {
  const running = start(["acp", ...flags], { input: null, cwd: home, env })
  const { stdin, stdout } = running.child
  return { ...running, ...(await connect(stdin, stdout.pipe(new PassThrough()), { cwd, ...options })) }
}

test("a prompt shows text, a plan, progress, a diff and usage, and another process loads it all", async () => {
  const scene = await stage([
    { text: "First a plan.", ...call("todo_write", { todos: [{ content: "Fix it", status: "in_progress" }] }) },
    call("bash", { command: "echo working" }),
    call("read_file", { path: "a.txt" }),
    call("edit_file", { path: "a.txt", old_text: "old", new_text: "new" }),
    "Fixed.",
  ])
  scene.write("a.txt", "top\nold\n")
  const first = await editor(scene, { flags: ["--permissions", "full"] })
  const { sessionId, prompt } = await first.open()

  expect(await prompt("Fix a.txt")).toEqual({ stopReason: "end_turn" })

  const diff = { type: "diff", path: path.join(scene.cwd, "a.txt"), oldText: "top\nold\n", newText: "top\nnew\n" }
  const expectHistory = ({ said, of }) => {
    expect(said()).toBe("First a plan.Fixed.")
    expect(of("plan")[0].entries).toEqual([{ content: "Fix it", status: "in_progress", priority: "medium" }])
    expect(of("tool_call").map(({ kind }) => kind)).toEqual(["think", "execute", "read", "edit"])
    expect(of("tool_call_update").at(-1)).toMatchObject({ status: "completed", content: [diff] })
    expect(of("usage_update").at(-1).used).toBeGreaterThan(0)
  }
  expectHistory(first)
  expect(first.of("tool_call_update").find(({ status }) => !status).content[0].content.text).toContain("working")

  first.child.stdin.end()
  const { code, stdout, stderr } = await first.ended
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" })
  expect(jsonLines(stdout).every(({ jsonrpc }) => jsonrpc === "2.0")).toBe(true)

  const second = await editor(scene)
  await second.load(sessionId)
  expectHistory(second)
  expect(second.said("user_message_chunk")).toBe("Fix a.txt")
  await scene.ok(["replay", sessionId])
})

test("an approval is a request for permission, also a child's, and one that is open outlives the editor", async () => {
  const touch = (name) => call("bash", { command: `echo > ${name}`, unconfined: "a test" })
  const scene = await stage([
    touch("no"),
    call("task", { prompt: "go" }),
    touch("yes"),
    "child done",
    "ok",
    touch("late"),
  ])
  const asked = []
  const answers = [choose("reject"), choose("allow"), never]
  const first = await editor(scene, { permit: ({ toolCall }) => answers[asked.push(toolCall.title) - 1]() })
  const { sessionId, prompt } = await first.open()

  await prompt("go")
  expect(scene.read("yes")).toBe("\n")
  expect(() => scene.read("no")).toThrow()

  prompt("again").catch(() => {})
  await eventually(() => expect(asked).toEqual(["bash echo > no", "bash echo > yes", "bash echo > late"]))
  first.child.stdin.end()
  await first.ended

  const second = await editor(scene, { permit: choose("allow") })
  expect(await (await second.load(sessionId)).prompt("go on")).toEqual({ stopReason: "end_turn" })
  expect(scene.read("late")).toBe("\n")
})

test("ask_user is a form where the editor has forms, and else the model is told to ask in its reply", async () => {
  const scene = await stage(({ step }) => (step === 0 ? call("ask_user", { question: "Which?" }) : "ok"))
  for (const elicit of [() => ({ action: "accept", content: { answer: "the blue one" } }), undefined]) {
    const { open } = await editor(scene, { elicit })
    expect(await (await open()).prompt("go")).toEqual({ stopReason: "end_turn" })
    expect(scene.provider.requests.at(-1).raw).toContain(elicit ? "the blue one" : "Put the question in your reply")
  }
})

test("a cancel ends a prompt at any moment, and the end of stdin leaves no process", async () => {
  const scene = await stage(() => call("bash", { command: "echo $$ > pid; exec sleep 600" }))
  const { open, child, ended } = await editor(scene, { flags: ["--permissions", "full"] })
  const { prompt, cancel } = await open()
  const nextPid = () => {
    scene.write("pid", "")
    return eventually(() => Number(/^\d+(?=\n)/.exec(scene.read("pid"))[0]))
  }

  expect((await Promise.all([prompt("at once"), cancel()]))[0]).toEqual({ stopReason: "cancelled" })

  const [started, running] = [nextPid(), prompt("later")]
  const pid = await started
  await cancel()
  expect(await running).toEqual({ stopReason: "cancelled" })
  await eventually(() => expect(isAlive(pid)).toBe(false))

  const last = nextPid()
  prompt("again").catch(() => {})
  await last
  child.stdin.end()
  expect((await ended).code).toBe(0)
  expect(isAlive(await last)).toBe(false)
})

test("a steer joins the running turn, and when idle starts one unless the editor says otherwise", async () => {
  let release
  const held = new Promise((resolve) => {
    release = resolve
  })
  const scene = await stage(({ n, raw }) => (n === 1 ? held : `[${raw.match(/STEER\d/g).at(-1)}]`))
  const { open, said, greeting } = await editor(scene)
  const { prompt, steer } = await open()
  expect(greeting._meta).toEqual({ steering: { supported: true } })

  const running = prompt("go")
  await eventually(() => expect(scene.provider.requests).toHaveLength(1))
  expect(await steer("STEER1")).toEqual({ outcome: "injected" })
  release("first")
  await running

  expect(await steer("STEER2", { steering: { idleBehavior: "promptRequired" } })).toEqual({ outcome: "promptRequired" })
  expect(await steer("STEER3")).toEqual({ outcome: "startedNewTurn" })
  await eventually(() => expect(said()).toBe("first[STEER1][STEER3]"))
  expect(scene.provider.requests.at(-1).raw).not.toContain("STEER2")
})

test("what goes wrong is an error that names its cause, and the connection goes on", async () => {
  const scene = await stage([{ status: 400, message: "no luck" }, call("glob", { pattern: "*" })])
  const { agent, open, load } = await editor(scene, {
    flags: ["--max-steps", "1"],
    env: { ANTHROPIC_API_KEY: undefined },
  })

  await expect(open()).rejects.toThrow("ANTHROPIC_API_KEY is not set")
  scene.write(".env", `ANTHROPIC_API_KEY=${API_KEY}`)
  await expect(load("nobody")).rejects.toMatchObject({ code: -32002 })
  await expect(agent.request("session/new", { cwd: "here", mcpServers: [] })).rejects.toThrow("absolute")

  const { sessionId, prompt } = await open()
  await expect(prompt(" ")).rejects.toMatchObject({ code: -32602 })
  await expect(agent.request("_session/steering", { sessionId, prompt: "go" })).rejects.toThrow("a steer takes")
  await expect(prompt("go")).rejects.toThrow("no luck")
  expect(await prompt("again")).toEqual({ stopReason: "max_turn_requests" })

  await agent.request("session/close", { sessionId })
  await expect(prompt("more")).rejects.toMatchObject({ code: -32002, message: expect.stringContaining("session/load") })
})

test("a refusal is a stop reason, and the next prompt goes on without what was refused", async () => {
  const scene = await stage(({ raw }) => (raw.includes("BARRED") ? { text: "", stop: "refusal" } : "ok"))
  const { prompt } = await (await editor(scene)).open()
  expect(await prompt("BARRED")).toEqual({ stopReason: "refusal" })
  expect(await prompt("go")).toEqual({ stopReason: "end_turn" })
})

test("the editor's MCP servers give the session their tools, and one that fails costs only itself", async () => {
  const scene = await stage([call("mcp__every__get-env", {}), "ok"])
  const { open, of, said, child, ended } = await editor(scene, { permit: choose("allow") })
  const server = path.join(REPOSITORY, "node_modules/@modelcontextprotocol/server-everything/dist/index.js")
  const args = ["-c", 'echo $$ > pid; exec "$0" "$1"', process.execPath, server]

  const { prompt } = await open([
    { name: "every", command: "sh", args, env: [{ name: "COLOUR", value: "ultramarine" }] },
    { name: "broken", command: "no-such-server", args: [], env: [] },
  ])
  expect(of("agent_thought_chunk")).toEqual([])
  await prompt("go")

  expect(of("tool_call_update").at(-1).content[0].content.text).toContain("ultramarine")
  expect(said("agent_thought_chunk")).toContain("broken")
  child.stdin.end()
  await ended
  expect(isAlive(Number(scene.read("pid")))).toBe(false)
})

test("a program's calls of MCP tools are shown, and the spans are exported by the end of stdin", async () => {
  const { env, spans } = await startCollector()
  const code = 'return (await tools.mcp__s__echo({ word: "echoed" })).toUpperCase()'
  const scene = await stage(({ step, text }) => (step === 0 ? call("run_code", { code }) : text))
  scene.write("../servers.json", JSON.stringify({ mcpServers: { s: unruly("sloppy") } }))
  const { open, said, of, child, ended } = await editor(scene, {
    env,
    flags: ["--code-mode", "--mcp-config", "servers.json"],
  })

  await (await open()).prompt("go")
  expect(said()).toContain("ECHOED")
  expect(of("tool_call").at(-1).title).toContain("echo")

  child.stdin.end()
  expect((await ended).code).toBe(0)
  expect(spans().map(({ name }) => name)).toEqual(expect.arrayContaining(["invoke_agent", "execute_tool run_code"]))
})

test("a workspace that the editor reaches by a link keeps its trust, and --continue finds the session", async () => {
  const scene = await stage(({ step, text }) => (step === 0 ? call("mcp__s__echo", { word: "echoed" }) : text))
  scene.write(".mcp.json", JSON.stringify({ mcpServers: { s: unruly("sloppy") } }))
  await scene.ok(["trust"])
  const link = path.join(scene.home, "link")
  fs.symlinkSync(scene.cwd, link)

  const { open, said, child, ended } = await editor(scene, { cwd: `${link}/` })
  const { prompt, sessionId } = await open()
  await prompt("go")
  expect(said()).toContain("echoed")

  child.stdin.end()
  await ended
  expect((await scene.ok(["run", "--continue"])).stderr).toContain(sessionId)
})

test("a host serves its own agent from the library", async () => {
  const model = scriptedModel(({ system }) => system)
  const runtime = await createRuntime({
    db: ":memory:",
    model,
    agents: { echo: ({ cwd }) => ({ system: `in ${cwd}` }) },
  })
  const [input, output] = [new PassThrough(), new PassThrough()]
  const served = serveAcp({ runtime, definition: "echo", input, output })

  const { open, said } = await connect(input, output, { cwd: "/project" })
  await (await open()).prompt("where?")

  expect(said()).toBe("in /project")
  input.end()
  await served
  await runtime.close()
})

test("wakeline acp works as a subagent: a kill ends it and repeats nothing, and a resume finds its session", async () => {
  let child
  const scene = await stage(({ first, step, raw }) => {
    if (first.includes("INNER")) {
      return step === 0
        ? call("bash", { command: "echo $$ >> pid; exec sleep 600" })
        : `inner saw ${raw.match(/INNER \w+/g)}`
    }
    child = /\[subagent (\S+?)\]/.exec(raw)?.[1]
    const tasks = [
      { prompt: "INNER one", agent: "inner" },
      { prompt: "INNER two", resume: child },
    ]
    return step < 2 ? call("task", tasks[step]) : /outcome is unknown.*(inner saw [\w ,]+)/.exec(raw)[1]
  })
  const command = [process.execPath, path.join(REPOSITORY, "dist/cli/main.js"), "acp", "--permissions", "full"]
  scene.write(".agents/agents/inner.md", `---\ndescription: Itself\ncommand: ${JSON.stringify(command)}\n---\n`)
  scene.write(".env", `ANTHROPIC_API_KEY=${API_KEY}`)
  const run = ["run", "--session", "s", "--permissions", "full"]

  const first = scene.start([...run, "OUTER"])
  const pid = await eventually(() => Number(/^\d+(?=\n)/.exec(scene.read("pid"))[0]))
  await first.shows("● bash echo")
  await first.kill("SIGKILL")
  await eventually(() => expect(isAlive(pid)).toBe(false))

  expect((await scene.ok(run)).stdout).toBe("inner saw INNER one,INNER two\n")
  expect(scene.read("pid")).toBe(`${pid}\n`)
  const log = (await scene.ok(["log", child])).stdout
  expect(log).toContain("● bash echo $$ >> pid")
  await scene.ok(["replay", "s"])
})
