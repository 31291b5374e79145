// What a runtime can do with a session that another one holds. `makeDb` gives a `db` option for a new database.
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { ModelError } from "../src/model/model.ts"
import { scriptedModel } from "../src/model/scripted.ts"
import { calls, collect, gate, logOf, open, simpleTool } from "./support.ts"

const SOON = { timeout: 10_000 }

/** A scripted model whose attempts stream `EARLY ` and wait. The first `failures` then fail, and the next goes on. */
const halting = (held, failures = 0) => {
  const model = scriptedModel(() => "LATER")
  let attempts = 0
  const generate = (request, onDelta) =>
    Effect.gen(function* () {
      onDelta("text.delta", "EARLY ")
      yield* Effect.promise(() => held.hold())
      if (attempts++ < failures)
        return yield* new ModelError({ kind: "transient", message: "Cut off.", retryAfterMs: 1 })
      return yield* model.generate(request, onDelta)
    })
  return { ...model, generate }
}

const reading = (runtime, id, options = {}) => {
  const seen = []
  const done = (async () => {
    for await (const event of runtime.events(id, { deltas: true, ...options })) {
      seen.push(event)
      if (event.type === "turn.ended") return
    }
  })()
  const text = (type = "text.delta") => seen.flatMap((event) => (event.type === type ? event.text : [])).join("")
  return { seen, done, text }
}

