import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base"
import * as Either from "effect/Either"
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest"
import { subagents } from "wakeline"
import { telemetry } from "wakeline/tools"
import { calls, gate, simpleTool, stage } from "../packages/runtime/test/support.ts"
import { secretsOf } from "../packages/tools/src/secrets.ts"
import { destinationOf } from "../packages/tools/src/telemetry/settings.ts"
import { outline, startCollector } from "./support/collector.ts"

afterEach(() => void vi.unstubAllEnvs())

const collect = async (status?, env = {}) => {
  const collector = await startCollector(status)
  for (const name of Object.keys(process.env)) if (name.startsWith("OTEL_")) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries({ ...collector.env, ...env })) vi.stubEnv(name, value)
  return collector
}

const ask = async (agent, text = "go") => (await agent.followup(text)).result()
const named = (spans, name) => spans.find((span) => span.name === name)

const boom = simpleTool("boom", () => {
  throw new Error("private failure")
})
const echo = simpleTool("echo", () => "private result")

describe("a trace", () => {
  test("nests model calls, tools, inner calls and children under their turn", async () => {
    const { spans } = await collect()
    const usage = { inputTokens: 5, cacheReadTokens: 20, cacheWriteTokens: 10, outputTokens: 3 }
    const task = { name: "task", input: { prompt: "look" } }
    const { runtime } = await stage([{ ...calls("outer", "missing", task), usage }, calls("boom")])
    const outer = simpleTool("outer", (_, { callTool }) => callTool("echo"))
    await ask(await runtime.agent({ id: "s", tools: [outer, echo, boom], use: [subagents(), telemetry()] }))
    await runtime.close()

    expect(outline(spans())).toEqual([
      "invoke_agent",
      "  chat scripted",
      "  execute_tool outer",
      "    execute_tool echo",
      "  execute_tool missing",
      "  execute_tool task",
      "    invoke_agent",
      "      chat scripted",
      "      execute_tool boom",
      "      chat scripted",
      "  chat scripted",
    ])
    expect(new Set(spans().map(({ traceId }) => traceId)).size).toBe(1)
    expect(spans()[0]).toMatchObject({
      resource: { "service.name": "wakeline" },
      attributes: {
        "gen_ai.conversation.id": "s",
        "gen_ai.provider.name": "scripted",
        "gen_ai.response.finish_reasons": { values: [{ stringValue: "tool_call" }] },
        "gen_ai.usage.input_tokens": 35,
        "gen_ai.usage.cache_read.input_tokens": 20,
        "gen_ai.usage.output_tokens": 3,
      },
    })
    const failed = spans().filter(({ status }) => status.code === 2)
    expect(failed.map(({ name }) => name)).toEqual(["execute_tool missing", "execute_tool boom"])
  })

  test("keeps a background child under its call, and traces once a child that names the extension too", async () => {
    const { spans } = await collect()
    const { runtime } = await stage([calls("hire")])
    const hire = simpleTool("hire", async (_, { agent, callId }) => {
      await agent.spawn({ call: callId, use: [telemetry()] })
      return "hired"
    })
    const agent = await runtime.agent({ tools: [hire], use: [telemetry()] })
    await ask(agent)
    await ask((await agent.children())[0])
    await runtime.close()

    expect(outline(spans()).slice(2)).toEqual([
      "  execute_tool hire",
      "    invoke_agent",
      "      chat scripted",
      "  chat scripted",
    ])
  })

  test.each([undefined, "true", "SPAN_ONLY"])("has content only on request: %s", async (capture) => {
    const { exports } = await collect(200, { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: capture })
    const { runtime } = await stage([calls({ name: "echo", input: { a: "private input" } }, "boom"), "private answer"])
    await ask(await runtime.agent({ tools: [echo, boom], use: [telemetry()] }), "private prompt")
    await runtime.close()

    const shown = new Set(exports[0].body.match(/(?<=private )\w+/g))
    expect(shown).toEqual(new Set(capture ? ["prompt", "input", "result", "failure", "answer"] : []))
  })

  test("ends at a close, and the turn that goes on gets another", async () => {
    const { spans } = await collect()
    const { hold, reached } = gate()
    const { runtime, reopen } = await stage([calls("slow")])
    const options = { id: "s", tools: [simpleTool("slow", () => hold("late"))], use: [telemetry()] }
    await (await runtime.agent(options)).followup("go")
    await reached
    await runtime.close()
    expect(spans().map(({ attributes }) => attributes["wakeline.unfinished"])).toEqual([undefined, true, true])

    const again = await reopen()
    await (await again.agent(options)).idle()
    await again.close()
    const resumed = spans().slice(3)
    expect(outline(resumed)).toEqual(["invoke_agent", "  execute_tool slow", "  chat scripted"])
    expect(resumed[1].attributes["gen_ai.provider.name"]).toBe("scripted")
    expect(resumed[2].attributes).toMatchObject({ "wakeline.turn": 1, "wakeline.turn.resumed": true })
  })

  test("shows a summary, and a model that fails", async () => {
    const { spans } = await collect()
    const { runtime } = await stage(["long ".repeat(500), "brief", () => Promise.reject(new Error("no credit"))])
    const agent = await runtime.agent({ use: [telemetry()] })
    await ask(agent)
    expect(await agent.compact()).toBe(true)
    await ask(agent)
    await runtime.close()

    expect(spans().slice(2)).toMatchObject([
      { name: "chat scripted", attributes: { "wakeline.summary": true } },
      { name: "chat scripted", attributes: { "error.type": "rejected" }, status: { code: 2, message: "no credit" } },
      { name: "invoke_agent", attributes: { "error.type": "failed" }, status: { code: 2 } },
    ])
  })

  test("goes to a host's own tracer, and then nowhere else", async () => {
    const { exports } = await collect()
    const memory = new InMemorySpanExporter()
    const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(memory)] }).getTracer("host")
    const { runtime } = await stage()
    await ask(await runtime.agent({ use: [telemetry({ tracer, content: true })] }))
    await runtime.close()

    expect(JSON.parse(named(memory.getFinishedSpans(), "invoke_agent").attributes["gen_ai.input.messages"])).toEqual([
      { role: "user", parts: [{ type: "text", content: "go" }] },
    ])
    expect(exports).toEqual([])
  })
})

