// What a session and an approval stand for, across sends and deploys. Every model here is scripted.
import { randomUUID } from "node:crypto"
import { describe, expect, test, vi } from "vitest"
import { subagents } from "wakeline"
import { z } from "zod"
import { family, never, task } from "./family.ts"
import { ask, calls, gate, simpleTool, stage, warnings } from "./support.ts"

describe("a session", () => {
  const agents = { chat: async ({ user }) => ({ system: `for ${user}` }), other: {} }
  const as = (user) => ({ definition: "chat", params: { user } })
  const say = async (runtime, named) => (await runtime.send("s", "followup", "hi", named)).result()

  test.each(["loaded", "unloaded"])("keeps its definition and params against a send when it is %s", async (how) => {
    const heard = warnings()
    const { runtime, requests } = await stage([], { agents })
    await (await runtime.send(how, "followup", "hi", as("ann"))).result()
    for (const named of [as("bob"), { definition: "other" }]) {
      if (how === "unloaded") await runtime.using(how, (agent) => agent.close())
      await (await runtime.send(how, "followup", "hi", named)).result()
    }
    expect(requests.map(({ system }) => system)).toEqual(Array(3).fill("for ann"))
    expect(await runtime.session(how)).toMatchObject(as("ann"))
    expect(heard).toEqual([expect.stringContaining(`"${how}" keeps its definition`)])
  })

  test("is redefined by agent(), also while it is lent", async () => {
    const { runtime, requests } = await stage([], { agents })
    await say(runtime, as("ann"))
    await ask(await runtime.agent({ id: "s", ...as("bob") }))
    expect([requests[1].system, (await runtime.session("s")).params]).toEqual(["for bob", { user: "bob" }])
  })

  test("that has no definition takes that of a send", async () => {
    const { runtime } = await stage([], { agents })
    await runtime.agent({ id: "s" })
    await say(runtime, as("ann"))
    expect(await runtime.session("s")).toMatchObject(as("ann"))
  })

  test.each([
    [() => Promise.reject(new Error("no tenant")), /definition "bad" failed: no tenant/],
    [() => {}, /definition "bad" failed/],
  ])("is not made from a definition that fails: %#", async (bad, message) => {
    const { runtime } = await stage([], { agents: { bad } })
    await expect(say(runtime, { definition: "bad" })).rejects.toMatchObject({
      message: expect.stringMatching(message),
      cause: expect.anything(),
    })
    expect(await runtime.sessions()).toEqual([])
  })

  test("is not pruned while a followup waits behind a failed turn", async () => {
    const reply = gate()
    const { runtime } = await stage([() => reply.hold().then(() => Promise.reject(new Error("down")))])
    const agent = await runtime.agent({ id: "s" })
    const [first, second] = [await agent.followup("one"), await agent.followup("two")]
    reply.release()
    await first.result()
    await agent.close()
    expect(await runtime.prune({ olderThanMs: 0 })).toEqual([])

    const again = await runtime.agent({ id: "s" })
    await again.withdraw(second.id)
    await again.close()
    expect(await runtime.prune({ olderThanMs: 0 })).toEqual(["s"])
  })
})

test("resume is not stopped by a filter that throws, nor by set-ups that hang or fail, and they do not hold up a close", async () => {
  const heard = warnings()
  const ids = ["fine", "thrown", "failing", ...Array.from({ length: 40 }, (_, n) => `stuck ${n}`)]
  const { runtime, reopen } = await stage([], { agents: { chat: {} } })
  for (const id of ids)
    await (await runtime.agent({ id, definition: "chat", paused: true })).steer("hi", { id: "m", unpark: false })
  await runtime.close()

  let opening = 0
  const setUp = (id) => {
    if (id === "failing") throw new Error("no config")
    opening++
    return id === "fine" || never()
  }
  const host = await reopen({
    agents: { chat: (_, id) => ({ use: [() => setUp(id)] }) },
    resume: ({ id }) => id !== "thrown" || JSON.parse("{"),
  })
  await vi.waitFor(() => expect(opening).toBeGreaterThan(0), { interval: 1 })
  expect(opening).toBeLessThanOrEqual(32)
  expect((await host.result("fine", "m")).reason).toBe("completed")
  await vi.waitFor(() =>
    expect(heard.map((text) => /"(\w+)" could not be resumed/.exec(text)[1]).sort()).toEqual(["failing", "thrown"]),
  )
  await host.close()
})

