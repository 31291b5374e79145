import * as fs from "node:fs"
import * as path from "node:path"
import { expect, test } from "vitest"
import { stage } from "./support/cli.ts"

const NO_KEY = { env: { ANTHROPIC_API_KEY: undefined } }

test.each([
  ["rnu", /no command "rnu"\. Did you mean run\?/],
  ["fix the build", /no command "fix"\. A prompt is several words in quotes/],
  ["run go --jsn", /no flag --jsn\. Did you mean --json\?/],
  ["run", /Say what to do/],
  ["run --session typo", /no session "typo"/],
  ["run --continue go", /No session has worked in/],
  ["run --cwd nowhere go", /--cwd must name a directory/],
  ["run --permissions all go", /read-only, workspace or full/],
  ["run --api responses go", /only for --provider openai/],
  ["check --agents a.mjs --max-cost 1", /--max-cost is for the built-in agent/],
  ["check --agents a.mjs --no-checkpoints", /--no-checkpoints is for the built-in agent/],
  ["send s --steer a --steer b", /one message/],
  ["send s --steer a", /no session "s"/],
  ["log s", /no session "s"/],
  ["request s", /Missing argument <N>\nUsage: wakeline request ID N/],
  ["-- -p", /The chat takes no "-p"/],
  ["import missing.jsonl", /Cannot read missing\.jsonl/],
  ["prune --older-than 30", /such as 30d/],
])("wakeline %s exits with 2, says why, and creates nothing", async (line, message) => {
  const { db, cli } = await stage()
  const { code, stdout, stderr } = await cli(line.split(" "))

  expect({ code, stdout }).toEqual({ code: 2, stdout: "" })
  expect(stderr).toMatch(message)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect(fs.existsSync(path.dirname(db))).toBe(false)
})

test("only running an agent needs a key, and nothing is created without one", async () => {
  const { db, cli, ok } = await stage()

  expect(await cli(["run", "go"], NO_KEY)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/ANTHROPIC_API_KEY/),
  })
  expect((await ok(["sessions", "--json"], NO_KEY)).stdout).toBe("")
  expect(fs.existsSync(db)).toBe(false)
})

test("a database that cannot be made is named before the model is asked", async () => {
  const { provider, cli, write } = await stage()
  write("file", "not a directory")

  const { code, stderr } = await cli(["run", "--db", "file/sessions.db", "go"])
  expect(code).toBe(2)
  expect(stderr).toMatch(/^wakeline: .*file\/sessions\.db.*\n$/)
  expect(provider.requests).toEqual([])
})

test("the default database is in the user's data directory, for its owner only", async () => {
  const { home, ok } = await stage()
  await ok(["run", "go"], { env: { WAKELINE_DB: undefined, XDG_DATA_HOME: undefined } })

  const data = process.platform === "darwin" ? "Library/Application Support" : ".local/share"
  expect(fs.statSync(path.join(home, data, "wakeline/sessions.db")).mode & 0o077).toBe(0)
})

test("the docs name each command and flag that the help shows", async () => {
  const { ok } = await stage()
  const manual = fs.readFileSync(new URL("../docs/cli.md", import.meta.url), "utf8")

  const [, list] = /^Commands\n(.*?)\n\n/ms.exec((await ok(["--help"])).stdout)
  for (const [name] of list.matchAll(/(?<=^ {2})\w+/gm)) {
    expect(manual).toContain(`wakeline ${name}`)
    const { stdout } = await ok([name, "--help"])
    for (const [flag] of stdout.matchAll(/(?<=^ {2})--[\w-]+/gm)) expect(manual).toContain(flag)
  }
})
