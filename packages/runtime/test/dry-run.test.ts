import { expect, onTestFinished, test, vi } from "vitest"
import { subagents, textOf } from "wakeline"
import { replay, rerun, scriptedModel } from "wakeline/testing"
import { z } from "zod"
import { ask, calls, exported, gate, simpleTool, stage } from "./support.ts"

const kinds = ({ findings }) =>
  findings.map(({ session, kind }) => `${session.split(".").length > 1 ? "child" : session} ${kind}`)
const denying = (name) => (ctx) =>
  ctx.hook({ beforeTool: (call) => (call.name === name ? { deny: "No." } : undefined) })
const untilAsked = async (agent) => {
  await agent.idle()
  return (await agent.asks())[0]
}

const team = ({ approval = true, system = "CLERK", name = "clerk" } = {}) => ({
  interactive: "tree",
  use: [
    subagents({
      agents: { [name]: { description: "Pays", system, tools: [simpleTool("pay", () => "paid", { approval })] } },
    }),
  ],
})
const delegating = ({ step, system }) =>
  step > 0
    ? "done"
    : calls(system.includes("CLERK") ? "pay" : { name: "task", input: { prompt: "Pay", agent: "clerk" } })

test("check judges a child's waiting call by today's named agent, and replay its approval and prompt", async () => {
  const { runtime, reopen } = await stage(delegating, { agents: { team: team() } })
  const agent = await runtime.agent({ id: "s", definition: "team" })
  const sent = await agent.followup("go")
  const { id } = await untilAsked(agent)

  const check = async (today) => kinds(await (await reopen({ agents: { team: today } })).check())
  expect(await check(team())).toEqual([])
  expect(await check(team({ approval: false }))).toEqual(["child approval-changed"])
  expect(await check(team({ name: "cashier" }))).toEqual(["child setup-failed"])

  await agent.answer(id, true)
  await sent.result()
  await runtime.replay("s", {
    agent: team(),
    compare: ["prompt", "approvals", "subagents", "hooks", "context", "limits"],
  })
  await expect(runtime.replay("s", { agent: team({ approval: false }) })).rejects.toThrow(
    "pay no longer needs approval",
  )
  await expect(runtime.replay("s", { agent: team({ system: "NEW" }) })).rejects.toThrow(
    'of the subagent "clerk" has changed',
  )
  await expect(runtime.replay("s", { agent: team({ name: "x" }) })).rejects.toThrow('"clerk" cannot be opened')
  await runtime.replay("s", { agent: team({ system: "NEW" }), prompt: false })
})

test("check finds past calls that are now refused, a sleeping call's lost tool, and the price of a lost cache", async () => {
  const nap = simpleTool("nap", (_, { sleep }) => sleep("z", 1e9), { durable: true })
  const tools = [simpleTool("look"), simpleTool("outer", (_, { callTool }) => callTool("inner")), simpleTool("inner")]
  const script = [calls("look", "outer"), { ...calls("nap"), usage: { inputTokens: 1e6 } }]
  const { runtime, reopen } = await stage(script, { agents: { a: { tools: [...tools, nap] } } })
  const agent = await runtime.agent({ id: "s", definition: "a" })
  await agent.followup("go")
  await agent.idle()

  const stricter = simpleTool("look", undefined, { input: z.object({ at: z.string() }) })
  const agents = { a: { tools: [...tools, stricter], use: [denying("inner")] } }
  const today = await reopen({ agents, prices: { scripted: { input: 2, output: 0 } } })
  expect((await today.check()).findings).toMatchObject([
    { kind: "tool-missing", message: expect.stringContaining("nap") },
    { kind: "would-deny", message: expect.stringMatching(/look.*invalid/) },
    { kind: "would-deny", message: expect.stringMatching(/inner.*No\./) },
    { kind: "cache-lost", costUsd: expect.closeTo(2) },
  ])
  await expect(today.check({ sessions: ["typo"] })).rejects.toMatchObject({ _tag: "UnknownSession" })
})

