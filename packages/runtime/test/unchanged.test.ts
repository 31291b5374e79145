// An agent that has not changed raises no alarm in a replay or a check.
import { expect, test } from "vitest"
import { subagents } from "wakeline"
import { replay, rerun } from "wakeline/testing"
import { ask, calls, exported, gate, simpleTool, stage } from "./support.ts"

const task = (agent, more = {}) => ({ name: "task", input: { prompt: "Go", agent, ...more } })
const named = (agents, options = {}) =>
  subagents({
    agents: Object.fromEntries(agents.map((name) => [name, { description: name, system: name }])),
    ...options,
  })
/** Each agent's replies by step, under the first word of its prompt. */
const byRole =
  (roles) =>
  ({ system, step }) =>
    roles[system.split("\n")[0] || "root"]?.[step] ?? "done"
const grant = async (agent) => {
  await expect.poll(() => agent.asks()).not.toEqual([])
  await agent.answer((await agent.asks())[0].id, "session")
}
const pay = simpleTool("pay", undefined, { approval: true })

test("a grandparent's session grant covers a call", async () => {
  const options = { tools: [pay], use: [named(["mid", "leaf"], { maxDepth: 2 })] }
  const { runtime } = await stage(
    byRole({ root: [calls("pay"), calls(task("mid"))], mid: [calls(task("leaf"))], leaf: [calls("pay")] }),
  )
  const agent = await runtime.agent({ id: "s", ...options })
  await agent.followup("go")
  await grant(agent)
  await agent.idle()
  expect(await runtime.replay("s", { agent: options })).toMatchObject({ sessions: 3 })
})

test("a session grant that came after the child opened covers its call", async () => {
  const held = gate()
  const options = { tools: [pay, simpleTool("wait", () => held.hold("ok"))], use: [named(["kid"])] }
  const { runtime } = await stage(
    byRole({ root: [calls(task("kid", { background: true })), calls("pay")], kid: [calls("wait"), calls("pay")] }),
  )
  const agent = await runtime.agent({ id: "s", ...options })
  await agent.followup("go")
  await held.reached
  await grant(agent)
  held.release()
  await agent.idle()
  await runtime.replay("s", { agent: options })
})

test.each([
  ["the system's clock", undefined],
  ["a clock that stands still", { now: () => 1 }],
])("an approval sees the root's memory as it was, in a child and an inner call, under %s", async (_, clock) => {
  const budget = (ctx) => {
    const memory = ctx.memory("budget")
    const set = (left) => () => memory.set({ left }).then(() => "ok")
    ctx.tool(simpleTool("fund", set(true)))
    ctx.tool(simpleTool("spend", set(false), { approval: () => !memory.get("left") }))
    ctx.tool(simpleTool("outer", (_, { callTool }) => callTool("spend")))
  }
  const options = { use: [budget, named(["kid"])] }
  const root = ["fund", "outer", "fund", task("kid")].map((call) => calls(call))
  const { runtime } = await stage(byRole({ root, kid: [calls("spend")] }), { clock })
  await ask(await runtime.agent({ id: "s", ...options }))
  await runtime.replay("s", { agent: options })
})

test("a subagent may inherit a tool that its parent gained in an earlier turn", async () => {
  const load = simpleTool("load", (_, { agent }) => agent.ctx.tool(simpleTool("late")) && "ok")
  const options = { tools: [load], use: [named(["kid"])] }
  const { runtime } = await stage(byRole({ root: [calls("load"), "done", calls(task("kid"))] }))
  const agent = await runtime.agent({ id: "s", ...options })
  await ask(agent)
  await ask(agent)
  expect(await runtime.replay("s", { agent: options })).toMatchObject({ sessions: 2 })
})

test("a child that the host spawned may have its own tools and subagents", async () => {
  const held = gate()
  const own = { system: "own", tools: [simpleTool("pay", () => held.hold("ok"), { idempotent: true })] }
  const spawn = simpleTool("spawn", async (_, { agent, callId }) => {
    const child = await agent.spawn({ ...own, call: callId, use: [named(["leaf"], { maxDepth: 2 })] })
    return (await ask(child)).text
  })
  const options = { tools: [pay, spawn] }
  const script = byRole({ root: [calls("spawn")], own: [calls(task("leaf")), calls("pay")], leaf: [calls("pay")] })
  const { runtime, reopen } = await stage(script, { agents: { a: options } })
  const done = ask(await runtime.agent({ id: "s", definition: "a" }))
  await held.reached
  expect((await (await reopen()).check()).findings).toEqual([])
  held.release()
  await done
  expect(await runtime.replay("s", { agent: options })).toMatchObject({ sessions: 3 })
})

test("an ask that is still open under a session grant is no finding", async () => {
  const tools = [simpleTool("pay", undefined, { approval: true, background: true })]
  const { runtime, reopen } = await stage([calls("pay", "pay")], { agents: { a: { tools } } })
  const agent = await runtime.agent({ id: "s", definition: "a" })
  await ask(agent)
  await grant(agent)
  await agent.idle()
  expect(await agent.asks()).toHaveLength(1)
  expect((await (await reopen()).check()).findings).toEqual([])
})

test("a fork of a compacted session replays and reruns, with a BOM and CRLF too", async () => {
  const options = { tools: [pay], use: [named(["kid"])] }
  const { runtime, model } = await stage([calls("pay"), calls(task("kid", { fork: true })), calls("pay")])
  const agent = await runtime.agent({ id: "s", ...options })
  await agent.inject("NOTE")
  await agent.followup("go")
  await grant(agent)
  await agent.idle()
  await agent.compact()
  await runtime.fork("s", { as: "f" })
  await ask(await runtime.agent({ id: "f", ...options }))

  await runtime.replay("s", { agent: options })
  const recording = `\uFEFF${(await exported(runtime, "f")).replaceAll("\n", "\r\n")}`
  await replay(recording, { agent: options })
  expect((await rerun(Buffer.from(recording), { agent: { ...options, model } })).turns).toHaveLength(2)
})
