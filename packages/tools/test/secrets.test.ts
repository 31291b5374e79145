import * as fs from "node:fs"
import * as fc from "effect/FastCheck"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { readServers } from "../src/mcp/config.ts"
import { targetOf } from "../src/mcp/target.ts"
import { REDACTED, redact, redacting, secretsOf } from "../src/secrets.ts"
import { eventsOf, failure, workbench } from "./workbench.ts"

const KEY = "sk-test-0123456789-abcdefghijklmnop-s"
const DOTENV = `KEY=${KEY}\nMODE=one\n`

describe("a secret", () => {
  it("reaches no result, diff, progress, spill, notice or blob", async () => {
    const files = { ".env": DOTENV, wide: `${"x".repeat(275)}${KEY}\n`, later: "plain\n" }
    const { agent, at, call, write } = await workbench(files, { secrets: [KEY], db: "../log.db" })
    const progress = []
    agent.ctx.on((event) => event.type === "tool.progress" && progress.push(event.text))

    expect((await call("read_file", { path: ".env" })).text).toBe(`1\tKEY=${REDACTED}\n2\tMODE=one`)
    expect((await call("grep", { pattern: "sk-test" })).text).toMatch(/\.env.*redacted.*\nwide.*redacted/)
    expect((await call("edit_file", { path: ".env", old_text: "one", new_text: "two" })).details.diff).toContain(
      REDACTED,
    )
    await call("read_file", { path: "later" })
    write("later", DOTENV)
    await call("bash", { command: "head -c 12 .env; sleep 0.1; tail -c +13 .env; seq 20000; cat .env; seq 20000" })
    await call("bash", { command: "cat .env", background: true })
    await call("jobs", { action: "read", id: "job-1", wait_ms: 20_000 })
    await agent.idle()

    expect(progress.join("")).toMatch(/^KEY=\[redacted secret\]\nMODE=two/)
    expect(JSON.stringify(await eventsOf(agent))).toMatch(/changed: later/)
    const stored = ["../log.db", "../log.db-wal"].map((name) => fs.readFileSync(at(name), "latin1")).join("")
    expect(stored).toContain("MODE=two")
    expect(stored).not.toContain(KEY.slice(0, 20))
  })

  it("is any provider key in the environment, and is not overwritten by its mark", async () => {
    vi.stubEnv("OPENAI_API_KEY", KEY)
    onTestFinished(() => vi.unstubAllEnvs())
    const { call, read } = await workbench({ ".env": DOTENV })
    expect((await call("read_file", { path: ".env" })).text).toContain(REDACTED)
    expect(await call("write_file", { path: ".env", content: `KEY=${REDACTED}\n` })).toMatchObject(failure(/edit_file/))
    expect(read(".env")).toBe(DOTENV)
  })

  it("is not a short placeholder", () => {
    expect(secretsOf({ OPENAI_API_KEY: "ollama", HOME: "/home/someone" }, ["", undefined, ` ${KEY}\n`])).toEqual([KEY])
  })

  it("is PostgreSQL's password, unless that is an ordinary word", () => {
    expect(secretsOf({ PGPASSWORD: "tr0ub4dor&3" }, [])).toEqual(["tr0ub4dor&3"])
    expect(secretsOf({ PGPASSWORD: "postgres" }, [])).toEqual([])
  })

  it("takes the values of variables that are named like secrets, and the password in a URL", () => {
    for (const name of ["GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "STRIPE_KEY", "DB_PASS", "npm_config__authToken"]) {
      expect(secretsOf({ [name]: KEY }, []), name).toEqual([KEY])
    }
    expect(secretsOf({ DATABASE_URL: "postgres://app:made-up-9@db/app" }, [])).toEqual(["made-up-9"])
    const plain = { SORT_KEY: "created_at", PUBLIC_KEY: KEY, PWD: "/some/place", APP_CREDENTIALS: process.execPath }
    expect(secretsOf(plain, [])).toEqual([])
  })

  it("is the credential in a provider's headers, and not the words around it", () => {
    const headers = `Authorization: Bearer ${KEY}\r\nanthropic-beta: some-feature`
    expect(secretsOf({ ANTHROPIC_CUSTOM_HEADERS: headers }, [])).toEqual([KEY])
  })

  it("is redacted alike however its text is cut into pieces", () => {
    const secrets = secretsOf({}, [KEY, "short-key"])
    const texts = fc
      .array(fc.constantFrom(KEY, "short-key", KEY.slice(0, 25), "sk-", "s", " "))
      .map((all) => all.join(""))
    const isAlike = fc.property(texts, fc.integer({ min: 1, max: 50 }), (text, size) => {
      const pieces = []
      const output = redacting(secrets, (piece) => pieces.push(piece))
      for (let at = 0; at < text.length; at += size) output.write(text.slice(at, at + size))
      output.end()
      expect(pieces.join("")).toBe(redact(secrets, text))
    })
    fc.assert(isAlike, { seed: 7, numRuns: 1000 })
  })
})

it("the password in a URL that an MCP server is given is kept out of what it says", () => {
  const db = { command: "db", args: ["postgres://u:first-4471@db/x"], env: { CACHE: "redis://:second-4471@cache" } }
  const { redact } = targetOf(readServers({ db })[0], ".", undefined)
  expect(redact("first-4471 second-4471")).toBe("[redacted secret] [redacted secret]")
})
