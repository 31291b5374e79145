import { expect, test } from "vitest"
import { stage } from "./support/cli.ts"

const LOCAL = ["run", "--session", "s", "--provider", "openai", "--model", "qwen3:8b"]
const at = (provider) => ({ env: { OPENAI_BASE_URL: `${provider.url}/v1` } })

test("a local server needs no key, and its request can be printed again", async () => {
  const { ok, provider } = await stage(["Hello"])
  expect((await ok([...LOCAL, "go"], at(provider))).stdout).toBe("Hello\n")
  await ok([...LOCAL, "--api", "responses", "again"], at(provider))

  expect(provider.requests.map(({ dialect }) => dialect)).toEqual(["chat", "responses"])
  expect(provider.requests[0].headers.authorization).toBeUndefined()
  expect((await ok(["request", "s", "1"])).stdout.trimEnd()).toBe(provider.requests[0].raw)
})

test("a server named only by .env is used only with a key from .env", async () => {
  const { cli, ok, write, provider } = await stage()
  write(".env", `OPENAI_BASE_URL=${provider.url}/v1`)
  expect(await cli([...LOCAL, "go"])).toMatchObject({ code: 2, stderr: expect.stringContaining("OPENAI_API_KEY") })

  write(".env", `OPENAI_BASE_URL=${provider.url}/v1\nOPENAI_API_KEY=from-file`)
  await ok([...LOCAL, "go"], { env: { OPENAI_ORG_ID: "mine" } })
  expect(provider.requests[0].headers.authorization).toBe("Bearer from-file")
  expect(provider.requests[0].headers["openai-organization"]).toBeUndefined()
})

test.each([
  ["llama3:70b", "chat", "llama3:70b"],
  ["anthropic:claude-sonnet-5-6", "anthropic", "claude-sonnet-5-6"],
])("--fallback %s finishes the turn", async (fallback, dialect, model) => {
  const { ok, provider } = await stage([{ status: 404, message: "No such model" }])
  const { stderr } = await ok([...LOCAL, "--fallback", fallback, "go"], at(provider))

  expect(provider.requests[1]).toMatchObject({ dialect, body: { model } })
  expect(stderr).toMatch(new RegExp(`falling back to ${model}.*No such model`))
})

test("--max-cost asks for the price of an unknown model, and holds once --price gives it", async () => {
  const { cli, provider } = await stage(() => ({ calls: [{ name: "glob", input: { pattern: "*" } }] }))
  const run = (...flags) => cli([...LOCAL, "--max-cost", "0.01", ...flags, "go"], at(provider))

  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("--price") })
  expect(await run("--price", "1;2")).toMatchObject({ code: 2, stderr: expect.stringContaining("such as") })
  expect((await run("--price", "100,0", "--fallback", "b", "--price", "b=1,2,0.1")).code).toBe(3)
  expect(provider.requests).toHaveLength(1)
})
