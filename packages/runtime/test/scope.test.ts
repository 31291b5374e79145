import * as Effect from "effect/Effect"
import { expect, test, vi } from "vitest"
import { createRuntime, subagents } from "wakeline"
import * as Fx from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { ask, calls, gate, logOf, simpleTool, stage, tempPath, warnings } from "./support.ts"

const names = ({ tools }) => tools.map(({ name }) => name)

test("one id gives one handle, until it is closed", async () => {
  const { runtime } = await stage()
  const [first, second] = await Promise.all([runtime.agent({ id: "s" }), runtime.agent({ id: "s" })])
  expect(first).toBe(second)
  const [, , third] = await Promise.all([first.close(), first.close(), runtime.agent({ id: "s" })])
  await expect(first.followup("late")).rejects.toMatchObject({ _tag: "AgentClosed" })
  expect((await ask(third)).reason).toBe("completed")
})

test("a revoked tool is refused at once, and leaves the request at the next turn", async () => {
  const reply = gate()
  const { runtime, requests } = await stage([() => reply.hold(calls("old", "new"))])
  const agent = await runtime.agent()
  const revoke = agent.ctx.tool(simpleTool("old"))
  await agent.followup("go")
  await reply.reached
  revoke()
  agent.ctx.tool(simpleTool("new"))
  reply.release()
  await ask(agent)
  expect(requests.map(names)).toEqual([["old"], ["old"], ["new"]])
  expect(requests[1].latest.map(({ isError }) => isError)).toEqual([true, true])
})

test("a child sees its parent's tools, narrowed and shadowed, and no more of it", async () => {
  const { runtime, requests } = await stage([calls("b")])
  const parent = await runtime.agent({
    system: "PARENT",
    permissions: "read-only",
    tools: ["c", "b", "a"].map((name) => simpleTool(name)),
  })
  const child = await parent.spawn({
    system: "CHILD",
    inherit: ["a"],
    tools: [simpleTool("b", () => "own")],
    permissions: "full",
  })
  await ask(child)
  expect([names(requests[0]), requests[0].system, requests[1].last]).toEqual([["a", "b"], "CHILD", "own"])
  expect([child.permissions, child.depth, child.parent]).toEqual(["read-only", 1, parent])
  await expect(runtime.agent({ id: child.id })).rejects.toThrow(/child of/)
  await expect(child.spawn({ id: parent.id })).rejects.toThrow(/not a child/)
})

test("cancelling and closing reach descendants, whose finalizers run first", async () => {
  const reply = gate()
  const { runtime } = await stage([() => reply.hold()])
  const closed = []
  const use = [(ctx) => ctx.onClose(() => closed.push(ctx.agent.depth))]
  const root = await runtime.agent({ use })
  const grandchild = await (await root.spawn({ use })).spawn({ use })
  const sent = await grandchild.followup("go")
  await reply.reached
  await root.cancel()
  expect((await sent.result()).reason).toBe("cancelled")
  await root.close()
  expect(closed).toEqual([2, 1, 0])
  expect(() => grandchild.ctx.on(() => {})).toThrow(/closed/)
})

test("a listener that throws harms nothing", async () => {
  const warning = vi.spyOn(process, "emitWarning").mockImplementation(() => {})
  const agent = await (await stage()).runtime.agent()
  const heard = []
  agent.ctx.on(() => JSON.parse("{"))
  agent.ctx.on(async () => JSON.parse("{"))
  agent.ctx.on(({ type }) => heard.push(type))
  expect((await ask(agent)).reason).toBe("completed")
  expect(heard).toEqual(expect.arrayContaining(["text.delta", "turn.ended"]))
  expect(warning).toHaveBeenCalledTimes(2)
  warning.mockRestore()
})

test("an extension that fails closes the agent and frees its session", async () => {
  const { runtime } = await stage()
  const finalizer = vi.fn()
  const use = [(ctx) => ctx.onClose(finalizer), () => Promise.reject(new Error("no config"))]
  await expect(runtime.agent({ id: "s", use })).rejects.toThrow(/no config/)
  expect(finalizer).toHaveBeenCalledOnce()
  expect((await ask(await runtime.agent({ id: "s" }))).reason).toBe("completed")
})