describe("a mistake in a named agent", () => {
  test("is refused where it is made", () => {
    expect(() => subagents({ agents: { writer: { description: "Writes", skills: [] } } })).toThrow(
      /"skills" is not an option of the agent "writer"/,
    )
  })

  test("that only shows when it opens is a process warning", async () => {
    const heard = warnings()
    const agents = { writer: { description: "Writes", use: [() => Promise.reject(new Error("no config"))] } }
    const { root, of } = await family({ ROOT: [task("KID", { agent: "writer" })] }, { agents })
    await ask(root, "ROOT")
    expect([of("ROOT")[1].last, ...heard]).toEqual(Array(2).fill(expect.stringContaining("no config")))
  })
})

describe("an approval", () => {
  /** Asks with one version of a tool and answers with another. Gives what ran, and the asks before and after. */
  const acrossDeploy = async (before, after, { reopens = true } = {}) => {
    warnings()
    const ran = []
    const version = (traits) => ({
      id: "s",
      tools: [simpleTool("refund", (input) => String(ran.push(input)), { approval: true, ...traits })],
    })
    const { runtime } = await stage([calls({ name: "refund", input: { amount: 40, payee: {} } })])
    let agent = await runtime.agent(version(before))
    await agent.followup("go")
    await agent.idle()
    const [first] = await agent.asks()
    if (reopens) await agent.close()

    agent = await runtime.agent(version(after))
    await agent.answer(first.id, true)
    await agent.idle()
    return { agent, ran, first, asks: await agent.asks() }
  }
  const payee = (fields) => ({ input: z.object({ amount: z.number(), payee: z.object(fields) }) })
  const key = z.string().default(() => randomUUID())

  test.each([
    ["its words", { approval: () => "40 USD?" }, { approval: () => "40 GBP?" }],
    ["a transform", {}, { input: z.looseObject({ amount: z.number().transform((n) => BigInt(n * 100)) }) }],
    ["a nested default", payee({ key, to: z.string().default("ann") }), payee({ key, to: z.string().default("bob") })],
  ])("is asked for again, under a new id, when a deploy changes %s", async (_, before, after) => {
    const { agent, ran, first, asks } = await acrossDeploy(before, after)
    expect([ran, asks.length, await agent.answer(first.id, true)]).toEqual([[], 1, false])
    await agent.answer(asks[0].id, true)
    await agent.idle()
    expect(ran).toHaveLength(1)
  })

  test("holds when only a random default differs", async () => {
    expect(await acrossDeploy(payee({ key }), payee({ key }))).toMatchObject({ ran: [{ amount: 40 }], asks: [] })
  })

  test("gives the tool the arguments as they were when it was asked for", async () => {
    let now = 1
    const slow = { ...payee({ at: z.number().default(() => now) }), approval: () => ++now > 0 }
    expect((await acrossDeploy(slow, slow, { reopens: false })).ran).toEqual([{ amount: 40, payee: { at: 1 } }])
  })

  test("is still needed when the call's question was answered before a deploy added it", async () => {
    warnings()
    const question = () => ({ text: "Why?" })
    const { runtime } = await stage([calls("refund")])
    const first = await runtime.agent({ id: "s", tools: [simpleTool("refund", never, { question })] })
    await first.followup("go")
    await first.idle()
    await first.close()

    const agent = await runtime.agent({
      id: "s",
      tools: [simpleTool("refund", () => "paid", { question, approval: true })],
    })
    await agent.answer((await agent.asks())[0].id, "It broke.")
    await agent.idle()
    expect(await agent.asks()).toMatchObject([{ kind: "approval" }])
  })
})
