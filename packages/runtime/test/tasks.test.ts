// Who owns running work, and whether anything is running. Every model here is scripted.
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import * as TestClock from "effect/TestClock"
import * as TestContext from "effect/TestContext"
import { describe, expect, test, vi } from "vitest"
import { subagents, textOf } from "wakeline"
import * as Fx from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { family, never, task } from "./family.ts"
import { ask, calls, collect, gate, logOf, nextEvent, simpleTool, stage, warnings } from "./support.ts"

const pay = simpleTool("pay", () => "paid", { approval: true })
const clerk = scriptedModel(({ step }) => (step === 0 ? calls("pay") : "settled"))
const spawnClerk = (agent, options = {}) => agent.spawn({ model: clerk, tools: [pay], ...options })
const isDue = async (runtime, id) => (await runtime.session(id)).due
const untilAsked = (agent) => vi.waitFor(async () => expect(await agent.asks()).toHaveLength(1), 10_000)

describe("a call", () => {
  test("that goes on beside a child which waits for an approval keeps its agent busy", async () => {
    const working = gate()
    const hire = simpleTool("hire", async (_, { agent }) => {
      const sent = await (await spawnClerk(agent)).followup("pay")
      sent.result().catch(() => {})
      return working.hold("hired")
    })
    const { runtime } = await stage([calls("hire")])
    const agent = await runtime.agent({ id: "s", tools: [hire], interactive: "tree" })
    await agent.followup("go")
    await untilAsked(agent)
    expect([(await agent.status()).state, await isDue(runtime, "s")]).toEqual(["running", true])

    working.release()
    await agent.idle()
    expect([(await agent.status()).state, await isDue(runtime, "s")]).toEqual(["waiting", false])
  })

  const WAYS = {
    "result()": async (agent) => (await ask(await spawnClerk(agent))).text,
    "events()": async (agent) => {
      const child = await spawnClerk(agent)
      await child.followup("pay")
      for await (const event of child.events()) if (event.type === "turn.ended") return event.text
    },
    "a listener, having named itself": async (agent, call) => {
      const child = await spawnClerk(agent, { call })
      return (await Promise.all([nextEvent(child, "turn.ended"), child.followup("pay")]))[0].text
    },
  }
  test.each(Object.keys(WAYS))("that waits for such a child through %s is idle, and is not unloaded", async (way) => {
    const delegate = simpleTool("delegate", (_, { agent, callId }) => WAYS[way](agent, callId))
    const agents = { boss: { tools: [delegate], interactive: "tree" } }
    const { runtime, requests } = await stage([calls("delegate")], { agents, unloadMs: 0 })
    const sent = await runtime.send("s", "followup", "go", { definition: "boss" })
    const first = await runtime.using("s", (agent) => agent.idle().then(() => agent))
    await new Promise((resolve) => setTimeout(resolve, 50))

    await first.answer((await first.asks())[0].id, true)
    expect((await sent.result()).reason).toBe("completed")
    expect(requests[1].last).toBe("settled")
  })

  test("that interrupts its own fiber fails once, and is not taken for a crash", async () => {
    const run = vi.fn(() =>
      Effect.withFiberRuntime((fiber) => Effect.zipRight(fiber.interruptAsFork(fiber.id()), Effect.never)),
    )
    const odd = Fx.tool({ name: "odd", description: "", input: {}, idempotent: true, run })
    const { runtime, requests } = await stage([calls("odd")])
    expect((await ask(await runtime.agent({ id: "s", tools: [odd] }))).reason).toBe("completed")
    expect([run.mock.calls.length, requests[1].last]).toEqual([1, "The call failed: It interrupted itself."])
    expect(await logOf(runtime, "s", "turn.resumed")).toEqual([])
  })
})

