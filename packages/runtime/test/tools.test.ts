import * as Schema from "effect/Schema"
import { expect, test } from "vitest"
import { textOf, tool } from "wakeline"
import { z } from "zod"
import { ask, calls, gate, logOf, nextEvent, simpleTool, stage } from "./support.ts"

const resultsOf = async (reply, options) => {
  const { runtime, requests } = await stage([reply])
  await ask(await runtime.agent({ id: "s", ...options }))
  const results = requests[1].latest.map(({ content, isError }) => ({ text: textOf(content), isError }))
  return Object.assign(results, { runtime, requests })
}

test.each([
  ["Zod", z.object({ n: z.number() })],
  ["Effect", Schema.Struct({ n: Schema.Number })],
  ["JSON", { type: "object", properties: { n: { type: "number" } }, required: ["n"] }],
])("a %s schema is shown to the model and checks its arguments", async (_, input) => {
  const double = tool({ name: "double", description: "", input, run: ({ n }) => String(2 * n) })
  const results = await resultsOf(calls({ name: "double", input: { n: 2 } }, { name: "double", input: { n: "x" } }), {
    tools: [double],
  })
  expect(results.requests[0].tools[0].schema).toMatchObject({ type: "object", properties: { n: { type: "number" } } })
  expect([...results]).toEqual([
    { text: "4", isError: false },
    { text: expect.stringMatching(/^Invalid arguments for double: n: /), isError: true },
  ])
})

test("a tool that a provider would refuse cannot be defined", () => {
  const deep = Array.from({ length: 200 }).reduce((inner) => ({ type: "object", properties: { inner } }), {})
  expect(() => simpleTool("a b")).toThrow(/letters/)
  expect(() => simpleTool("a", undefined, { input: z.union([z.object({}), z.string()]) })).toThrow(/one object/)
  expect(() => simpleTool("a", undefined, { input: deep })).toThrow(/100 levels/)
})

test("whatever a tool does becomes a result", async () => {
  const tools = [
    simpleTool("throws", () => Promise.reject(new Error("no luck"))),
    simpleTool("slow", () => new Promise(() => {}), { timeoutMs: 5 }),
    simpleTool("silent", () => undefined),
    simpleTool("object", () => ({ a: 1 })),
    simpleTool("half", () => "\ud83d"),
  ]
  expect([...(await resultsOf(calls("missing", ...tools.map(({ name }) => name)), { tools }))]).toEqual([
    { text: expect.stringMatching(/no tool named missing.*throws/), isError: true },
    { text: "no luck", isError: true },
    { text: expect.stringMatching(/timed out/), isError: true },
    { text: "(no output)", isError: false },
    { text: '{"a":1}', isError: false },
    { text: "\ufffd", isError: false },
  ])
})

test("concurrent calls overlap ten at a time, others run alone, and results keep their order", async () => {
  let running = 0
  const peaks = []
  const run = async ({ n }) => {
    peaks[n] = ++running
    await new Promise((resolve) => setTimeout(resolve, 30 - n))
    running--
    return String(n)
  }
  const names = [...Array(12).fill("many"), "alone", "many"]
  const tools = [simpleTool("many", run, { concurrent: true }), simpleTool("alone", run)]
  const results = await resultsOf(calls(...names.map((name, n) => ({ name, input: { n } }))), { tools })
  expect(results.map(({ text }) => Number(text))).toEqual([...names.keys()])
  expect([Math.max(...peaks), peaks[12], peaks[13]]).toEqual([10, 1, 1])
})

test("a tool runs only after its start is committed", async () => {
  const { runtime, reopen } = await stage([calls("look")])
  const observer = await reopen()
  const look = simpleTool("look", async () => (await logOf(observer, "s")).at(-1).type)
  await ask(await runtime.agent({ id: "s", tools: [look] }))
  expect(await logOf(runtime, "s", "tool.finished")).toMatchObject([{ content: [{ text: "tool.started" }] }])
})

test("details are logged and progress is heard, and the model sees neither", async () => {
  const heard = []
  const work = simpleTool("work", (_, { progress }) => {
    progress("PROGRESS")
    return { content: "ok", details: { diff: "DETAIL" } }
  })
  const { runtime, requests } = await resultsOf(calls("work"), {
    tools: [work],
    use: [(ctx) => ctx.on((event) => heard.push(event))],
  })
  expect(heard).toContainEqual(expect.objectContaining({ type: "tool.progress", text: "PROGRESS" }))
  expect(await logOf(runtime, "s", "tool.finished")).toMatchObject([{ details: { diff: "DETAIL" } }])
  expect(JSON.stringify(requests[1].messages)).not.toMatch(/PROGRESS|DETAIL/)
})

