import { inspect } from "node:util"
import { expect, test, vi } from "vitest"
import { createRuntime, tool } from "wakeline"
import { replay } from "wakeline/testing"
import { ask, calls, collect, exported, simpleTool, stage } from "./support.ts"

const taking = (properties) => tool({ name: "t", description: "", input: { properties }, run: () => "ok" })

test.each([
  ["a context with no name", ({ agent }) => agent.ctx.context({ render: () => "x" }), /context at name/],
  ["a section that is a string", ({ agent }) => agent.ctx.section("Be brief"), /section/],
  ["a listener that is a string", ({ agent }) => agent.ctx.on("turn.ended", () => {}), /listener/],
  ["a memory with no space", ({ agent }) => agent.ctx.memory().set({ a: 1 }), /memory at space/],
  ["a memory until never", ({ agent }) => agent.ctx.memory("m").set({ a: 1 }, { until: "x" }), /memory at until/],
  ["a tool with no run", () => tool({ name: "t", input: {}, execute: () => "ok" }), /tool "t" at run/],
  ["a trait that is no boolean", () => simpleTool("t", undefined, { idempotent: "no" }), /tool "t" at idempotent/],
  ["a time-out that is a string", () => simpleTool("t", undefined, { timeoutMs: "50" }), /tool "t" at timeoutMs/],
  ["a type that is a number", () => taking({ a: { type: 7 } }), /"t" .* properties.a.type .*2020-12/],
  ["a bad type in a union", () => taking({ a: { anyOf: [{}, { type: ["null", 7] }] } }), /a.anyOf.1.type/],
  ["a type from another language", () => taking({ a: { items: { type: "str" } } }), /properties.a.items.type/],
  ["required on a property", () => taking({ a: { type: "string", required: true } }), /properties.a.required/],
  ["a type in place of a schema", () => taking({ a: "string" }), /properties.a /],
  ["an argument with a space", () => taking({ "file name": {} }), /"file name" of "t"/],
  ["a typed result with a bad schema", ({ agent }) => agent.followup("go", { output: { type: 7 } }), /output .* type/],
  ["an endless limit", ({ runtime }) => runtime.agent({ limits: { tokens: Infinity } }), /limits.tokens/],
  ["an id in place of options", ({ runtime }) => runtime.agent("s"), /options/],
  ["an id in place of a child's options", ({ agent }) => agent.spawn("c"), /options/],
  ["an extension outside a list", ({ runtime }) => runtime.agent({ use: () => {} }), /options at use/],
  ["a tool outside a list", ({ runtime }) => runtime.agent({ tools: simpleTool("t") }), /options at tools/],
  ["a runtime with no options", () => createRuntime(), /db must be the path/],
  ["a cursor that is no number", ({ agent }) => collect(agent.events({ after: NaN, follow: false })), /after NaN/],
  ["an agent in place of its id", ({ runtime, agent }) => runtime.delete(agent), /session id/],
])("%s is refused by name, and the session goes on", async (_, misuse, message) => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  await expect(async () => misuse({ runtime, agent })).rejects.toMatchObject({
    _tag: "InvalidInput",
    message: expect.stringMatching(message),
  })
  expect((await ask(agent)).reason).toBe("completed")
})

test.each([
  ["an approval that gives nothing", { approval: () => undefined }, ["Run t?"]],
  ["an approval that gives a promise", { approval: async () => false }, ["Run t?"]],
  ["a question that is a string", { question: () => "Why?" }, []],
])("%s runs no tool, and leaves a log that can be imported", async (_, traits, asked) => {
  const run = vi.fn(() => "ran")
  const { runtime } = await stage([calls("t")])
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("t", run, traits)] })
  await agent.followup("go")
  await agent.idle()
  expect([run.mock.calls, (await agent.asks()).map(({ text }) => text)]).toEqual([[], asked])
  expect((await replay(await exported(runtime, "s"))).divergences).toEqual([])
})

test("a hook that only marks a result as an error keeps its content", async () => {
  const { runtime, requests } = await stage([calls("t")])
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("t", () => "kept")] })
  agent.ctx.hook({ afterTool: () => ({ isError: true }) })
  await ask(agent)
  expect(requests[1].latest).toMatchObject([{ isError: true, content: [{ text: "kept" }] }])
})

test("a runtime closes even when its time to drain is given as text", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent()
  await runtime.close({ drainMs: "500" })
  expect((await agent.status()).state).toBe("closed")
})

test("a printed error shows the host's line, and none of Effect's", async () => {
  const { runtime } = await stage()
  await ask(await runtime.agent({ id: "s", system: "Old" }))
  const hostFunction = async () => void (await runtime.replay("s", { agent: { system: "New" } }))

  const error = await hostFunction().catch((error) => error)
  expect(error.divergence.event.type).toBe("header.set")
  expect(inspect(error)).toMatch(/^ReplayDiverged: Session "s" .*\+New.*at (async )?hostFunction/s)
  expect(inspect(error)).not.toMatch(/FiberRuntime/)
})
