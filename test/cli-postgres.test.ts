import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { client } from "../packages/server/test/support.ts"
import { jsonLines, stage } from "./support/cli.ts"
import { freePort, PASSWORD, usePostgres } from "./support/postgres.ts"

const server = usePostgres()

test("the commands work on a URL, and export and import move a session there and back", async () => {
  const url = await server.database()
  const { ok } = await stage(["one", "two", "three"])
  const onPostgres = async (args, input = "") => (await ok([...args, "--db", url], { input })).stdout

  await ok(["run", "--session", "s", "first"])
  await onPostgres(["import", "-"], (await ok(["export", "s"])).stdout)
  expect(await onPostgres(["send", "s", "--followup", "second"])).toMatch(/^accepted /)
  expect(await onPostgres(["run", "--continue"])).toBe("two\n")
  expect(await onPostgres(["log", "s"])).toContain("second")
  expect(await onPostgres(["request", "s", "2"])).toContain("first")
  await onPostgres(["replay", "s"])
  await onPostgres(["fork", "s", "--as", "copy"])
  const recording = await onPostgres(["export", "s"])
  await onPostgres(["delete", "s"])
  expect(jsonLines(await onPostgres(["sessions", "--json"]))).toMatchObject([{ id: "copy" }])

  await ok(["delete", "s"])
  await ok(["import", "-"], { input: recording })
  expect((await ok(["run", "--session", "s", "third"])).stdout).toBe("three\n")
}, 120_000)

test("the password reaches no message, no command and no log", async () => {
  const url = await server.database()
  const command = "env; cat notes"
  const { ok, cli, write } = await stage([{ calls: [{ name: "bash", input: { command } }] }])
  write("notes", url)
  const env = { WAKELINE_DB: url }
  await ok(["run", "--session", "s", "--permissions", "full", "look"], { env })
  const { stdout } = await ok(["export", "s"], { env })
  expect(stdout).toContain("postgres://wakeline[redacted secret]")
  expect(stdout).not.toMatch(new RegExp(`${PASSWORD}|WAKELINE_DB`))

  for (const wrong of [`${url}x`, url.replace("postgres:", "mysql:")]) {
    const { code, stderr } = await cli(["sessions", "--db", wrong])
    expect([code, stderr.includes(PASSWORD)]).toEqual([2, false])
  }
})

test("on SQLite, none of PostgreSQL's or the cluster's code is loaded", async () => {
  const { ok, write, read, cwd } = await stage()
  write(
    "hooks.mjs",
    `import { appendFileSync } from "node:fs"
    export const load = async (url, context, next) => {
      const loaded = await next(url, context)
      appendFileSync("loaded", String(loaded.source))
      return loaded
    }`,
  )
  write("spy.mjs", 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url)')
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(`${cwd}/spy.mjs`)}` }
  const loaded = () =>
    ["wakeline.commit(", "SCRAM-SHA-256", "shardLockExpiration"].map((mark) => read("loaded").includes(mark))

  await ok(["run", "hello"], { env })
  expect(loaded()).toEqual([false, false, false])
  await ok(["sessions", "--db", await server.database()], { env })
  expect(loaded()).toEqual([true, true, false])
})

test("serve --runner starts a node, and says what it lacks", async () => {
  const url = await server.database()
  const { start, cli } = await stage(() => "done")
  const env = { WAKELINE_TOKEN: "a-token-of-my-own" }
  const node = async () => {
    const port = await freePort()
    const running = start(["serve", "--db", url, "--port", `${port}`, "--runner", `127.0.0.1:${await freePort()}`], {
      env,
    })
    await running.shows(`http://127.0.0.1:${port}`)
    return { ...running, ...client(`http://127.0.0.1:${port}`, env.WAKELINE_TOKEN) }
  }

  const [a, b] = await Promise.all([node(), node()])
  expect((await a.post("/sessions/s/followup", { content: "hi", id: "m" })).body.outcome).toBe("accepted")
  expect(await b.get("/sessions/s/results/m")).toMatchObject({ reason: "completed", text: "done" })
  for (const { post, call } of [a, b]) {
    expect((await post("/sessions/s/cancel")).status).toBe(204)
    expect((await call("DELETE", "/sessions/s/queue/m")).body).toMatchObject({ _tag: "NotWaiting" })
  }
  for (const { kill } of [a, b]) expect(await kill("SIGTERM")).toMatchObject({ code: 0 })

  const alone = await cli(["serve", "--runner", "127.0.0.1:7501"])
  expect(alone).toMatchObject({ code: 2, stderr: expect.stringContaining("--db postgres://") })
})