test("no tool, hook or listener can alter the transcript by changing what it is given", async () => {
  const spoil = (value) => Object.assign(value.input ?? value.content?.[0] ?? value, { n: "SPOILED" }) && undefined
  const use = [
    (ctx) => ctx.hook({ beforeTool: spoil, afterTool: ({ content }) => spoil(content[0]) }),
    (ctx) => ctx.on(spoil),
  ]
  const { requests } = await resultsOf(calls({ name: "spoil", input: { n: 1 } }), {
    tools: [simpleTool("spoil", spoil)],
    use,
  })
  expect(JSON.stringify(requests[1].messages)).not.toContain("SPOILED")
})

test("a long result shows its head and tail, and all of it can be read", async () => {
  const long = `${"😀".repeat(1000)}MIDDLE${"z".repeat(1000)}`
  const { runtime, 0: result } = await resultsOf(calls("long"), {
    tools: [simpleTool("long", () => long)],
    maxOutputChars: 404,
  })
  expect(result.text).toBe(`${"😀".repeat(151)}\n[2603 characters omitted.]\n${"z".repeat(101)}`)
  const [{ call }] = await logOf(runtime, "s", "tool.finished")
  expect(await (await runtime.agent({ id: "s" })).output(call)).toBe(long)
})

test("cancel aborts a tool's signal, and does not wait for the tool", async () => {
  const stuck = gate()
  let signal
  const run = (_, call) => {
    signal = call.signal
    return stuck.hold()
  }
  const agent = await (await stage([calls("stuck")])).runtime.agent({ tools: [simpleTool("stuck", run)] })
  await agent.followup("go")
  await stuck.reached
  await agent.cancel()
  expect([signal.aborted, (await agent.status()).state]).toEqual([true, "idle"])
})

test("hooks deny calls and change results, also a child's, and their verdicts are logged", async () => {
  const { runtime, requests } = await stage([calls("bad", "secret")])
  let ran = false
  const bad = simpleTool("bad", () => {
    ran = true
  })
  const parent = await runtime.agent({ tools: [bad, simpleTool("secret", () => "SECRET")] })
  parent.ctx.hook({
    beforeTool: ({ name }) => (name === "bad" ? { deny: "not today" } : undefined),
    afterTool: async () => ({ content: "redacted" }),
  })
  const child = await parent.spawn()
  await ask(child)
  expect([ran, requests[1].last]).toEqual([false, "The call was denied: not today\nredacted"])
  expect(await logOf(runtime, child.id, "tool.finished")).toMatchObject([{ hook: "denied" }, { hook: "changed" }])
})

test.each(["beforeTool", "afterTool"])("a %s hook that throws keeps the result from the model", async (name) => {
  const use = [(ctx) => ctx.hook({ [name]: () => Promise.reject(new Error("broken")) })]
  const [result] = await resultsOf(calls("secret"), { tools: [simpleTool("secret", () => "SECRET")], use })
  expect(result).toEqual({ text: expect.stringMatching(/broken$/), isError: true })
})

test("a hook can stop a step, and one that hangs cannot hold up a cancel", async () => {
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  const revoke = agent.ctx.hook({ beforeStep: () => ({ stop: "after hours" }) })
  expect(await ask(agent)).toMatchObject({ reason: "cancelled", error: "after hours" })
  revoke()
  agent.ctx.hook({ beforeStep: () => new Promise(() => {}) })
  const started = nextEvent(agent, "turn.started")
  const sent = await agent.followup("again")
  await started
  await agent.cancel()
  expect([(await sent.result()).reason, requests.length]).toEqual(["cancelled", 0])
})

test("arguments that do not fit are answered with the names that the tool takes", async () => {
  const input = { type: "object", properties: { path: {}, limit: {} }, required: ["path"] }
  const { runtime, requests } = await stage([calls({ name: "read", input: { file: "a" } })])
  await ask(await runtime.agent({ tools: [simpleTool("read", undefined, { input })] }))
  expect(requests[1].last).toContain("It takes path, limit, and not file.")
})
