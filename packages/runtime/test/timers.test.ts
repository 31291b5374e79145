import Database from "better-sqlite3"
import { expect, test } from "vitest"
import { testClock } from "wakeline/testing"
import { ask, calls, exported, gate, logOf, simpleTool, stage, tempPath } from "./support.ts"

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000]
const START = Date.UTC(2031, 0, 6)

const timed = async (script?, options = {}, start = START) => {
  const clock = testClock(start)
  const staged = await stage(script, { clock, agents: { bot: {} }, ...options })
  const agent = await staged.runtime.agent({ id: "s", definition: "bot" })
  return { ...staged, clock, agent, heard: () => staged.requests.map(({ last }) => last) }
}
const hourly = { key: "hourly", cron: "0 * * * *", content: "tick" }

test("timed messages of each kind stay out of every turn until their time", async () => {
  const { agent, clock, heard, runtime } = await timed()
  const sent = [
    await agent.followup("third", { at: new Date(START + 3 * HOUR) }),
    await agent.steer("second", { at: START + 2 * HOUR, interrupt: true }),
    await agent.inject("first", { at: START + HOUR }),
  ]
  expect(sent.map(({ outcome }) => outcome)).toEqual(["scheduled", "scheduled", "scheduled"])
  expect((await agent.followup("now", { at: START - 1 })).outcome).toBe("started")
  await agent.idle()
  await clock.advance(2 * HOUR - 1)
  expect(heard()).toEqual(["now"])

  await clock.advance(DAY)
  expect(heard()).toEqual(["now", expect.stringMatching(/first.*second/s), "third"])
  expect((await logOf(runtime, "s", "message.due")).map(({ time }) => (time - START) / HOUR)).toEqual([1, 2, 3])
  expect((await runtime.replay("s")).divergences).toEqual([])
  expect((await runtime.session("s")).wakeAt).toBeUndefined()
})

test("a timed message by mail is due once its time has passed, and its result outlasts an unload", async () => {
  const { agent, clock, heard, runtime, reopen } = await timed([], { unloadMs: 0 })
  await agent.close()
  const sender = await reopen({ agents: {} })
  expect((await sender.send("s", "followup", "mailed", { at: START + HOUR })).outcome).toBe("accepted")
  const later = await runtime.send("s", "followup", "direct", { at: START + DAY })
  await expect.poll(() => sender.session("s")).toMatchObject({ due: false, wakeAt: START + HOUR })
  await runtime.using("s", (lent) => lent.close())

  await clock.advance(HOUR)
  expect(await sender.sessions({ due: true })).toMatchObject([{ id: "s", due: true }])
  await reopen({ resume: true })
  expect((await Promise.all([later.result(), clock.advance(DAY)]))[0].reason).toBe("completed")
  expect(heard()).toEqual(["mailed", "direct"])
})

test("an open agent wakes itself in real time, also from a pause", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ paused: true })
  expect((await ask(agent, "soon", { at: Date.now() + 200 })).reason).toBe("completed")
})

test("a week of a schedule fires each occurrence once in a session that is unloaded", async () => {
  const { agent, clock, runtime } = await timed([], { resume: true, unloadMs: 0 })
  const daily = { key: "daily", cron: " 0  9 * * mon-fri ", timeZone: "Asia/Tokyo", content: "report" }
  await agent.schedule(daily)
  await agent.schedule(daily)
  expect(await agent.schedules()).toEqual([{ ...daily, cron: "0 9 * * mon-fri", next: START + DAY }])
  await agent.close()

  await clock.advance(7 * DAY)
  expect((await logOf(runtime, "s", "turn.ended")).map(({ time }) => (time - START) / DAY)).toEqual([1, 2, 3, 4, 7])
  expect(await logOf(runtime, "s", "schedule.set")).toHaveLength(1)
})

test("occurrences merge while the last one waits, and the next wakes an inbox that was parked", async () => {
  const tools = [simpleTool("deploy", undefined, { approval: true })]
  const { agent, clock, heard } = await timed([calls("deploy")], { agents: { bot: { tools } } })
  await agent.schedule(hourly)
  await clock.advance(5 * HOUR)
  expect(await agent.pending()).toMatchObject([{ schedule: "hourly" }])
  await agent.cancel()
  await clock.advance(HOUR)
  expect([heard().length, await agent.pending()]).toEqual([2, []])
})

test.each([
  ["is skipped fires after the gap", "2031-03-30T00:00Z", "2031-03-30T01:30Z"],
  ["was skipped a moment ago still fires", "2031-03-30T01:10Z", "2031-03-30T01:30Z"],
  ["was skipped and has passed waits for the next day", "2031-03-30T01:30Z", "2031-03-31T00:30Z"],
  ["is repeated fires the first time", "2031-10-26T00:00Z", "2031-10-26T00:30Z"],
  ["is repeated does not fire the second time", "2031-10-26T01:10Z", "2031-10-27T01:30Z"],
])("a local time that %s", async (_, from, expected) => {
  const { agent, clock, runtime } = await timed([], {}, Date.parse(from))
  await agent.schedule({ ...hourly, cron: "30 2 * * *", timeZone: "Europe/Berlin" })
  await clock.advance(Date.parse(expected) + 90 * MINUTE - clock.now())
  expect((await logOf(runtime, "s", "schedule.fired")).map(({ time }) => time)).toEqual([Date.parse(expected)])
})