test("context is appended when it changes, and the system prompt stays as it was", async () => {
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  let branch = "main"
  const revoke = agent.ctx.section({ name: "early", text: "EARLY" })
  agent.ctx.context({ name: "git", render: async () => branch })
  await ask(agent)
  await ask(agent)
  branch = ""
  revoke()
  agent.ctx.section({ name: "late", text: "LATE" })
  await ask(agent)
  await ask(agent)
  expect(requests.map(({ system }) => system)).toEqual(Array(4).fill("EARLY"))
  expect(requests.map(({ latest }) => latest.length)).toEqual([2, 1, 4, 1])
  expect(requests[2].last).toMatch(/"git">\n\(This no longer applies.*no longer applies:\nEARLY.*LATE/s)
})

test("memory and custom events survive a restart, and a turn's memory ends with it", async () => {
  const keep = simpleTool("keep", async (_, { agent: { ctx } }) => {
    await ctx.memory("m").set({ ["__proto__"]: 1, b: [2] })
    await ctx.memory("m").set({ brief: 3 }, { until: "turn" })
    await ctx.emit("kept", { n: ctx.memory("m").entries().length })
  })
  const { runtime, reopen } = await stage([calls("keep")])
  await ask(await runtime.agent({ id: "s", tools: [keep] }))
  await runtime.close()
  const again = await reopen()
  expect((await again.agent({ id: "s" })).ctx.memory("m").entries()).toEqual([
    ["__proto__", 1],
    ["b", [2]],
  ])
  expect(await logOf(again, "s", "custom")).toMatchObject([{ name: "kept", data: { n: 3 } }])
})

test("the Effect API runs the same agents as a Layer, and closes them with it", async () => {
  const log = []
  const echo = Fx.tool({ name: "echo", description: "", input: {}, run: (_, { agent }) => Effect.succeed(agent.id) })
  const model = scriptedModel(({ step, latest }) => (step === 0 ? calls("echo") : Fx.textOf(latest[0].content)))
  const program = Effect.gen(function* () {
    const use = [(ctx) => ctx.tool(echo), () => Effect.addFinalizer(() => Effect.sync(() => log.push("closed")))]
    const agent = yield* (yield* Fx.Runtime).agent({ id: "s", use })
    log.push((yield* (yield* agent.followup("go")).result()).text)
  })
  await Effect.runPromise(Effect.provide(program, Fx.layer({ db: tempPath(), model })))
  expect(log).toEqual(["s", "closed"])
})

test("a child that starts from its parent's transcript repeats none of its call ids", async () => {
  const fork = simpleTool("fork", async (_, { agent }) => (await ask(await agent.spawn({ fork: true }))).text)
  const { runtime, requests } = await stage([calls("fork"), calls("look")])
  const agent = await runtime.agent({ tools: [fork, simpleTool("look")] })
  agent.ctx.context({ name: "date", render: () => "today" })
  await ask(agent)
  const ids = requests[2].messages.flatMap((entry) => entry.call ?? [])
  expect([ids.length, new Set(ids).size]).toEqual([2, 2])
})

test("a misspelt option is refused, not taken as left out", async () => {
  const { runtime } = await stage()
  await expect(runtime.agent({ permission: "read-only" })).rejects.toThrow(/"permission" is not an option.*permissions/)
  expect(() => simpleTool("pay", undefined, { approvals: true })).toThrow(/"approvals" is not an option/)
  await expect(createRuntime({ db: ":memory:", resumes: true })).rejects.toThrow(/"resumes" is not an option.*resume,/)
  const guard = (ctx) => ctx.hook({ beforeCall: () => ({ deny: "No." }) })
  await expect(runtime.agent({ use: [guard] })).rejects.toThrow(/"beforeCall" is not an option.*beforeTool/)
})

test("a function that makes an extension is refused in its place", async () => {
  const { runtime } = await stage()
  await expect(runtime.agent({ use: [subagents] })).rejects.toThrow(/Call it first/)
  await expect(runtime.agent({ use: [Fx.extension(() => subagents())] })).rejects.toThrow(/Call it first/)
})

test("a function that makes a model is refused in its place", async () => {
  await expect(createRuntime({ db: ":memory:", model: Fx.anthropic })).rejects.toThrow(/not a model.*anthropic\(\)/)
})

test("a tool may ask for a compaction, which comes before the next step", async () => {
  const tidy = simpleTool("tidy", (_, { agent }) => {
    agent.compact()
    return "ok"
  })
  const { runtime, requests } = await stage([calls("tidy"), "Short."])
  await ask(await runtime.agent({ tools: [tidy] }))
  expect(requests.map(({ purpose }) => purpose)).toEqual(["reply", "summary", "reply"])
})

test("context whose render throws stands as it was", async () => {
  warnings()
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  agent.ctx.context({ name: "git", render: vi.fn().mockResolvedValueOnce("main").mockRejectedValue(new Error("no")) })
  await ask(agent)
  expect((await ask(agent, "again")).reason).toBe("completed")
  expect(requests.map(({ last }) => last)).toEqual([expect.stringContaining("main"), "again"])
})