describe("the export", () => {
  test("takes the spans of many agents that close at once, in a few requests", async () => {
    const { spans, exports } = await collect()
    const { runtime } = await stage()
    await Promise.all(Array.from({ length: 100 }, async () => ask(await runtime.agent({ use: [telemetry()] }))))
    await runtime.close()

    expect(spans()).toHaveLength(200)
    expect(exports.length).toBeLessThan(5)
  })

  test.each([401, "never"])("to a collector that answers %s fails no agent, and warns once", async (status) => {
    const { url } = await collect(status)
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    const { runtime } = await stage()
    for (const id of ["a", "b"]) {
      const agent = await runtime.agent({ id, use: [telemetry()] })
      expect((await ask(agent)).reason).toBe("completed")
      await agent.close()
    }

    expect(warn.mock.calls).toEqual([[expect.stringContaining(`Traces are not reaching ${url}`), "Wakeline"]])
  })

  const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: "https://collector.test/otlp/" }
  test.each([
    [{}, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: " ", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, undefined],
    [{ ...ENDPOINT, OTEL_SDK_DISABLED: "TRUE" }, undefined],
    [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: "none" }, undefined],
    [ENDPOINT, { url: "https://collector.test/otlp/v1/traces", protocol: "http/protobuf" }],
    [
      {
        ...ENDPOINT,
        OTEL_EXPORTER_OTLP_PROTOCOL: "grpc",
        OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/json",
        OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "https://traces.test/in",
      },
      { url: "https://traces.test/in", protocol: "http/json" },
    ],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: "collector:4318" }, expect.stringContaining("must be a URL")],
    [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: "zipkin" }, expect.stringContaining('only "otlp"')],
  ])("follows %j", (env, expected) => {
    expect(Either.merge(destinationOf(env))).toEqual(expected)
  })

  test("has headers of which only the credentials are secrets", () => {
    const headers = "Authorization=Basic%20dXNlcjpwYXNzd29yZA==, x-scope-orgid=production,api-key=0123456789"
    expect(secretsOf({ OTEL_EXPORTER_OTLP_HEADERS: headers }, [])).toEqual(["dXNlcjpwYXNzd29yZA==", "0123456789"])
  })
})
