import { expect, onTestFinished, test, vi } from "vitest"
import { ask, calls, gate, logOf, simpleTool, stage } from "./support.ts"

const replies =
  (handle, types = ["turn.ended"]) =>
  (ctx) =>
    ctx.subscribe({ name: "replies", types, handle })

const echo = ({ last }) => `re: ${last}`
const due = async (runtime) => (await runtime.sessions({ due: true })).map(({ id }) => id)

test("a subscription gets its events in order and once, and none from before it was first made", async () => {
  const { runtime, reopen } = await stage(echo)
  const heard = []
  const use = [replies(({ text }) => heard.push(text))]
  const before = await runtime.agent({ id: "s" })
  await ask(before, "old")
  await before.close()

  const agent = await runtime.agent({ id: "s", use })
  await Promise.all([agent.followup("a"), agent.followup("b")])
  await agent.idle()
  await vi.waitFor(async () => expect(await due(runtime)).toEqual([]))
  await runtime.close()

  const again = await reopen()
  await (await again.agent({ id: "s", use })).idle()
  expect(heard).toEqual(["re: a", "re: b"])
  expect((await again.replay("s")).divergences).toEqual([])
})

test("the commit of an event leaves its session due, so the next runtime handles it unasked", async () => {
  const { runtime, reopen } = await stage([calls("pay")])
  const tools = [simpleTool("pay", () => "paid", { approval: true })]
  const stuck = gate()
  let aborted
  const hang = (_event, signal) => {
    aborted = signal
    return stuck.hold()
  }
  const first = await reopen({ agents: { bot: { tools, use: [replies(hang, ["ask.opened"])] } } })
  await first.send("s", "followup", "go", { definition: "bot" })
  await stuck.reached
  expect(await due(runtime)).toEqual(["s"])
  await first.close()
  expect(aborted.aborted).toBe(true)

  const asked = new Promise((resolve) => {
    reopen({ resume: true, agents: { bot: { tools, use: [replies(resolve, ["ask.opened"])] } } })
  })
  expect(await asked).toMatchObject({ session: "s", kind: "approval", tool: "pay" })
})

test("a session stays due while its extensions start, and when one of them fails", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s", use: [replies(gate().hold)] })
  await ask(agent)
  await agent.close()

  const seen = []
  const broken = async () => {
    seen.push(await due(runtime))
    throw new Error("no network")
  }
  await expect(runtime.agent({ id: "s", use: [broken] })).rejects.toThrow(/no network/)
  expect([...seen, await due(runtime)]).toEqual([["s"], ["s"]])
})

test("a handler that fails is tried again before it gets the next event, and a drain waits for it", async () => {
  const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {})
  onTestFinished(() => warned.mockRestore())
  const { runtime } = await stage(echo)
  const heard = []
  const flaky = ({ text }) => {
    if (heard.push(text) === 1) throw new Error("503")
  }
  const agent = await runtime.agent({ use: [replies(flaky)] })
  await ask(agent, "a")
  await ask(agent, "b")
  await runtime.close({ drainMs: 30_000 })

  expect(heard).toEqual(["re: a", "re: a", "re: b"])
  expect(warned).toHaveBeenCalledWith(
    expect.objectContaining({
      name: "Wakeline",
      message: expect.stringMatching(/"replies".*503/),
      cause: new Error("503"),
    }),
  )
})

test("a fork is not handed what its source had yet to handle", async () => {
  const { runtime } = await stage(echo)
  await ask(await runtime.agent({ id: "s", use: [replies(gate().hold)] }), "a")
  await runtime.fork("s", { as: "f" })

  const heard = []
  const fork = await runtime.agent({ id: "f", use: [replies(({ text }) => heard.push(text))] })
  await fork.followup("b")
  await fork.idle()
  expect(heard).toEqual(["re: b"])
})

test("a revoked subscription holds up nothing, and goes on where it was when it is made again", async () => {
  const { runtime } = await stage(echo)
  const agent = await runtime.agent()
  const revoke = replies(gate().hold)(agent.ctx)
  await ask(agent, "a")
  revoke()
  await ask(agent, "b")
  await agent.idle()

  const heard = []
  replies(({ text }) => heard.push(text))(agent.ctx)
  await agent.idle()
  expect(heard).toEqual(["re: a", "re: b"])
})

test("a subscription to memory does not hear of its own progress", async () => {
  const { runtime } = await stage()
  const heard = []
  const agent = await runtime.agent({ use: [replies(({ key }) => heard.push(key), ["memory.set"])] })
  await agent.ctx.memory("mine").set({ colour: "red" })
  await agent.idle()

  expect(heard).toEqual(["colour"])
  expect(await logOf(runtime, agent.id, "memory.set")).toHaveLength(3)
})

test("a name that is taken, and a type that is never logged, are refused", async () => {
  const { runtime } = await stage()
  const { ctx } = await runtime.agent({ use: [replies(() => {})] })
  expect(() => replies(() => {})(ctx)).toThrow(/named "replies" already/)
  expect(() => replies(() => {}, ["text.delta"])(ctx)).toThrow(/"text.delta" is no type of logged event/)
})
