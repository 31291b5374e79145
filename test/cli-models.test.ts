import { once } from "node:events"
import { createServer, request } from "node:http"
import { expect, onTestFinished, test } from "vitest"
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

test("the effort, the system prompt, the reply's limit and a gateway's token reach the request", async () => {
  const { cli, ok, provider } = await stage()
  const env = { ANTHROPIC_API_KEY: "", ANTHROPIC_AUTH_TOKEN: "gateway-token" }
  await ok(["run", "--effort", "low", "--system", "Rhyme.", "--max-reply-tokens", "99", "go"], { env })

  expect(provider.requests[0]).toMatchObject({
    headers: { authorization: "Bearer gateway-token" },
    body: { max_tokens: 99, output_config: { effort: "low" }, system: [{ text: expect.stringMatching(/^Rhyme/) }] },
  })
  expect(await cli(["run", "--effort", "none", "go"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("only for --provider openai"),
  })
})

// Only Linux answers on all of 127.0.0.0/8.
test.runIf(process.platform === "linux")(
  "requests go through HTTP_PROXY, except to this machine's usual names and to NO_PROXY",
  async () => {
    const { cli, ok, provider } = await stage()
    const hosts = new Set()
    const proxy = createServer((incoming, outgoing) => {
      const { method, headers, url } = incoming
      hosts.add(new URL(url).hostname)
      const onward = request(provider.url + new URL(url).pathname, { method, headers })
      incoming.pipe(onward).on("response", (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)))
    })
    const direct = createServer((_, response) => response.writeHead(403).end("Reached directly"))
    for (const [server, host] of [
      [proxy, "127.0.0.1"],
      [direct, "127.0.0.2"],
    ]) {
      await once(server.listen(0, host), "listening")
      onTestFinished(() => void server.close().closeAllConnections())
    }
    const HTTP_PROXY = `127.0.0.1:${proxy.address().port}`
    const elsewhere = { HTTP_PROXY, ANTHROPIC_BASE_URL: `http://127.0.0.2:${direct.address().port}` }

    await ok(["run", "go"], { env: { HTTP_PROXY } })
    await ok(["run", "go"], { env: elsewhere })
    expect([...hosts]).toEqual(["127.0.0.2"])
    expect((await cli(["run", "go"], { env: { ...elsewhere, no_proxy: "127.0.0.2" } })).stderr).toContain(
      "Reached directly",
    )

    const { code, stderr } = await cli(["run", "go"], { env: { HTTPS_PROXY: "ftp://me:secret@127.0.0.1" } })
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^(?!.*secret).*HTTPS_PROXY must be/s)])
  },
)
