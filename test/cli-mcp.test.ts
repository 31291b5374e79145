// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the files under test have variables
import * as fs from "node:fs"
import * as path from "node:path"
import { expect, test } from "vitest"
import { reference, unruly } from "../packages/tools/test/mcp/support.ts"
import { eventually, isAlive } from "../packages/tools/test/workbench.ts"
import { stage } from "./support/cli.ts"

const config = (mcpServers) => JSON.stringify({ mcpServers })
const calling =
  (name, input = {}) =>
  ({ step, text }) =>
    step === 0 ? { calls: [{ name, input }] } : text

test("the default mode can use a named server, and the session replays without it", async () => {
  const { ok, write, read, cwd } = await stage(calling("mcp__fs__write_file", { path: "out.txt", content: "hello" }))
  write("../servers.json", config({ fs: reference("filesystem", "${workspaceFolder}"), gone: { command: "false" } }))

  const { stderr } = await ok(["run", "--session", "s", "--mcp-config", "../servers.json", "go"])
  expect(read("out.txt")).toBe("hello")
  expect(stderr).toContain('"gone" did not start')
  expect(stderr).not.toContain("running on stdio")

  fs.rmSync(path.join(cwd, "out.txt"))
  await ok(["replay", "s"])
  expect(fs.readdirSync(cwd)).toEqual([])
})

test("the providers accept every tool of a sloppy server and of the reference server", async () => {
  const { ok, write } = await stage(calling("mcp__s__echo", { word: "echoed" }))
  write("servers.json", config({ s: unruly("sloppy"), "every thing": reference("everything") }))

  expect((await ok(["run", "--mcp-config", "servers.json", "go"])).stdout).toContain("echoed")
})

test("a workspace's servers start only while its file is trusted", async () => {
  const { ok, write, cwd } = await stage(() => "done")
  const starts = async (...args) => {
    fs.rmSync(path.join(cwd, "pids"), { force: true })
    const { stderr } = await ok(["run", "--session", "s", ...args, "go"])
    return [fs.existsSync(path.join(cwd, "pids")), stderr.includes("wakeline trust")]
  }
  write(".mcp.json", config({ s: unruly() }))
  expect(await starts()).toEqual([false, true])
  expect(await starts()).toEqual([false, false])

  expect((await ok(["trust"])).stdout).toContain("unruly-server.mjs")
  expect(await starts()).toEqual([true, false])
  await ok(["trust", "--revoke"])
  expect(await starts()).toEqual([false, false])

  await ok(["trust"])
  write(".mcp.json", config({ other: unruly() }))
  expect(await starts("--mcp-config", ".mcp.json")).toEqual([true, false])
  expect(await starts()).toEqual([false, true])
})

test("a killed host leaves no server behind", async () => {
  const { start, write, read } = await stage(calling("mcp__s__hang"))
  write("servers.json", config({ s: unruly("stubborn") }))

  const running = start(["run", "--mcp-config", "servers.json", "go"])
  await eventually(() => expect(read("received.jsonl")).toContain("tools/call"))
  await running.kill("SIGKILL")
  await eventually(() => expect(read("pids").trim().split("\n").map(isAlive)).toEqual([false, false]))
})

test("a file reads as people save it, with its variables filled in", async () => {
  const { ok, write } = await stage(calling("mcp__s__env"))
  const entry = JSON.stringify(unruly("usual", { env: { A: "${GIVEN}/${UNSET:-else}" } }))
  write("servers.json", `\ufeff{\r\n// mine\r\n"servers": { "s": ${entry}, /* more later */ },\r\n}\r\n`)

  const { stdout } = await ok(["run", "--mcp-config", "servers.json", "go"], { env: { GIVEN: "$&" } })
  expect(stdout).toContain("$&/else")
  expect(stdout).not.toContain("ANTHROPIC")
})

test("in a flat file, a bad entry costs only itself", async () => {
  const { ok, cli, write } = await stage(calling("mcp__s__echo", { word: "echoed" }))
  const entries = { unset: { command: "${UNSET}" }, s: unruly(), typo: { comand: "x" } }
  write(".mcp.json", `\ufeff${JSON.stringify(entries, null, 2).replaceAll("\n", "\r\n")}`)
  await ok(["trust"])

  const { stdout, stderr } = await ok(["run", "go"])
  expect(stdout).toContain("echoed")
  expect(stderr).toMatch(/needs UNSET[\s\S]*"typo"/)
  expect((await cli(["mcp", "login", "other"])).stderr).toContain('no MCP server "other". Use one of: s.')
  expect((await cli(["mcp", "login", "s"])).stderr).toContain('Only an MCP server with a "url"')
})

test.each([
  [undefined, /servers\.json does not exist/],
  ['{\r\n"mcpServers": {\r\n"a" {} } }', /servers\.json:3:5: .*colon expected/],
  ["{}", /servers\.json: It has no "mcpServers"/],
  [config({ a: { command: "x", args: "y" } }), /servers\.json: .*"a": "args" must be a list/],
  [config({ a: { command: "x", args: ["${UNSET}"] } }), /mcpServers\.a\.args\.0 needs UNSET/],
  [config({ a: { command: "x", env: { K: "${ANTHROPIC_API_KEY}" } } }), /env\.K asks for ANTHROPIC_API_KEY/],
])("the file %j is refused before anything is stored", async (text, message) => {
  const { cli, write, db } = await stage()
  if (text !== undefined) write("servers.json", text)

  expect(await cli(["run", "--mcp-config", "servers.json", "go"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  })
  expect(fs.existsSync(db)).toBe(false)
})
