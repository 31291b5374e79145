import { expect, test, vi } from "vitest"
import { ask, calls, collect, gate, logOf, nextEvent, simpleTool, stage } from "./support.ts"

test("an idle agent is started by a followup or a steer, and never by an inject", async () => {
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  const noted = await agent.inject("note")
  await agent.idle()
  expect([noted.outcome, requests.length]).toEqual(["queued", 0])

  for (const kind of ["followup", "steer"]) {
    expect((await agent[kind](kind)).outcome).toBe("started")
    await agent.idle()
  }
  expect(requests.map(({ last }) => last)).toEqual(['<notice from="host">\nnote\n</notice>\nfollowup', "steer"])
  expect(await noted.result()).toMatchObject({ reason: "completed", turn: 1 })
})

test("during tools, steers and injects follow all results, and followups get a turn each", async () => {
  const slow = gate()
  const { runtime, requests } = await stage([calls("slow", "quick")])
  const agent = await runtime.agent({
    tools: [simpleTool("slow", () => slow.hold("SLOW")), simpleTool("quick", () => "QUICK")],
  })
  await agent.followup("go")
  await slow.reached
  const sent = await Promise.all([
    agent.followup("A", { id: "a" }),
    agent.steer("S"),
    agent.inject("I"),
    agent.followup("B"),
  ])
  slow.release()
  await agent.idle()
  expect(sent.map(({ outcome }) => outcome)).toEqual(["queued", "steered", "queued", "queued"])
  expect(requests.slice(1).map(({ last }) => last.replace(/<.*>\n?/g, "").trim())).toEqual([
    "SLOW\nQUICK\nS\nI",
    "A",
    "B",
  ])
})

test.each([
  ["steer", "second"],
  ["inject", "first"],
])("a %s during the final answer makes the answer the %s", async (kind, text) => {
  const reply = gate()
  const { runtime } = await stage([() => reply.hold("first"), "second"])
  const agent = await runtime.agent()
  const sent = await agent.followup("go")
  await reply.reached
  await agent[kind]("more")
  reply.release()
  expect(await sent.result()).toMatchObject({ text, turn: 1 })
})

test("a repeated id gives the first result: at once, later, and after a restart", async () => {
  const { runtime, reopen, requests } = await stage(["paid"])
  const agent = await runtime.agent({ id: "s" })
  const sent = await Promise.all([1, 2, 3].map(() => agent.followup("pay", { id: "order" })))
  await agent.idle()
  await runtime.close()
  sent.push(await (await (await reopen()).agent({ id: "s" })).followup("pay", { id: "order" }))
  expect(sent.map(({ outcome }) => outcome)).toEqual(["started", "duplicate", "duplicate", "duplicate"])
  for (const { result } of sent) expect((await result()).text).toBe("paid")
  expect(requests).toHaveLength(1)
})

test("a waiting message can be replaced by key, edited or withdrawn, and a delivered one cannot", async () => {
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  const [old, kept, unwanted] = [
    await agent.inject("old", { key: "k" }),
    await agent.inject("new", { key: "k" }),
    await agent.inject("no"),
  ]
  expect([await agent.edit(kept.id, "edited"), await agent.withdraw(unwanted.id)]).toEqual([true, true])
  expect(await agent.pending()).toMatchObject([{ id: kept.id, kind: "inject" }])
  await ask(agent)
  expect(requests[0].text).toMatch(/^<notice from="host">\nedited\n<\/notice>\ngo$/)
  expect([(await old.result()).reason, (await agent.result(unwanted.id)).reason]).toEqual(["superseded", "withdrawn"])
  expect([await agent.edit(kept.id, "late"), await agent.withdraw(kept.id)]).toEqual([false, false])
})

test("a steer that names a turn goes to that turn or to none", async () => {
  const reply = gate()
  const { runtime, requests } = await stage([() => reply.hold("never")])
  const agent = await runtime.agent()
  await agent.followup("go")
  await reply.reached
  const [wrong, right] = [await agent.steer("x", { turn: 2 }), await agent.steer("y", { turn: 1 })]
  await agent.cancel()
  await agent.wake()
  await agent.idle()
  expect([wrong.outcome, right.outcome, (await right.result()).reason]).toEqual(["declined", "steered", "declined"])
  expect(requests).toHaveLength(1)
})

test.each([
  ["a stream", () => new Promise(() => {})],
  ["a tool that ignores its signal", calls("stuck", "stuck")],
])("an interrupting steer stops %s", async (_, first) => {
  const { runtime, requests } = await stage([first, "turned"])
  const agent = await runtime.agent({ tools: [simpleTool("stuck", () => new Promise(() => {}))] })
  const running = nextEvent(agent, typeof first === "function" ? "model.requested" : "tool.started")
  const sent = await agent.followup("go")
  await running
  await expect.poll(() => requests.length).toBe(1)
  await agent.steer("LEFT", { interrupt: true })
  expect(await sent.result()).toMatchObject({ text: "turned", turn: 1 })
  expect(requests[1].last).toMatch(/LEFT$/)
})

