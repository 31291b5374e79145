import Sqlite from "better-sqlite3"
import { expect, test } from "vitest"
import { ask, calls, gate, logOf, nextEvent, simpleTool, stage } from "./support.ts"

const fillDisk = (db, change = "INSERT ON events") => {
  const raw = new Sqlite(db).exec(`CREATE TRIGGER refuse BEFORE ${change} BEGIN SELECT RAISE(ABORT, 'no room'); END`)
  return () => raw.exec("DROP TRIGGER refuse").close()
}

test.each([
  [false, 1, /outcome is unknown/],
  [true, 2, /^ran\n/],
])("a call that was running is run again only if idempotent (%s)", async (idempotent, runs, result) => {
  const first = gate()
  const ids = []
  const tools = [
    simpleTool("charge", (_, { callId }) => (ids.push(callId) === 1 ? first.hold() : "ran"), { idempotent }),
    simpleTool("ship", () => "shipped"),
  ]
  const { runtime, reopen, requests } = await stage([calls("charge", "ship"), "recovered"])
  const sent = await (await runtime.agent({ id: "s", tools })).followup("go")
  await first.reached
  await runtime.close()
  expect((await sent.result()).reason).toBe("closed")

  const again = await reopen()
  expect(await again.sessions({ due: true })).toMatchObject([{ id: "s" }])
  expect(await (await again.agent({ id: "s", tools })).result(sent.id)).toMatchObject({ text: "recovered", turn: 1 })
  expect(ids).toEqual(Array(runs).fill(ids[0]))
  expect(requests[1].last).toMatch(result)
  expect(requests[1].last).toMatch(/shipped$/)
  expect(await again.sessions({ due: true })).toEqual([])
})

test("a paused session waits, and then finishes its turn with the header that it had", async () => {
  const reply = gate()
  const { runtime, reopen, requests } = await stage([() => reply.hold()])
  await (await runtime.agent({ id: "s", system: "OLD" })).followup("go")
  await reply.reached
  await runtime.close()

  const agent = await (await reopen()).agent({ id: "s", system: "NEW", paused: true })
  await agent.idle()
  expect([(await agent.status()).state, requests.length]).toEqual(["paused", 1])
  await ask(agent, "next")
  expect(requests.map(({ system }) => system)).toEqual(["OLD", "OLD", "NEW"])
})

test("closing with a drain lets the running step finish and starts no other", async () => {
  const slow = gate()
  const { runtime, reopen, requests } = await stage([calls("slow", "slow")])
  await (await runtime.agent({ id: "s", tools: [simpleTool("slow", () => slow.hold("finished"))] })).followup("go")
  await slow.reached
  const closed = runtime.close({ drainMs: 600_000 })
  await expect(runtime.send("s", "inject", "late")).rejects.toMatchObject({ _tag: "AgentClosed" })
  slow.release()
  await closed
  expect(requests).toHaveLength(1)
  await (await (await reopen()).agent({ id: "s" })).idle()
  expect(requests[1].last).toBe("finished\nfinished")
})

test("while the log cannot be written, sends fail and no tool starts, and afterwards nothing is lost", async () => {
  const first = gate()
  const ran = []
  const work = simpleTool("work", () => (ran.push("ran") === 1 ? first.hold("kept") : "next"))
  const { runtime, db, requests } = await stage([calls("work", "work")])
  const agent = await runtime.agent({ id: "s", tools: [work] })
  const sent = await agent.followup("go")
  await first.reached

  const makeRoom = fillDisk(db)
  const noticed = nextEvent(agent, "store.failed")
  first.release()
  expect((await noticed).text).toMatch(/no room/)
  await expect(agent.steer("refused", { id: "k" })).rejects.toMatchObject({ _tag: "StoreError" })
  expect(ran).toHaveLength(1)

  makeRoom()
  expect((await sent.result()).reason).toBe("completed")
  expect(requests[1].last).toBe("kept\nnext")
  expect((await agent.steer("again", { id: "k" })).outcome).toBe("started")
  expect((await runtime.replay("s")).divergences).toEqual([])
})

test("an owner that was replaced closes at its next write", async () => {
  const { runtime, reopen, db } = await stage()
  const stale = await runtime.agent({ id: "s" })
  new Sqlite(db).exec("DELETE FROM leases").close()
  await ask(await (await reopen()).agent({ id: "s" }))
  await expect(stale.followup("late")).rejects.toMatchObject({ _tag: "SessionBusy" })
  await expect.poll(async () => (await stale.status()).state).toBe("closed")
  expect(await logOf(runtime, "s", "message.queued")).toHaveLength(1)
})

test("a named session is made by a send, unloads when idle, and reopens with its parameters", async () => {
  const lives = []
  const use = [(ctx) => lives.push("open") && ctx.onClose(() => lives.push("close"))]
  const { runtime, requests } = await stage([], { unloadMs: 0, agents: { bot: ({ name }) => ({ system: name, use }) } })
  await (await runtime.send("s", "followup", "one", { definition: "bot", params: { name: "Ada" } })).result()
  await expect.poll(() => lives).toEqual(["open", "close"])
  expect((await runtime.send("s", "inject", "quiet")).outcome).toBe("accepted")
  expect(await (await runtime.send("s", "followup", "two")).result()).toMatchObject({ turn: 2 })
  expect(requests[1]).toMatchObject({ system: "Ada", last: expect.stringMatching(/quiet[\s\S]*two/) })
  await expect(runtime.send("t", "followup", "x", { definition: "typo" })).rejects.toThrow(/no definition "typo".*bot/)
})

