import * as Effect from "effect/Effect"
import { expect, test, vi } from "vitest"
import { subagents, textOf } from "wakeline"
import * as Fx from "wakeline/effect"
import { testClock } from "wakeline/testing"
import { callsOf } from "../src/session/calls.ts"
import { fold } from "../src/session/fold.ts"
import { initialState } from "../src/session/state.ts"
import { ask, calls, exported, gate, logOf, nextEvent, open, simpleTool, stage, tempPath } from "./support.ts"

const HOUR = 3_600_000

const durable = (run, traits = {}) => simpleTool("job", (_, call) => run(call), { durable: true, ...traits })
/** A scripted model that calls `job`, and then says its result. */
const echo = ({ last }) => (/^go$/m.test(last) ? calls("job") : last)
const resultOf = async (runtime) => (await runtime.result("s", "go")).text
const expectReplay = async (runtime) => expect((await runtime.replay("s")).divergences).toEqual([])

/** Starts the job in session "s", and gives the stage once nothing is running. */
const started = async (tool, options = {}) => {
  const staged = await stage(echo, { agents: { worker: { tools: [tool] } }, ...options })
  const agent = await staged.runtime.agent({ id: "s", definition: "worker" })
  await agent.followup("go", { id: "go" })
  await agent.idle()
  return { ...staged, agent }
}

test("a step gives JSON and a throw its words, alike on each run, and a close settles nothing", async () => {
  const seen = []
  const [ran, cleanUp] = [vi.fn(), vi.fn()]
  const job = durable(async ({ step, waitFor, signal }) => {
    signal.onabort = cleanUp
    seen.push(await step("date", () => ran() ?? { at: new Date(0) }))
    seen.push(await step("fails", () => ran() ?? Promise.reject(new Error("declined"))).catch(({ message }) => message))
    return waitFor("parcel", { signal: "shipped" }).finally(cleanUp)
  })
  const { runtime, reopen } = await started(job)
  await runtime.close()
  expect(cleanUp).not.toHaveBeenCalled()

  const second = await reopen()
  expect([(await second.inspect("s")).status.state, await second.sessions({ due: true })]).toEqual(["waiting", []])
  await second.signal("s", "shipped", "P-9")
  expect(await resultOf(second)).toBe("P-9")
  const once = [{ at: "1970-01-01T00:00:00.000Z" }, "declined"]
  expect([seen, ran.mock.calls.length]).toEqual([[...once, ...once], 2])
  await expectReplay(second)
})

test("a call is not idle while a step runs beside its wait, and a cancel names the finished steps", async () => {
  const [held, caught] = [gate(), gate()]
  const job = durable(({ step, waitFor }) =>
    Promise.all([waitFor("never"), step("charge", held.hold)]).catch(caught.hold),
  )
  const { runtime } = await stage(echo)
  const agent = await runtime.agent({ id: "s", tools: [job] })
  await agent.followup("go")
  await held.reached
  expect((await agent.status()).state).toBe("running")
  held.release()
  await agent.idle()
  expect((await agent.status()).state).toBe("waiting")

  await agent.cancel()
  await caught.reached
  expect(textOf((await logOf(runtime, "s", "tool.finished"))[0].content)).toMatch(/had finished: charge\.$/)
  await expectReplay(runtime)
})

test("a death counts against a call only while it runs, and a finished step resets the count", async () => {
  const { runtime } = await started(durable(({ waitFor }) => waitFor("x")))
  const log = await logOf(runtime, "s")
  const start = log.find(({ type }) => type === "tool.started")
  const death = [{ type: "turn.resumed" }, start]
  const crashes = (...events) => callsOf([...log, ...events].reduce(fold, initialState))[0].crashes

  expect([crashes(...death), crashes(...death, ...death)]).toEqual([0, 1])
  expect(crashes(...death, ...death, { type: "tool.stepped", call: start.call, name: "charge" })).toBe(0)
})

test("a race has the same winner on each run", async () => {
  const job = durable(async ({ waitFor }) => {
    const winner = await Promise.race([waitFor("a"), waitFor("b")])
    await waitFor("end")
    return winner
  })
  const { runtime, reopen, agent } = await started(job)
  for (const name of ["b", "a"]) await runtime.signal("s", name, name).then(() => agent.idle())
  await runtime.close()
  const second = await reopen()
  await second.signal("s", "end")
  expect(await resultOf(second)).toBe("b")
})

