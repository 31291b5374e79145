import { expect, test } from "vitest"
import { client, readUntil } from "../packages/server/test/support.ts"
import { stage } from "./support/cli.ts"

const serving = async (start, env = {}) => {
  const running = start(["serve", "--port", "0"], { env })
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

test("with no key it says so, shows sessions, and keeps messages for their next run", async () => {
  const { start, ok, cli } = await stage(["first", "second"])
  await ok(["run", "--session", "s", "one"])

  const { origin, get, post, shows } = await serving(start, { ANTHROPIC_API_KEY: undefined })
  await shows("Without a key")
  expect((await get("/sessions/s")).status).toMatchObject({ state: "idle", turn: 1 })
  expect((await post("/sessions/s/followup", { content: "two", id: "m" })).body.outcome).toBe("accepted")
  expect((await post("/sessions/s/wake")).body.message).toContain("ANTHROPIC_API_KEY is not set")

  await ok(["run", "--session", "s"])
  expect((await get("/sessions/s/results/m")).text).toBe("second")

  expect(await cli(["serve", "--port", new URL(origin).port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the port is in use"),
  })
})