describe("an inner call", () => {
  test("ends with the call that made it, and none can be made afterwards", async () => {
    const started = gate()
    const seen = {}
    const slow = simpleTool("slow", (_, { signal }) => started.hold(Object.assign(seen, { signal })))
    const outer = simpleTool("outer", async (_, { callTool }) => {
      Object.assign(seen, { callTool, result: callTool("slow") })
      await started.reached
      return "left"
    })
    await ask(await (await stage([calls("outer")])).runtime.agent({ tools: [slow, outer] }))
    expect([seen.signal.aborted, (await seen.result).isError]).toEqual([true, true])
    await expect(seen.callTool("slow")).rejects.toThrow(/outer has ended/)
  })

  test("of a tool that runs again has its logged result, and runs again only if it is idempotent", async () => {
    const [ran, cut] = [[], gate()]
    const counted = (name, run, traits) =>
      simpleTool(name, ({ n = "" }) => ran.push(name + n) && run(), { concurrent: true, ...traits })
    const tools = (hold) => [
      counted("charge", () => `charge ${ran.length}`),
      counted("ship", hold),
      counted("look", hold, { idempotent: true }),
      simpleTool(
        "order",
        async (_, { callTool }) => {
          const charges = [await callTool("charge", { n: 1 }), await callTool("charge", { n: 1 })]
          const results = [...charges, ...(await Promise.all([callTool("ship"), callTool("look")]))]
          return results.map(({ content }) => textOf(content)).join("|")
        },
        { idempotent: true },
      ),
    ]
    const { runtime, reopen, requests } = await stage([calls("order")])
    await (await runtime.agent({ id: "s", tools: tools(cut.hold) })).followup("go")
    await vi.waitFor(() => expect(ran).toHaveLength(4))
    await runtime.close()

    await (await (await reopen()).agent({ id: "s", tools: tools(() => "seen") })).idle()
    expect(ran).toEqual(["charge1", "charge1", "ship", "look", "look"])
    expect(requests[1].last).toMatch(/^charge 1\|charge 2\|The runtime stopped.*unknown.*\|seen$/)
  })
})

describe("a reply", () => {
  const usage = { inputTokens: 1, outputTokens: 1.5 }
  const replying = (reply) => ({ ...scriptedModel(() => ""), generate: vi.fn(() => Effect.succeed(reply)) })

  test.each([
    [undefined, /model's reply/],
    [{ content: [{ type: "text", text: null }], stop: "end", usage }, /content\.0\.text/],
    [{ content: [{ type: "call", name: 7 }], stop: "end", usage }, /content\.0\.name/],
    [{ content: [], stop: "whenever", usage }, /at stop/],
    [{ content: [], stop: "end", usage: { inputTokens: Number.NaN } }, /usage\.inputTokens/],
  ])("that cannot be used fails its turn after one request: %#", async (reply, error) => {
    const [{ runtime }, model] = [await stage(), replying(reply)]
    expect(await ask(await runtime.agent({ id: "s", model }))).toMatchObject({
      reason: "failed",
      error: expect.stringMatching(error),
    })
    expect(model.generate).toHaveBeenCalledOnce()
    expect((await runtime.replay("s")).divergences).toEqual([])
  })

  test("may leave out a count, or give a fraction", async () => {
    const agent = await (await stage()).runtime.agent({ model: replying({ content: [], stop: "end", usage }) })
    expect((await ask(agent)).usage).toMatchObject({ inputTokens: 1, cacheReadTokens: 0, outputTokens: 2 })
  })
})

describe("a cancel", () => {
  test("stops an agent at once, although a child is slow to close", async () => {
    const [closing, reply] = [gate(), gate()]
    const agent = await (await stage([() => reply.hold()])).runtime.agent()
    const child = await agent.spawn({ use: [(ctx) => ctx.onClose(closing.hold)] })
    const sent = await agent.followup("go")
    const closed = child.close()
    await Promise.all([closing.reached, reply.reached])
    await agent.cancel()
    expect((await sent.result()).reason).toBe("cancelled")
    closing.release()
    await closed
  })

  test("gives up the set-up of a child", async () => {
    const setUp = gate()
    const { root, runtime } = await family({ ROOT: [task("KID")] })
    root.ctx.descendants(() => setUp.hold())
    await root.followup("ROOT")
    await setUp.reached
    await root.cancel()
    await root.idle()
    expect([await root.children(), await isDue(runtime, "root")]).toEqual([[], false])
  })

  const leftAsking = async (more) => {
    const scripts = { ROOT: [task("KID", more)], KID: [task("GRANDKID")], GRANDKID: [{ name: "deploy" }] }
    const staged = await family(scripts, { maxDepth: 2 }, { interactive: "tree" })
    await staged.root.followup("ROOT")
    await staged.root.idle()
    await staged.runtime.close()
    const runtime = await staged.reopen()
    return { ...staged, runtime, root: await staged.openRoot(runtime, { paused: true }) }
  }

  test.each([
    ["a cancel", (root) => root.cancel(), {}],
    ["a cancel, in the background", (root) => root.cancel(), { background: true }],
    ["an interrupting steer", (root) => root.steer("Leave it.", { interrupt: true }), {}],
  ])("ends the ask of a descendant that is not open: %s", async (_, stop, more) => {
    const { root, runtime, reopen } = await leftAsking(more)
    await stop(root)
    await root.idle()
    await runtime.close()

    const again = await reopen()
    expect((await again.inspect("root")).asks).toEqual([])
    expect((await again.replay("root")).divergences).toEqual([])
    const followed = await collect(again.events("root", { children: true, follow: false }))
    expect(followed).toHaveLength((await again.sessions()).reduce((sum, { seq }) => sum + seq, 0))
  })

  test("is not needed for an answer to reach one", async () => {
    const { root, of } = await leftAsking({})
    expect(await root.answer((await root.asks())[0].id, true)).toBe(true)
    await root.idle()
    expect([of("GRANDKID")[1].last, of("ROOT").length]).toEqual(["deployed", 2])
  })
})

test("a session is due for as long as an extension's work runs", async () => {
  const working = gate()
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  agent.ctx.work(() => working.hold())
  await vi.waitFor(async () => expect(await isDue(runtime, "s")).toBe(true))
  working.release()
  await vi.waitFor(async () => expect(await isDue(runtime, "s")).toBe(false))
})

test("events with children has every event of a child that was opened twice", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  for (const work of ["first", "second"]) {
    const child = await agent.spawn({ id: "child" })
    await ask(child, work)
    await child.close()
  }
  const events = await collect(runtime.events("s", { children: true, follow: false }))
  expect(events.filter(({ session }) => session === "child")).toEqual(await logOf(runtime, "child"))
})