test("a dry run starts no subscription, work or timer, and keeps no write", async () => {
  const { runtime, reopen, requests, model } = await stage([], { agents: { a: {} } })
  await ask(await runtime.agent({ id: "s", definition: "a" }))
  await runtime.shared("x").set({ n: 1 })
  const recording = await exported(runtime, "s")

  onTestFinished(() => void vi.useRealTimers())
  const [reached, seen] = [vi.fn(), []]
  const busy = async (ctx) => {
    seen.push([ctx.dryRun, await ctx.shared("x").get("n")])
    ctx.work(reached)
    ctx.subscribe({ name: "all", types: ["turn.ended", "custom"], handle: reached })
    await ctx.shared("x").set({ n: 2 })
    await ctx.putBlob(Buffer.from("blob"))
    await ctx.agent.followup("TIMER", { at: ctx.now() + 1e6 })
    vi.setSystemTime(ctx.now() + 2e6)
    await ctx.emit("opened")
  }
  const eager = (ctx) => ctx.agent.followup("NOW")
  expect(await (await reopen({ agents: { a: { use: [busy, eager] } } })).check()).toEqual({ sessions: 1, findings: [] })
  await rerun(recording, { agent: { model, use: [busy] } })

  expect(seen).toEqual([
    [true, 1],
    [true, undefined],
  ])
  expect(requests.map(({ text }) => text)).toEqual(["go", "go"])
  expect([reached.mock.calls, await runtime.shared("x").get("n"), await exported(runtime, "s")]).toEqual([
    [],
    1,
    recording,
  ])
})

test("replay compares hooks, context and limits on request, with memory as it was", async () => {
  const counter = (label) => (ctx) => {
    ctx.tool(
      simpleTool("count", () =>
        ctx
          .memory("m")
          .set({ n: 1 })
          .then(() => "ok"),
      ),
    )
    ctx.context({ name: "n", render: () => `${label} ${ctx.memory("m").get("n")}` })
  }
  const agent = { tools: [simpleTool("rm")], limits: { steps: 9 }, use: [counter("n is"), denying("rm")] }
  const { runtime } = await stage([calls("count", "rm")])
  await ask(await runtime.agent({ id: "s", ...agent }))
  const found = async (change, compare = ["hooks", "context", "limits"]) => {
    const { divergences } = await runtime.replay("s", {
      agent: { ...agent, ...change },
      compare,
      onDivergence: "continue",
    })
    return [...new Set(divergences.map(({ message }) => message))]
  }
  const hooking = (hooks) => ({ use: [...agent.use, (ctx) => ctx.hook(hooks)] })

  expect(await found({})).toEqual([])
  expect(await found({ limits: {} })).toEqual(["the limits have changed"])
  expect(await found({ limits: {} }, ["prompt"])).toEqual([])
  expect(await found({ use: [counter("n ="), denying("count")] })).toEqual([
    'the context "n" has changed',
    "a hook judges count otherwise",
    "a hook judges rm otherwise",
  ])
  expect(await found(hooking({ beforeStep: () => ({ stop: "No." }) }))).toEqual(["a hook judges this step otherwise"])
  expect(await found(hooking({ afterTool: () => ({ content: "x" }) }))).toEqual([
    "a hook treats the result of count otherwise",
  ])
  await expect(found({}, ["hook"])).rejects.toMatchObject({ _tag: "InvalidInput" })
})

test("replay sees a lost approval where nobody could be asked", async () => {
  const agent = (approval) => ({ interactive: false, tools: [simpleTool("pay", undefined, { approval })] })
  const { runtime } = await stage([calls("pay")])
  await ask(await runtime.agent({ id: "s", ...agent(true) }))
  await runtime.replay("s", { agent: agent(true) })
  await expect(runtime.replay("s", { agent: agent(false) })).rejects.toThrow("pay no longer needs approval")
})

test("rerun runs only live tools: inner, durable, background and children's calls get recorded results", async () => {
  const ran = []
  const noted = (name, run = () => `${name}!`, traits?) =>
    simpleTool(
      name,
      (...args) => {
        ran.push(name)
        return run(...args)
      },
      traits,
    )
  const tools = [
    noted("outer", (_, { callTool }) => callTool("inner")),
    noted("inner"),
    noted("slow", (_, { step }) => step("a", () => "slow!"), { durable: true }),
    noted("later", undefined, { background: true }),
    noted("childs"),
  ]
  const script = ({ step, system, messages }) => {
    if (step > 0) return messages.map(({ content }) => textOf(content)).join(" ")
    return system ? calls("childs") : calls("outer", "slow", "later", { name: "task", input: { prompt: "Go" } })
  }
  const agent = { tools, use: [subagents({})] }
  const { runtime, model } = await stage(script)
  const first = await runtime.agent({ id: "s", ...agent })
  await ask(first)
  await first.idle()
  const recording = await exported(runtime, "s")

  for (const [live, matched] of [
    [[], 4],
    [["outer", "task", "slow"], 3],
  ]) {
    ran.length = 0
    const report = await rerun(recording, { agent: { ...agent, model }, live })
    expect([ran, report.calls]).toEqual([
      live.filter((name) => name !== "task"),
      { matched, unmatched: 0, live: live.length },
    ])
    for (const name of ["inner", "slow", "later", "childs"])
      expect(report.turns[0].today.result.text).toContain(`${name}!`)
    await replay(report.recording)
  }
  await expect(rerun(recording, { agent: { model }, live: ["typo"] })).rejects.toThrow('"typo" cannot run live')
})