test("a test clock wakes an unloaded sleep, and waiting does not count towards the time-out", async () => {
  const clock = testClock(0)
  const job = durable(
    async ({ sleep, waitFor }) => {
      await sleep("nap", HOUR)
      return `${await waitFor("late", { timeoutMs: 999 * HOUR })} at ${clock.now() / HOUR}`
    },
    { timeoutMs: 5000 },
  )
  const { runtime, reopen } = await started(job, { clock })
  await runtime.close()
  const second = await reopen({ resume: true })
  await clock.advance(2000 * HOUR)
  expect(await resultOf(second)).toBe("undefined at 1000")
  await expectReplay(second)
})

test("a durable call times out on its running time alone", async () => {
  const job = durable(({ sleep }) => sleep("nap", 300).then(() => new Promise(() => {})), { timeoutMs: 150 })
  const { runtime } = await started(job)
  expect(await resultOf(runtime)).toMatch(/timed out/)
  expect(await logOf(runtime, "s", "wait.ended")).toHaveLength(1)
})

test.each([
  [HOUR - 1, "in time"],
  [HOUR + 1, "undefined"],
])("a signal sent after %i ms to a session that nobody resumes is %s", async (ms, text) => {
  const clock = testClock(0)
  const job = durable(async ({ waitFor }) => String(await waitFor("x", { timeoutMs: HOUR })))
  const { runtime, reopen } = await started(job, { clock })
  await runtime.close()
  await clock.advance(ms)
  await (await reopen({ agents: {} })).signal("s", "x", "in time")
  await clock.advance(HOUR)
  const last = await reopen()
  await last.agent({ id: "s" })
  expect(await resultOf(last)).toBe(text)
})

test("a child's call sleeps and takes its root's signals, oldest first, while the tree is unloaded", async () => {
  const clock = testClock(0)
  const job = durable(async ({ sleep, waitFor }) => {
    await sleep("nap", HOUR)
    return `${await waitFor("one", { signal: "n" })}${await waitFor("two", { signal: "n" })}`
  })
  const script = (request) =>
    request.last === "delegate" ? calls({ name: "task", input: { prompt: "go" } }) : echo(request)
  const { runtime, reopen } = await stage(script, { clock, agents: { boss: { tools: [job], use: [subagents()] } } })
  const agent = await runtime.agent({ id: "s", definition: "boss" })
  await agent.followup("delegate", { id: "go" })
  await agent.idle()
  await runtime.signal("s", "n", "first")
  await runtime.close()

  const second = await reopen({ resume: true })
  await clock.advance(HOUR)
  await second.close()
  const third = await reopen()
  await third.signal("s", "n", "second")
  expect(await resultOf(third)).toContain("firstsecond")
  await expectReplay(third)
})

test("an export keeps a signal that is still mail, a fork has none, and prune keeps its session", async () => {
  const job = durable(async ({ waitFor }) => String(await waitFor("x", { timeoutMs: 0 })))
  const { runtime, reopen, model } = await stage(echo)
  const agent = await runtime.agent({ id: "s" })
  const other = await reopen()
  await other.signal("s", "x", "kept", { id: "hook" })
  const copy = await open({ db: tempPath(), model })
  await copy.import(await exported(other, "s"))
  expect(await copy.signal("s", "x", "again", { id: "hook" })).toEqual({ id: "hook", outcome: "duplicate" })
  expect((await ask(await copy.agent({ id: "s", tools: [job] }))).text).toBe("kept")

  await agent.idle()
  await agent.close()
  await runtime.fork("s", { as: "fork" })
  expect(await runtime.prune({ olderThanMs: 0 })).toEqual(["fork"])
})