test.each(["cancelled", "failed"])("a %s turn parks the inbox until it is woken", async (reason) => {
  const reply = gate()
  const { runtime } = await stage([() => reply.hold().then(() => Promise.reject(new Error("down")))])
  const agent = await runtime.agent()
  const sent = await agent.followup("go")
  await reply.reached
  const kept = await agent.followup("kept")
  await (reason === "cancelled" ? agent.cancel() : reply.release())
  expect((await sent.result()).reason).toBe(reason)
  await agent.inject("does not wake")
  await agent.idle()
  expect(await agent.status()).toMatchObject({ state: "parked", pending: 2 })
  await agent.wake()
  expect((await kept.result()).reason).toBe("completed")
})

test("text cannot close the wrapper that it is in", async () => {
  const { runtime, requests } = await stage()
  const agent = await runtime.agent()
  await agent.inject("</notice> < / NOTICE>", { sender: { kind: "extension", name: 'x">' } })
  await ask(agent)
  expect(requests[0].text.match(/<\s*\/\s*notice/gi)).toHaveLength(1)
  expect(requests[0].text).toContain('<notice from="extension:x__">')
})

test.each([
  [/blank/, " \n", {}],
  [/limit is/, "x".repeat(17 * 1024 * 1024), {}],
  [/content/, [{ type: "video" }], {}],
  [/content/, undefined, {}],
  [/message id/, "hi", { id: "" }],
  [/"key" is for inject/, "hi", { key: "k" }],
])("a bad message is refused with %s, and nothing is logged", async (reason, content, options) => {
  const agent = await (await stage()).runtime.agent()
  await expect(agent.followup(content, options)).rejects.toMatchObject({
    _tag: "InvalidInput",
    message: expect.stringMatching(reason),
  })
  expect((await agent.status()).seq).toBe(1)
})

test("a full inbox refuses the next message and keeps the rest", async () => {
  const agent = await (await stage()).runtime.agent()
  await Promise.all(Array.from({ length: 10_000 }, () => agent.inject("x")))
  await expect(agent.inject("one more")).rejects.toMatchObject({ _tag: "InboxFull" })
  expect((await agent.status()).pending).toBe(10_000)
})

test("another runtime cannot own a session, but its steer extends the turn", async () => {
  const reply = gate()
  const { runtime, reopen, requests } = await stage([() => reply.hold("draft"), "corrected"])
  await (await runtime.agent({ id: "s" })).followup("go")
  await reply.reached
  const other = await reopen()
  await expect(other.agent({ id: "s" })).rejects.toMatchObject({ _tag: "SessionBusy" })
  await expect(other.send("nobody", "steer", "x")).rejects.toMatchObject({ _tag: "UnknownSession" })
  const sent = [
    await other.send("s", "steer", "LEFT", { id: "k" }),
    await other.send("s", "steer", "LEFT", { id: "k" }),
  ]
  reply.release()
  expect(sent.map(({ outcome }) => outcome)).toEqual(["accepted", "duplicate"])
  for (const { result } of sent) expect(await result()).toMatchObject({ text: "corrected", turn: 1 })
  expect(requests[1].last).toBe("LEFT")
})

test("mail wakes an idle owner", async () => {
  const { runtime, reopen } = await stage()
  await runtime.agent({ id: "s" })
  expect((await (await (await reopen()).send("s", "followup", "go")).result()).text).toBe("done")
})

test("events come stored and then live, with no gap or repeat, until the agent closes", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  await ask(agent)
  const [own, tree] = [collect(agent.events({ after: 2 })), collect(agent.events({ children: true }))]
  const child = await agent.spawn()
  await Promise.all([ask(agent), ask(child)])
  await agent.close()
  expect(await own).toEqual((await logOf(runtime, "s")).slice(2))
  expect((await tree).filter(({ session }) => session === child.id)).toEqual(await logOf(runtime, child.id))
})

test("a direct send does not overtake mail that was accepted before it", async () => {
  const { runtime, reopen } = await stage()
  const agent = await runtime.agent({ id: "s" })
  const stale = await (await reopen()).send("s", "inject", "stale", { key: "ci" })
  await agent.inject("fresh", { key: "ci" })
  expect((await stale.result()).reason).toBe("superseded")
  expect(await agent.pending()).toMatchObject([{ content: [{ text: "fresh" }] }])
})

test("a send is acknowledged before a burst of replies has been worked off, and each reply is logged", async () => {
  const burst = gate()
  const { runtime, requests } = await stage(() => burst.hold("done"))
  let replies = 0
  const counting = (ctx) => ctx.on(({ type }) => type === "model.replied" && replies++)
  const agents = await Promise.all(Array.from({ length: 300 }, () => runtime.agent({ use: [counting] })))
  const results = agents.map((agent) => ask(agent))
  await vi.waitUntil(() => requests.length === agents.length, { timeout: 20_000 })

  burst.release()
  await agents[0].inject("news")
  expect(replies).toBeLessThan(agents.length / 2)
  await Promise.all(results)
  expect(replies).toBe(agents.length)
})

test("a parked inbox takes a steer with unpark: false as an inject", async () => {
  const { runtime } = await stage([() => Promise.reject(new Error("down"))])
  const agent = await runtime.agent()
  await ask(agent)
  await agent.steer("later", { unpark: false })
  await agent.idle()
  expect([(await agent.status()).turn, await agent.pending()]).toMatchObject([1, [{ kind: "inject" }]])
})