test("a fork has no timers unless they are moved to it, an import keeps them, and prune spares them", async () => {
  const { agent, clock, runtime, reopen, heard } = await timed()
  await agent.followup("draft", { id: "early", at: START + 10 * MINUTE })
  await ask(agent)
  await agent.edit("early", "edited")
  await agent.followup("late", { at: START + 20 * MINUTE })
  await agent.schedule(hourly)
  await agent.close()

  const elsewhere = await reopen({ db: tempPath() })
  await elsewhere.import(await exported(runtime, "s"))
  expect(await elsewhere.session("s")).toMatchObject({ wakeAt: START + 10 * MINUTE })
  await runtime.fork("s", { as: "plain" })
  await runtime.fork("s", { as: "undone", beforeTurn: 1, moveTimers: true })
  expect((await runtime.prune({ olderThanMs: 0 })).toSorted()).toEqual(["plain", "s"])

  await runtime.agent({ id: "undone" })
  await clock.advance(HOUR)
  expect(heard()).toEqual(["go", "edited", "late", "tick"])
  expect((await runtime.replay("undone")).divergences).toEqual([])
})

test("moved timers include those that are mail, and a failure after the fork's commit doubles none", async () => {
  const db = tempPath()
  const { agent, clock, runtime, reopen, heard } = await timed([], { db })
  await agent.schedule(hourly)
  await agent.close()
  await (await reopen({ agents: {} })).send("s", "followup", "mailed", { at: START + MINUTE })

  const sqlite = new Database(db)
  sqlite.exec(`CREATE TRIGGER cut BEFORE INSERT ON events WHEN NEW.type IN ('schedule.removed', 'message.dropped')
    BEGIN SELECT RAISE(ABORT, 'cut off'); END`)
  await runtime.fork("s", { as: "undone", moveTimers: true })
  sqlite.exec("DROP TRIGGER cut").close()
  expect((await runtime.inspect("s")).schedules).toHaveLength(1)

  await reopen({ resume: true })
  await clock.advance(HOUR)
  expect(heard()).toEqual(["mailed", "tick"])
  expect(await logOf(runtime, "s", "turn.started")).toEqual([])
})

test("timers that fall due together all fire once, 256 at a time, and turns that hang make room after a minute", async () => {
  const held = gate()
  const { runtime, reopen, requests } = await stage(() => held.hold("done"), {
    agents: { bot: {} },
    clock: { now: () => 0 },
  })
  const ids = Array.from({ length: 300 }, (_, n) => `s${n}`)
  await Promise.all(ids.map((id) => runtime.send(id, "followup", id, { definition: "bot", at: 1 })))
  await runtime.close()

  let now = 1
  const waker = await reopen({ clock: { now: () => now }, resume: true })
  await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(256)
  expect((await waker.sessions()).filter(({ wakeAt }) => wakeAt === 1)).toHaveLength(44)
  now += MINUTE
  await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(300)
  held.release()
  await expect.poll(() => waker.sessions({ due: true }), { timeout: 30_000 }).toEqual([])
  expect(requests.map(({ last }) => last).toSorted()).toEqual(ids.toSorted())
}, 60_000)

test("bad times and schedules are refused with their cause, and nothing is stored", async () => {
  const { agent, runtime } = await timed()
  const child = await agent.spawn()
  const { seq } = await agent.status()
  const refusals = [
    ...[new Date("soon"), "tomorrow", null, Infinity, 1e18].map((at) => [
      () => agent.followup("x", { at }),
      /valid time/,
    ]),
    [() => agent.steer("x", { at: START + 1, turn: 1 }), /cannot have "turn"/],
    ...["* * *", "61 * * * *", ""].map((cron) => [() => agent.schedule({ ...hourly, cron }), /five fields/]),
    [() => agent.schedule({ ...hourly, cron: "0 0 30 2 *" }), /never occurs/],
    [() => agent.schedule({ ...hourly, timeZone: "Mars/Olympus" }), /not a time zone/],
    [() => agent.schedule({ ...hourly, timezone: "UTC" }), /not an option/],
    [() => agent.schedule({ ...hourly, content: " " }), /blank/],
    [() => agent.schedule({ ...hourly, key: "" }), /key/],
    [() => child.schedule(hourly), /is a child/],
    [() => runtime.send(child.id, "followup", "x", { at: START + 1 }), /is a child/],
  ]
  for (const [attempt, cause] of refusals) {
    await expect(attempt()).rejects.toMatchObject({ _tag: "InvalidInput", message: expect.stringMatching(cause) })
  }
  expect((await agent.status()).seq).toBe(seq)

  await Promise.all(Array.from({ length: 1000 }, (_, n) => agent.schedule({ ...hourly, key: `k${n}` })))
  await expect(agent.schedule(hourly)).rejects.toThrow(/1000 schedules/)
})

test("a cancel leaves a timer, and timers are not moved from a session that is open", async () => {
  const { agent, clock, heard, runtime } = await timed()
  await agent.followup("later", { at: START + HOUR })
  await agent.cancel()
  await expect(runtime.fork("s", { moveTimers: true })).rejects.toMatchObject({ _tag: "SessionBusy" })

  await clock.advance(HOUR)
  expect(heard()).toEqual(["later"])
})