test("rerun repeats the person's steers and answers, gives equal calls their results in order, and denies the rest", async () => {
  const held = gate()
  let polls = 0
  const pay = vi.fn(() => "paid")
  const tools = [simpleTool("poll", () => held.hold(`poll ${++polls}`)), simpleTool("pay", pay, { approval: true })]
  const paying = (input) => ({ name: "pay", input })
  const { runtime } = await stage([calls("poll", "poll"), calls(paying({ a: 1, b: 2 }))])
  const agent = await runtime.agent({ id: "s", tools })
  await agent.followup("go")
  await held.reached
  await agent.steer("STEER")
  await agent.withdraw((await agent.followup("WITHDRAWN")).id)
  held.release()
  await agent.answer((await untilAsked(agent)).id, true)
  await agent.idle()

  const today = await stage([calls("poll", "poll", "poll"), calls(paying({ b: 2, a: 1 }), paying({ a: 5 }))])
  const report = await rerun(await exported(runtime, "s"), { agent: { model: today.model, tools }, live: ["pay"] })
  expect(today.requests.map(({ last }) => last)).toEqual([
    "go",
    "poll 1\npoll 2\npoll 2\nSTEER",
    expect.stringMatching(/^paid\nThe user did not approve/),
  ])
  expect([report.calls, pay.mock.calls.length]).toEqual([{ matched: 3, unmatched: 1, live: 1 }, 2])
})

test("rerun sends what timers and work sent, and a background subagent's report only if that call is made", async () => {
  const task = calls({ name: "task", input: { prompt: "Go", background: true } })
  const { runtime, model } = await stage(({ step, system, last }) => (system ? "FOUND" : step === 0 ? task : last))
  const agent = await runtime.agent({ id: "s", use: [subagents()] })
  await ask(agent)
  await agent.idle()
  await ask(agent, "REMINDER", { sender: { kind: "extension" } })
  const recording = await exported(runtime, "s")

  const sent = async (model) => (await rerun(recording, { agent: { model, use: [subagents()] } })).recording
  expect(await sent(model)).toMatch(/FOUND.*REMINDER/s)
  expect(await sent(scriptedModel(() => "No."))).toSatisfy((log) => log.includes("REMINDER") && !log.includes("FOUND"))
})

test("a rerun's cost limit covers all its turns, and a failed turn does not stop the next", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  for (const text of ["1", "2", "3", "4"]) await ask(agent, text)

  const model = scriptedModel(({ messages }) => {
    if (messages.length === 1) throw new Error("Down.")
    return { text: "ok", usage: { outputTokens: 1e6 } }
  })
  const prices = { scripted: { input: 0, output: 1 } }
  const { turns, usage } = await rerun(await exported(runtime, "s"), { agent: { model }, prices, maxCostUsd: 1.5 })
  expect(turns.map(({ today }) => today.result.reason)).toEqual(["failed", "completed", "completed", "cancelled"])
  expect(usage.costUsd).toBe(2)
})

test("in a rerun, a live durable tool does not sleep, and gets the recorded signal", async () => {
  const shipping = (ms) => {
    const run = (_, { sleep, waitFor }) => sleep("nap", ms).then(() => waitFor("shipped"))
    return [simpleTool("ship", run, { durable: true })]
  }
  const { runtime, model } = await stage(({ step, last }) => (step === 0 ? calls("ship") : last))
  const agent = await runtime.agent({ id: "s", tools: shipping(0) })
  await runtime.signal("s", "shipped", "P-9")
  await ask(agent)

  const onTurn = vi.fn()
  const today = { model, tools: shipping(1e9) }
  const { turns } = await rerun(await exported(runtime, "s"), { agent: today, live: ["ship"], onTurn })
  expect([turns[0].today.result.text, onTurn.mock.calls.length]).toEqual(["P-9", 1])
})

test("a rerun's turn may take 50 steps more than the longest recorded one", async () => {
  const { runtime } = await stage()
  await ask(await runtime.agent({ id: "s" }))
  const today = await stage(({ step }) => calls({ name: "look", input: { step } }))
  const { turns } = await rerun(await exported(runtime, "s"), { agent: { model: today.model } })
  expect([turns[0].today.result.reason, today.requests.length]).toEqual(["limit", 51])
})
