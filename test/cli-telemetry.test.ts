import { expect, test } from "vitest"
import { stage } from "./support/cli.ts"
import { outline, startCollector } from "./support/collector.ts"

const TOKEN = "collector-token-0123456789"
const bash = (command) => ({ calls: [{ name: "bash", input: { command } }] })

test("run exports protobuf with the headers and service name of the environment, and bash gets no header", async () => {
  const { url, exports } = await startCollector()
  const { ok, read } = await stage([bash("env > seen")])
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_HEADERS: `authorization=Bearer%20${TOKEN}`,
    OTEL_SERVICE_NAME: "nightly-review",
  }
  await ok(["run", "--permissions", "full", "go"], { env })

  expect(exports[0]).toMatchObject({
    path: "/v1/traces",
    headers: { "content-type": "application/x-protobuf", authorization: `Bearer ${TOKEN}` },
  })
  expect(exports.map(({ body }) => body).join()).toMatch(/nightly-review.*execute_tool bash.*invoke_agent/s)
  expect(read("seen")).toContain("OTEL_SERVICE_NAME")
  expect(read("seen")).not.toContain(TOKEN)
})

test("a killed turn goes on in a span of its own, with its retries, and replay exports nothing", async () => {
  const { env, spans } = await startCollector()
  const busy = { status: 529, type: "overloaded_error", message: "Overloaded", headers: { "retry-after": "0" } }
  const { provider, start, ok } = await stage(({ n }) => [new Promise(() => {}), busy][n - 1] ?? "done")
  const run = ["run", "--session", "s", "--model", "claude-test"]

  const first = start([...run, "go"], { env })
  await expect.poll(() => provider.requests.length, { timeout: 30_000 }).toBe(1)
  await first.kill("SIGKILL")
  await ok(run, { env })
  await ok(["replay", "s", "--live-tools"], { env })

  expect(outline(spans())).toEqual(["invoke_agent", "  chat claude-test"])
  expect(spans()).toMatchObject([
    { attributes: { "gen_ai.provider.name": "anthropic" }, events: [{ name: "wakeline.retry" }] },
    { attributes: { "wakeline.turn.resumed": true, "wakeline.turn.reason": "completed" } },
  ])
})

test("a workspace's .env cannot turn the export on, and grpc gets a warning", async () => {
  const { url, env, exports } = await startCollector()
  const { ok, write } = await stage()
  write(".env", `OTEL_EXPORTER_OTLP_ENDPOINT=${url}\n`)

  await ok(["run", "go"])
  const { stderr } = await ok(["run", "go"], { env: { ...env, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" } })
  expect(stderr).toContain('No traces are exported. OTEL_EXPORTER_OTLP_PROTOCOL is "grpc"')
  expect(exports).toEqual([])
})