export const anyProcess = (name, makeDb) => {
  test(`on ${name}, a durable call sleeps unloaded and takes one signal from another runtime`, async () => {
    const db = await makeDb()
    const run = (_, { sleep, waitFor }) => sleep("nap", 500).then(() => waitFor("shipped"))
    const model = scriptedModel(({ latest: [last] }) => (last.role === "tool" ? last.content[0].text : calls("ship")))
    const agents = { shop: { tools: [simpleTool("ship", run, { durable: true })] } }
    const owner = await open({ db: db(), model, agents, resume: true, unloadMs: 20 })
    const other = await open({ db: db(), model, agents })
    const sent = await owner.send("s", "followup", "go", { definition: "shop" })
    await expect.poll(() => logOf(other, "s", "wait.started"), SOON).toHaveLength(2)

    const signal = () => other.signal("s", "shipped", "P-9", { id: "hook" })
    expect([(await signal()).outcome, (await signal()).outcome]).toEqual(["accepted", "duplicate"])
    expect((await other.result("s", sent.id)).text).toBe("P-9")
  })

  test(`on ${name}, racing updates of shared memory all count`, async () => {
    const db = await makeDb()
    const counters = [await open({ db: db() }), await open({ db: db() })].map((runtime) => runtime.shared("team"))
    const counts = await Promise.all(
      Array.from({ length: 20 }, (_, n) => counters[n % 2].update("count", async (count = 0) => count + 1)),
    )
    expect(counts.sort((a, b) => a - b)).toEqual(Array.from({ length: 20 }, (_, n) => n + 1))
    expect(await counters[0].entries()).toEqual([["count", 20]])
  })

  test(`on ${name}, a schedule is set and removed from another runtime`, async () => {
    const db = await makeDb()
    const [owner, other] = [await open({ db: db(), model: scriptedModel(() => "ok") }), await open({ db: db() })]
    const agent = await owner.agent({ id: "s" })
    const set = await other.schedule("s", { key: "k", cron: "0 0 1 1 *", content: "go" })
    expect([await agent.schedules(), (await other.inspect("s")).schedules]).toEqual([[set], [set]])
    expect([await other.unschedule("s", "k"), await other.unschedule("s", "k")]).toEqual([true, false])
  })

  test(`on ${name}, a fork takes its source's timers and schedules`, async () => {
    const runtime = await open({ db: (await makeDb())(), model: scriptedModel(() => "ok") })
    const agent = await runtime.agent({ id: "s" })
    await agent.schedule({ key: "k", cron: "0 0 1 1 *", content: "go" })
    await agent.followup("later", { at: Date.now() + 3_600_000 })
    await agent.close()
    await runtime.fork("s", { as: "fork", moveTimers: true })
    expect(await runtime.inspect("s")).toMatchObject({ pending: [], schedules: [] })
    expect(await runtime.inspect("fork")).toMatchObject({ pending: [{ kind: "followup" }], schedules: [{ key: "k" }] })
  })

  const pair = async (model, options = {}) => {
    const db = await makeDb()
    const owner = await open({ db: db(), model })
    const agent = await owner.agent({ id: "s", user: "ann", ...options })
    await agent.followup("go")
    return { owner, agent, other: await open({ db: db() }) }
  }

  test(`on ${name}, readers who join in mid-reply get the text so far, and none after the reply`, async () => {
    const held = gate()
    const { owner, other } = await pair(halting(held))
    await held.reached
    const { seq } = await other.session("s")
    // While a reader stays, so does this runtime's copy of the text.
    void collect(other.events("s", { deltas: true }))
    const readers = [reading(owner, "s"), reading(other, "s"), reading(other, "s", { after: seq })]
    await expect.poll(() => readers.map(({ text }) => text()), SOON).toEqual(Array(3).fill("EARLY "))
    held.release()
    await Promise.all(readers.map(({ done }) => done))

    expect(readers[0].text()).toBe("EARLY LATER")
    for (const { seen } of readers)
      expect(seen.slice(-2).map(({ type }) => type)).toEqual(["model.replied", "turn.ended"])
    expect(readers[1].seen.filter(({ seq }) => seq)).toEqual(await logOf(other, "s"))

    const late = reading(other, "s")
    await late.done
    expect(late.text()).toBe("")
  })

  test(`on ${name}, the text of an attempt that failed comes before its retry, and is not repeated`, async () => {
    const held = gate()
    const { owner } = await pair(halting(held, 1))
    const { seen, done, text } = reading(owner, "s")
    await expect.poll(text, SOON).toBe("EARLY ")
    held.release()
    await done
    const story = seen.map(({ type, text }) => (type === "text.delta" ? text : type === "model.retried" ? "|" : ""))
    expect(story.join("")).toBe("EARLY |EARLY LATER")
  })

  test(`on ${name}, another runtime finds an ask, answers it, sees the progress and cancels`, async () => {
    const held = gate()
    const run = (_, { progress }) => held.hold(progress("half way") ?? "ok")
    const tools = [simpleTool("slow", run, { approval: true })]
    const { agent, other } = await pair(
      scriptedModel(() => calls("slow")),
      { tools },
    )
    await agent.idle()
    const [ask] = await other.asks({ user: "ann" })
    expect([await other.asks({ user: "bob" }), await other.answer("s", ask.id, true)]).toEqual([[], true])

    const { seen, done, text } = reading(other, "s")
    await expect.poll(() => text("tool.progress"), SOON).toBe("half way")
    await other.cancel("s")
    await done
    expect(seen.at(-1).reason).toBe("cancelled")
  })

  test.each(["held", "closed"])(
    `on ${name}, another runtime edits and wakes a parked inbox that is %s`,
    async (how) => {
      const held = gate()
      const { agent, other } = await pair(scriptedModel(({ step }) => (step === 0 ? held.hold("ok") : "ok")))
      await held.reached
      await agent.followup("old", { id: "m" })
      await agent.cancel()
      held.release()
      if (how === "closed") await agent.close()

      expect([await other.edit("s", "m", "new"), await other.edit("s", "none", "new")]).toEqual([true, false])
      await expect(other.edit("s", "m", "")).rejects.toMatchObject({ _tag: "InvalidInput" })
      expect(await other.inspect("s")).toMatchObject({
        status: { state: "parked" },
        pending: [{ content: [{ text: "new" }] }],
      })
      await other.wake("s")
      if (how === "held") expect((await other.result("s", "m")).reason).toBe("completed")
      else expect([(await other.session("s")).due, (await other.overview("s")).status.state]).toEqual([true, "paused"])
    },
  )

  test(`on ${name}, mail is edited and withdrawn, also that of a closed child`, async () => {
    const { agent, other } = await pair(scriptedModel(() => "ok"))
    await (await agent.spawn({ id: "child" })).close()
    const amend = async (session, prefix) => {
      const [a, b, c] = ["a", "b", "c"].map((id) => prefix + id)
      for (const id of [a, b, c]) await other.send(session, "inject", id, { id })
      expect((await other.overview(session)).mail.map(({ id }) => id)).toEqual([a, b, c])
      expect([await other.edit(session, a, "new"), await other.withdraw(session, b)]).toEqual([true, true])
      expect((await other.inspect(session)).pending.map(({ content }) => content[0].text)).toEqual(["new", c])
      for (const id of [a, c]) await other.withdraw(session, id)
    }
    await amend("child", "under an owner ")
    await agent.idle()
    await agent.close()
    await amend("child", "with none ")
    await amend("s", "")
  })

  test(`on ${name}, a stream fails when its session is deleted, even if a new one has its id`, async () => {
    const { owner, agent, other } = await pair(scriptedModel(() => "ok"))
    await agent.idle()
    const { seq } = await other.session("s")
    const readers = [owner, other, other].map((runtime) =>
      runtime.events("s", { after: seq - 1 })[Symbol.asyncIterator](),
    )
    for (const reader of readers) await reader.next()
    const [slow, ...waiting] = readers
      .map((reader) => () => collect({ [Symbol.asyncIterator]: () => reader }).catch(({ _tag }) => _tag))
      .reverse()
    const failures = waiting.map((read) => read())
    await agent.close()
    await other.overview("s")
    await owner.fork("s", { as: "copy" })
    await owner.delete("s")
    expect(await Promise.all(failures)).toEqual(["UnknownSession", "UnknownSession"])

    await owner.fork("copy", { as: "s", at: 1 })
    expect(await slow()).toBe("UnknownSession")
    expect((await other.overview("s")).status.turn).toBe(0)
  })

  test(`on ${name}, a user's sessions come in pages with no gap or repeat`, async () => {
    const { owner, agent, other } = await pair(scriptedModel(() => "done"))
    await agent.idle()
    await Promise.all(["a", "b", "c", "d"].map((id) => owner.agent({ id, user: id === "d" ? "bob" : "ann" })))
    const first = await other.sessions({ user: "ann", limit: 2 })
    const rest = await other.sessions({ user: "ann", limit: 9, after: first.at(-1) })
    expect([first.length, rest.length]).toEqual([2, 2])
    expect([...first, ...rest]).toEqual(await other.sessions({ user: "ann" }))
  })
}