test("a bad signal is refused with its cause, and so is one too many", async () => {
  const { runtime } = await stage()
  await runtime.agent({ id: "s" })
  await expect(runtime.signal("s", "x", { n: Number.NaN })).rejects.toThrow(/JSON/)
  await expect(runtime.signal("s", "", 1)).rejects.toThrow(/signal's name/)
  await expect(runtime.signal("nobody", "x", 1)).rejects.toMatchObject({ _tag: "UnknownSession" })
  expect(await logOf(runtime, "s", "signal.received")).toEqual([])

  const sent = []
  for (let round = 0; round < 67; round++) {
    sent.push(...(await Promise.allSettled(Array.from({ length: 15 }, () => runtime.signal("s", "x")))))
  }
  expect(sent.filter(({ reason }) => /limit is 1000/.test(reason?.message))).toHaveLength(5)
  expect(await logOf(runtime, "s", "signal.received")).toHaveLength(1000)
})

test.each([
  [/used twice/, durable(({ step }) => step("a", () => 1).then(() => step("a", () => 2)))],
  [/Cannot store the value of the step "a"/, durable(({ step }) => step("a", () => 1n))],
  [/limit is 1048576/, durable(({ step }) => step("a", () => "x".repeat(2 ** 20)))],
  [/sleep's milliseconds/, durable(({ sleep }) => sleep("a", "1h"))],
  [/"timeout" is not an option/, durable(({ waitFor }) => waitFor("a", { timeout: 1 }))],
  [/durable: true/, durable(({ sleep }) => sleep("a", 1), { durable: false })],
])("a misuse gives the error %s", async (error, job) => {
  expect(await resultOf((await started(job)).runtime)).toMatch(error)
})

test("the Effect API has steps and waits, and the loser of a race takes no signal", async () => {
  const run = (_, { step, sleep, waitFor }) =>
    Effect.race(waitFor("loser", { signal: "x" }), sleep("nap", 1)).pipe(
      Effect.zipRight(waitFor("x")),
      Effect.flatMap((value) => step("shout", () => Effect.succeed(`${value}!`))),
    )
  const { runtime } = await stage(echo)
  const agent = await runtime.agent({
    id: "s",
    tools: [Fx.tool({ name: "job", description: "", input: {}, durable: true, run })],
  })
  const woke = nextEvent(agent, "wait.ended")
  await agent.followup("go", { id: "go" })
  await woke.then(() => agent.idle())
  await runtime.signal("s", "x", "hi")
  expect(await resultOf(runtime)).toBe("hi!")
})

/** Session "s" has delegated to a child whose call sleeps for an hour, and is closed. */
const withSleepingChild = async (task, traits) => {
  const clock = testClock(0)
  const job = durable(({ sleep }) => sleep("nap", HOUR).then(() => "rested"), traits)
  const script = (request) =>
    request.last === "delegate" ? calls({ name: "task", input: { prompt: "go", ...task } }) : echo(request)
  const staged = await stage(script, { clock, agents: { boss: { tools: [job], use: [subagents()] } } })
  const agent = await staged.runtime.agent({ id: "s", definition: "boss" })
  await agent.followup("delegate")
  await agent.idle()
  await agent.close()
  return { ...staged, clock }
}

const BACKGROUND = { background: true }

test.each([
  [{}, BACKGROUND],
  [BACKGROUND, {}],
  [BACKGROUND, BACKGROUND],
])("a task with %o whose call with %o sleeps through an unload reports once, on time", async (task, traits) => {
  const { runtime, reopen, clock } = await withSleepingChild(task, traits)
  expect([await runtime.sessions({ due: true }), (await runtime.session("s")).wakeAt]).toEqual([[], HOUR])
  await runtime.close()

  const second = await reopen({ resume: true })
  await clock.advance(2 * HOUR)
  const ended = (await logOf(second, "s", "turn.ended")).filter(({ text }) => text.includes("rested"))
  expect(ended.map(({ time }) => time)).toEqual([HOUR])
  await expectReplay(second)
})

test("a cancel of a closed session whose background task sleeps wakes nobody at the next open", async () => {
  const { runtime, requests } = await withSleepingChild(BACKGROUND, {})
  const before = requests.length
  await runtime.cancel("s")
  expect((await runtime.session("s")).wakeAt).toBeUndefined()

  const agent = await runtime.agent({ id: "s" })
  await agent.idle()
  expect([requests.length, (await agent.pending()).map(({ kind }) => kind)]).toEqual([before, ["inject"]])
  await expectReplay(runtime)
})

const callOf = async (runtime) => (await runtime.messages("s"))[1].parts.find(({ type }) => type === "call")

test("a background call stays open in the conversation through its approval and its wait", async () => {
  const job = durable(({ waitFor }) => waitFor("paid"), { background: true, approval: true })
  const { runtime, reopen, requests } = await started(job)
  await runtime.close()
  const second = await reopen()
  const [pending] = await second.asks()
  expect(await callOf(second)).toMatchObject({ state: "open", background: true, asks: [{ id: pending.id }] })
  expect(await second.prune({ olderThanMs: 0 })).toEqual([])

  await second.fork("s", { as: "fork" })
  const fork = await second.agent({ id: "fork" })
  await fork.idle()
  const told = [{ kind: "inject", content: [{ text: expect.stringMatching(/call \S+ of job will not report here/) }] }]
  expect([await fork.asks(), await fork.pending()]).toMatchObject([[], told])

  expect(await second.answer("s", pending.id, true)).toBe(true)
  await second.using("s", (agent) => agent.idle())
  await second.close()
  const third = await reopen()
  await third.signal("s", "paid", "PAID")
  await third.using("s", (agent) => agent.idle())
  expect(requests.map(({ last }) => last.includes("PAID"))).toEqual([false, false, true])
  expect(await callOf(third)).toMatchObject({ state: "finished", result: { content: [{ text: "PAID" }] } })
  await expectReplay(third)
})

test.each([
  ["open", { approval: true }],
  ["open", {}],
  ["closed", { approval: true }],
  ["closed", {}],
])("a cancel of a session that is %s ends a background call with %o, and wakes nobody", async (how, traits) => {
  const { runtime, reopen, requests, agent } = await started(
    durable(({ waitFor }) => waitFor("x"), { background: true, ...traits }),
  )
  if (how === "closed") await agent.close()
  await runtime.cancel("s")
  expect([await runtime.asks(), (await callOf(runtime)).result.isError]).toEqual([[], true])
  await runtime.using("s", (agent) => agent.idle())
  await runtime.close()

  const again = await (await reopen()).agent({ id: "s" })
  await again.idle()
  expect([requests.length, (await again.pending()).map(({ kind }) => kind)]).toEqual([2, ["inject"]])
  await expectReplay(await reopen())
})

test("a background call that a close cut off is not run again, unless it is idempotent", async () => {
  const held = gate()
  const run = vi.fn(held.hold)
  const { runtime, reopen, requests } = await stage(echo, {
    agents: { worker: { tools: [simpleTool("job", run, { background: true })] } },
  })
  await (await runtime.send("s", "followup", "go", { definition: "worker" })).result()
  await held.reached
  await runtime.close()
  await (await reopen()).using("s", (agent) => agent.idle())
  expect([run.mock.calls.length, requests.at(-1).last]).toEqual([1, expect.stringMatching(/outcome is unknown/)])
})

test.each([true, false])("an approval is denied at its time-out, with background: %s", async (background) => {
  const [clock, run] = [testClock(0), vi.fn()]
  const job = simpleTool("job", run, { approval: true, approvalTimeoutMs: HOUR, background })
  const { runtime, reopen, requests } = await started(job, { clock })
  const [{ id, expiresAt }] = await runtime.asks()
  await runtime.close()
  await clock.advance(expiresAt)

  const second = await reopen()
  expect(await second.answer("s", id, true)).toBe(false)
  await second.using("s", (agent) => agent.idle())
  expect([run.mock.calls, requests.at(-1).last]).toEqual([[], expect.stringMatching(/Nobody answered in time/)])
  await expectReplay(second)
})

test.each([
  ["sleep", {}, "rested"],
  ["sleep in the background", { background: true }, "rested"],
  ["approval", { approval: true, approvalTimeoutMs: HOUR }, "Nobody answered in time"],
])(
  "the alarm of a closed child's %s is logged on time, and the child goes on once it is open",
  async (_, traits, text) => {
    const clock = testClock(0)
    const job = durable(({ sleep }) => sleep("nap", HOUR).then(() => "rested"), traits)
    const { runtime, reopen, requests } = await stage(echo, {
      clock,
      agents: { boss: { tools: [job], interactive: "tree" } },
    })
    const child = await (await runtime.agent({ id: "s", definition: "boss" })).spawn({ id: "kid" })
    await child.followup("go")
    await child.idle()
    await child.close()
    await runtime.close()

    const second = await reopen({ resume: true })
    expect([(await second.session("s")).wakeAt, await second.prune({ olderThanMs: 0 })]).toEqual([HOUR, []])
    await clock.advance(2 * HOUR)
    const fired = (await logOf(second, child.id)).filter(({ type }) => type === "wait.due" || type === "ask.answered")
    expect([fired.map(({ time }) => time), (await second.session("s")).wakeAt]).toEqual([[HOUR], undefined])

    await (await (await second.agent({ id: "s" })).spawn({ id: "kid" })).idle()
    expect(requests.filter(({ last }) => last.includes(text))).toHaveLength(1)
    await expectReplay(second)
  },
)

test("an import keeps a call's wait", async () => {
  const job = durable(({ waitFor }) => waitFor("x"))
  const { runtime, reopen } = await started(job)
  const elsewhere = await reopen({ db: tempPath() })
  await elsewhere.import(await exported(runtime, "s"))

  await elsewhere.signal("s", "x", "moved")
  expect(await resultOf(elsewhere)).toBe("moved")
})