test("a child that the host drives has its parent's token limit for each of its own turns", async () => {
  const spend = { ...calls("look"), usage: { inputTokens: 60 } }
  const { runtime } = await stage(({ step }) => (step % 2 === 0 || step > 5 ? spend : "done"))
  const child = await (await runtime.agent({ tools: [simpleTool("look")], limits: { tokens: 100 } })).spawn()
  const reasons = [await ask(child), await ask(child), await ask(child), await ask(child)].map(({ reason }) => reason)
  expect(reasons).toEqual(["completed", "completed", "completed", "limit"])
})

test("a finalizer that hangs or fails keeps no other from running", async () => {
  const [heard, ran] = [warnings(), []]
  const inEffect = Fx.extension(({ scope }) => Scope.addFinalizer(scope, Effect.die("broken")))
  const tidy = (name) => (ctx) => ctx.onClose(() => ran.push(name))
  const use = [tidy("first"), inEffect, (ctx) => ctx.onClose(never), tidy("last")]
  await (await (await stage()).runtime.agent({ id: "s", use })).close()
  expect(ran).toEqual(["last", "first"])
  expect(heard).toEqual([expect.stringMatching(/"s" was left behind/), expect.stringMatching(/"s" failed: broken/)])
})

test("a tool, a hook or a set-up that is stuck on its own agent is named, and one that does not wait is not", async () => {
  const heard = warnings()
  const { runtime } = await stage(({ step, tools }) => (step === 0 && tools.length > 0 ? calls(tools[0].name) : "done"))
  const tool = (name, run) => runtime.agent({ id: name, tools: [simpleTool(name, run)] })
  const agents = await Promise.all([
    tool("polite", (_, { agent }) => agent.idle().catch(() => {}) && never()),
    tool("stuck", (_, { agent }) => Promise.resolve().then(() => agent.compact())),
    runtime.agent({ id: "hooked", use: [(ctx) => ctx.hook({ beforeStep: () => ctx.agent.result("m") })] }),
  ])
  for (const agent of agents) await agent.followup("go", { id: "m" })
  runtime.agent({ id: "eager", use: [(ctx) => ctx.agent.idle()] }).catch(() => {})

  await vi.waitFor(() => expect(heard).toHaveLength(3), 20_000)
  expect(heard.map((warning) => /Deadlock: (.*), which/.exec(warning)[1]).sort()).toEqual([
    'A hook waits for result() of agent "hooked"',
    'An extension\'s set-up waits for idle() of agent "eager"',
    'The tool "stuck" waits for compact() of agent "stuck"',
  ])
})

test("events are stamped, and sessions unloaded, by the caller's clock", () =>
  Effect.gen(function* () {
    const closed = gate()
    const agents = { chat: { use: [() => Effect.addFinalizer(() => Effect.sync(closed.hold)), subagents()] } }
    const runtime = yield* Fx.makeRuntime({
      db: ":memory:",
      model: scriptedModel(() => "ok"),
      agents,
      unloadMs: 3_600_000,
    })
    yield* TestClock.setTime(1000)
    yield* (yield* runtime.send("s", "followup", "hi", { definition: "chat" })).result()
    expect(yield* runtime.session("s")).toMatchObject({ created: 1000, updated: 1000 })

    yield* TestClock.adjust("1 hour")
    yield* Effect.promise(() => closed.reached)
  }).pipe(Effect.scoped, Effect.provide(TestContext.TestContext), Effect.runPromise))
