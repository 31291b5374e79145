import { expect, test, vi } from "vitest"
import { ask, calls, gate, simpleTool, stage } from "./support.ts"

const refund = () => {
  const run = vi.fn(() => "paid")
  return { run, tools: [simpleTool("refund", run, { approval: ({ usd }) => usd > 10 })] }
}
const large = { name: "refund", input: { usd: 99 } }

test("a turn that waits for an approval is idle, takes no message for an answer, and survives a restart", async () => {
  const { run, tools } = refund()
  const { runtime, reopen, requests } = await stage([calls({ name: "refund", input: { usd: 1 } }, large)])
  const first = await runtime.agent({ id: "s", tools })
  const sent = await first.followup("go")
  await first.idle()
  await first.steer("yes, approved")
  await first.idle()
  const [open] = await first.asks()
  expect(open).toMatchObject({ kind: "approval", tool: "refund", input: { usd: 99 } })
  expect([(await first.status()).state, run.mock.calls.length]).toEqual(["waiting", 1])
  await runtime.close()

  const again = await reopen()
  expect(await again.sessions({ due: true })).toEqual([])
  const agent = await again.agent({ id: "s", tools })
  await expect(agent.answer(open.id, "yes")).rejects.toThrow(/true, false or "session"/)
  expect([await agent.answer(open.id, true), await agent.answer(open.id, true)]).toEqual([true, false])
  expect((await agent.result(sent.id)).reason).toBe("completed")
  expect(requests[1].last).toBe("paid\npaid\nyes, approved")
})

test.each([
  [false, 0, 1],
  [true, 1, 1],
  ["session", 2, 0],
])("the answer %s runs %i of two calls and leaves %i asks", async (answer, runs, left) => {
  const { run, tools } = refund()
  const agent = await (await stage([calls(large, large)])).runtime.agent({ tools })
  await agent.followup("go")
  await agent.idle()
  await agent.answer((await agent.asks())[0].id, answer)
  await agent.idle()
  expect([run.mock.calls.length, (await agent.asks()).length]).toEqual([runs, left])
})

test("a question's answer reaches its tool, and a cancel closes an ask", async () => {
  const question = simpleTool("question", (_, { answer }) => answer, {
    question: () => ({ text: "Which?", options: ["a", "b"] }),
  })
  const { runtime, requests } = await stage([calls("question", "question")])
  const agent = await runtime.agent({ tools: [question] })
  await agent.followup("go")
  await agent.idle()
  await agent.answer((await agent.asks())[0].id, "b")
  await agent.idle()
  await agent.cancel()
  expect(await agent.asks()).toEqual([])
  await ask(agent)
  expect(requests[1].last).toMatch(/^b\nThe turn was cancelled before this call ran/)
})

test("with nobody to ask, and in a child, a call is refused at once", async () => {
  const { run, tools } = refund()
  const { runtime, requests } = await stage(({ step }) => (step === 0 ? calls(large) : "done"))
  await ask(await runtime.agent({ tools, interactive: false }))
  await ask(await (await runtime.agent({ tools })).spawn({ interactive: true }))
  expect([requests[1].last, requests[3].last]).toEqual([
    expect.stringMatching(/nobody is here/),
    expect.stringMatching(/^DELEGATED_CALLER/),
  ])
  expect(run).not.toHaveBeenCalled()
})

test("a root may take its children's approvals, and is idle while one waits", async () => {
  const { run, tools } = refund()
  const delegate = simpleTool("delegate", async (_, { agent }) => (await ask(await agent.spawn(), "child")).text)
  const { runtime } = await stage([calls("delegate"), calls(large)])
  const root = await runtime.agent({ tools: [...tools, delegate], interactive: "tree" })
  const sent = await root.followup("go")
  await root.idle()
  const [open] = await root.asks()
  expect(open.session).not.toBe(root.id)
  await root.answer(open.id, true)
  expect([(await sent.result()).reason, run.mock.calls.length]).toEqual(["completed", 1])
})

test("a child of the host's that waits for an approval does not hide a tool that its parent runs", async () => {
  const { tools } = refund()
  const slow = gate()
  const { runtime } = await stage([calls(large), calls("slow")])
  const root = await runtime.agent({
    tools: [...tools, simpleTool("slow", () => slow.hold("ok"))],
    interactive: "tree",
  })
  await (await root.spawn()).followup("refund")
  await root.idle()

  await root.followup("go")
  await slow.reached
  expect((await root.status()).state).toBe("running")
  slow.release()
  await root.idle()
  expect(await root.status()).toMatchObject({ state: "waiting", working: false })
})

test("a hook judges a call before its approval is asked for, and again after it is given", async () => {
  const { run, tools } = refund()
  const beforeTool = vi.fn().mockReturnValueOnce(undefined).mockReturnValue({ deny: "Frozen." })
  const { runtime, requests } = await stage([calls(large)])
  const agent = await runtime.agent({ tools, use: [(ctx) => ctx.hook({ beforeTool })] })
  await agent.followup("go")
  await agent.idle()
  expect(beforeTool).toHaveBeenCalledOnce()

  await agent.answer((await agent.asks())[0].id, true)
  await agent.idle()
  expect([run.mock.calls, requests[1].last]).toEqual([[], expect.stringContaining("Frozen.")])
})

test("a receipt gives up when its session is unloaded at an ask, and the runtime's result does not", async () => {
  const { runtime } = await stage([calls(large)], { agents: { shop: { tools: refund().tools } }, unloadMs: 0 })
  const sent = await runtime.send("s", "followup", "go", { definition: "shop" })
  const lasting = runtime.result("s", sent.id)
  expect((await sent.result()).reason).toBe("closed")

  await runtime.answer("s", (await runtime.asks())[0].id, true)
  expect((await lasting).reason).toBe("completed")
})
