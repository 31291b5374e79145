import { expect, test } from "vitest"
import { client, readUntil } from "../packages/server/test/support.ts"
import { unruly } from "../packages/tools/test/mcp/support.ts"
import { eventually, isAlive } from "../packages/tools/test/workbench.ts"
import { stage } from "./support/cli.ts"
import { startCollector } from "./support/collector.ts"

const serving = async (start, env = {}, flags = []) => {
  const running = start(["serve", "--port", "0", ...flags], { env })
  let printed = ""
  running.child.stdout.on("data", (text) => {
    printed += text
  })
  await running.shows("http://127.0.0.1:")
  const { origin, hash } = new URL(printed)
  return { ...running, origin, ...client(origin, env.WAKELINE_TOKEN ?? hash.replace("#token=", "")) }
}

test("SIGTERM lets the running step finish, and the next start resumes the turn unasked", async () => {
  let release: () => void
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  const write = { calls: [{ name: "write_file", input: { path: "note.txt", content: "kept" } }] }
  const { start, read, provider } = await stage(({ n }) => (n === 1 ? released.then(() => write) : "done"))

  const first = await serving(start)
  await first.post("/sessions/s/followup", { content: "Write a note", id: "m" })
  const stream = await first.events("/sessions/s/events")
  await readUntil(stream, "model.requested")

  first.child.kill("SIGTERM")
  await first.shows("Stopping.")
  release()

  expect((await readUntil(stream)).map(({ event }) => event.type)).toContain("tool.finished")
  expect((await first.ended).code).toBe(0)
  expect(read("note.txt")).toBe("kept")
  expect(provider.requests).toHaveLength(1)

  const second = await serving(start, { WAKELINE_TOKEN: "a-token-of-my-own" })
  expect(await second.get("/sessions/s/results/m")).toMatchObject({ reason: "completed", text: "done" })
  expect(JSON.stringify(await second.kill("SIGINT"))).not.toContain("a-token-of-my-own")
})

test("a session that a read-only server began stays read-only", async () => {
  const { start, ok, read } = await stage([
    "hi",
    { calls: [{ name: "write_file", input: { path: "a", content: "x" } }] },
  ])
  const { post, get, kill } = await serving(start, {}, ["--permissions", "read-only"])
  await post("/sessions/s/followup", { content: "Hello", id: "m" })
  await get("/sessions/s/results/m")
  await kill("SIGTERM")

  await ok(["run", "--session", "s", "Write"])
  expect(() => read("a")).toThrow(/ENOENT/)
})

test("run prints no answer for a session that waits for one, and says where to give it", async () => {
  const { start, cli } = await stage([{ text: "Hm.", calls: [{ name: "ask_user", input: { question: "Which?" } }] }])
  const { post, events, kill } = await serving(start)
  await post("/sessions/s/followup", { content: "Choose" })
  await readUntil(await events("/sessions/s/events"), "ask.opened")
  await kill("SIGTERM")

  expect(await cli(["run", "--session", "s"])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("in the chat: wakeline --session s"),
  })
})

test("a turn is running while its process lives, and paused once that is killed", async () => {
  const { start, provider } = await stage(() => new Promise(() => {}))
  const run = start(["run", "--session", "s", "go"])
  const { get } = await serving(start, { ANTHROPIC_API_KEY: undefined })
  await provider.request(1)
  expect((await get("/sessions/s")).status).toMatchObject({ state: "running", working: true })

  await run.kill("SIGKILL")
  expect((await get("/sessions/s")).status).toMatchObject({ state: "paused", working: true })
})

test("it offers MCP tools to a program, exports the spans, and leaves no process behind", async () => {
  const { env, spans } = await startCollector()
  const { start, write, read } = await stage(({ step, text }) =>
    step === 0
      ? {
          calls: [
            {
              name: "run_code",
              input: { code: 'return (await tools.mcp__s__echo({ word: "echoed" })).toUpperCase()' },
            },
          ],
        }
      : text,
  )
  write("servers.json", JSON.stringify({ mcpServers: { s: unruly("sloppy") } }))
  const { get, post, kill } = await serving(start, env, ["--code-mode", "--mcp-config", "servers.json"])

  await post("/sessions/s/followup", { content: "go", id: "m" })
  expect((await get("/sessions/s/results/m")).text).toContain("ECHOED")
  expect((await kill("SIGTERM")).code).toBe(0)
  expect(spans().map(({ name }) => name)).toEqual(expect.arrayContaining(["invoke_agent", "execute_tool run_code"]))
  await eventually(() => expect(read("pids").trim().split("\n").map(Number).filter(isAlive)).toEqual([]))
})

test("a subagent's approval waits among its root's asks", async () => {
  const bash = { name: "bash", input: { command: "echo > ran", unconfined: "a test" } }
  const { start, read } = await stage([
    { calls: [{ name: "task", input: { prompt: "go" } }] },
    { calls: [bash] },
    "ran",
    "over",
  ])
  const { get, post } = await serving(start)

  await post("/sessions/s/followup", { content: "go", id: "m" })
  await expect.poll(() => get("/sessions/s/asks"), { timeout: 20_000 }).toHaveLength(1)
  const [{ id }] = await get("/sessions/s/asks")
  await post(`/sessions/s/asks/${encodeURIComponent(id)}`, { answer: true })
  expect((await get("/sessions/s/results/m")).text).toBe("over")
  expect(read("ran")).toBe("\n")
})

test("with no key it says so, shows sessions, and keeps messages for their next run", async () => {
  const { start, ok, cli } = await stage(["first", "second"])
  await ok(["run", "--session", "s", "one"])

  const { origin, get, post, shows } = await serving(start, { ANTHROPIC_API_KEY: undefined })
  await shows("Without a key")
  expect((await get("/sessions/s")).status).toMatchObject({ state: "idle", turn: 1 })
  expect((await post("/sessions/s/followup", { content: "two", id: "m" })).body.outcome).toBe("accepted")
  const noKey = expect.stringContaining("ANTHROPIC_API_KEY is not set")
  expect(await get("/sessions/s/overview")).toMatchObject({ cannotOpen: noKey, mail: [{ id: "m" }] })
  expect(await get("/about")).toEqual({ cannotCreate: noKey })

  await ok(["run", "--session", "s"])
  expect((await get("/sessions/s/results/m")).text).toBe("second")

  expect(await cli(["serve", "--port", new URL(origin).port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the port is in use"),
  })
})