test("a runtime that resumes picks up the sessions that have work due", async () => {
  const { runtime, reopen } = await stage([], { agents: { bot: {} } })
  await (await runtime.agent({ id: "s", definition: "bot" })).close()
  const sent = await (await reopen({ agents: {} })).send("s", "followup", "go")
  await (await runtime.agent({ id: "left", definition: "bot" })).close()
  await (await reopen({ agents: {} })).send("left", "followup", "go")
  await reopen({ resume: ({ id }) => id === "s" })
  expect([sent.outcome, (await sent.result()).text]).toEqual(["accepted", "done"])
  expect(await logOf(runtime, "left", "turn.started")).toEqual([])
})

test("a step that was being prepared when a write failed does not displace the result before it", async () => {
  const [work, rendering] = [gate(), gate()]
  const { runtime, db, requests } = await stage([calls("work")])
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("work", () => work.hold("kept"))] })
  const sent = await agent.followup("go")
  await work.reached
  agent.ctx.context({ name: "slow", render: () => rendering.hold("CONTEXT") })

  const makeRoom = fillDisk(db)
  work.release()
  await nextEvent(agent, "store.failed")
  makeRoom()
  rendering.release()
  await sent.result()
  expect(requests[1].last).toMatch(/^kept\n.*\nCONTEXT/)
})

test("a listener that writes on hearing of a failed write leaves no gap in any log", async () => {
  const { runtime, db } = await stage()
  const agent = await runtime.agent({ id: "s" })
  const child = await agent.spawn({ id: "c" })
  const makeRoom = fillDisk(db)
  const alerted = new Promise((resolve) =>
    agent.ctx.on(({ type }) => type === "store.failed" && makeRoom() && resolve(child.ctx.emit("alert"))),
  )
  await Promise.allSettled([agent.inject("lost"), child.inject("lost"), alerted])
  expect(await logOf(runtime, "c")).toMatchObject([{ type: "session.created" }, { name: "alert" }])
})

test("a session that was closed while the disk was full is free once there is room", async () => {
  const { runtime, reopen, db } = await stage()
  const agents = [await runtime.agent({ id: "here" }), await runtime.agent({ id: "there" })]
  const makeRoom = fillDisk(db, "DELETE ON leases")
  for (const agent of agents) await agent.close()
  makeRoom()

  const [here, other] = [await runtime.agent({ id: "here" }), await reopen()]
  await expect.poll(() => other.agent({ id: "there" }), { timeout: 5000 }).toMatchObject({ id: "there" })
  expect((await ask(here)).reason).toBe("completed")
})

test("a paused session is woken by a message from another runtime, but not by mail that was there before", async () => {
  const { runtime, reopen } = await stage()
  await (await runtime.agent({ id: "s" })).close()
  const other = await reopen()
  await other.send("s", "followup", "early")
  const agent = await runtime.agent({ id: "s", paused: true })
  expect(await agent.status()).toMatchObject({ state: "paused", pending: 1 })

  await other.send("s", "followup", "late")
  await agent.idle()
  expect(await agent.status()).toMatchObject({ state: "idle", turn: 2 })
})

test("a tree that unloads while it waits for a child's approval is not due, and takes the answer as it reopens", async () => {
  const delegate = simpleTool(
    "delegate",
    async (_, { agent, callId }) => (await ask(await agent.spawn({ call: callId }), "pay", { id: "task" })).text,
    { idempotent: true },
  )
  const unloaded = gate()
  const tools = [delegate, simpleTool("pay", () => "paid", { approval: true })]
  const bot = { tools, interactive: "tree", use: [(ctx) => ctx.onClose(() => void unloaded.hold())] }
  const { runtime } = await stage([calls("delegate"), calls("pay")], { unloadMs: 0, agents: { bot } })
  await runtime.send("s", "followup", "go", { definition: "bot", id: "job" })
  await unloaded.reached
  expect(await runtime.sessions({ due: true })).toEqual([])

  const [{ child }] = await logOf(runtime, "s", "child.opened")
  const [{ id }] = await logOf(runtime, child, "ask.opened")
  expect(await runtime.using("s", (agent) => agent.answer(id, true))).toBe(true)
  expect(await runtime.using("s", (agent) => agent.result("job"))).toMatchObject({ reason: "completed" })
})

test("a long session is opened from a snapshot that its close left, and without one that is damaged", async () => {
  const { runtime, db } = await stage(({ step }) => (step < 100 ? calls({ name: "work", input: { step } }) : "done"))
  const options = { id: "s", tools: [simpleTool("work", () => "x".repeat(3000))] }
  const agent = await runtime.agent(options)
  await ask(agent)
  const [transcript, { seq }] = [await agent.transcript(), await agent.status()]
  await agent.close()

  const raw = new Sqlite(db)
  expect(raw.prepare("SELECT seq FROM snapshots").pluck().all()).toEqual([seq])
  for (const change of ["body", "substr(body, 1, 99)"]) {
    raw.exec(`UPDATE snapshots SET body = ${change}`)
    const reopened = await runtime.agent(options)
    expect(await reopened.transcript()).toEqual(transcript)
    await reopened.close()
  }
  raw.close()
})
