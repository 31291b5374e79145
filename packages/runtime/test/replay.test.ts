import { statSync } from "node:fs"
import { expect, test, vi } from "vitest"
import { replay, scriptedModel } from "wakeline/testing"
import { ask, calls, exported, gate, logOf, open, simpleTool, stage, tempPath } from "./support.ts"

const agentWith = (price, system = "Shop") => ({ system, tools: [simpleTool("price", () => `apple\n${price}`)] })

const recorded = async () => {
  const { runtime, db } = await stage([calls("price"), "first", calls("price"), "second"])
  const agent = await runtime.agent({ id: "s", ...agentWith(1) })
  await ask(agent, "one 数据库 ÉTÉ")
  await ask(agent, "two")
  await agent.close()
  return { runtime, db, recording: await exported(runtime, "s") }
}

test("a recording passes with none of the host's code, and with today's if nothing has changed", async () => {
  const { recording } = await recorded()
  expect(await replay(recording)).toMatchObject({ sessions: 1, requests: 4, divergences: [] })
  expect((await replay(recording, { agent: agentWith(1), live: ["price"] })).divergences).toEqual([])
  await expect(replay(recording, { live: ["price"] })).rejects.toThrow(/cannot run live/)
})

test("replay names an option that it cannot use", async () => {
  const { recording } = await recorded()
  await expect(replay(recording, { live: "price" })).rejects.toThrow(/options of replay.*live/)
  await expect(replay(recording, { onDivergence: "contniue" })).rejects.toThrow(/onDivergence/)
})

test("a changed tool or prompt fails with its event and a diff", async () => {
  const { recording } = await recorded()
  await expect(replay(recording, { agent: agentWith(2), live: ["price"] })).rejects.toThrow(
    /\(tool.finished\): price gives another result\n[\s\S]*\n apple\n-1\n\+2/,
  )
  const { divergences } = await replay(recording, {
    agent: agentWith(2, "Store"),
    live: ["price"],
    onDivergence: "continue",
  })
  expect(divergences.map(({ event }) => event.type)).toEqual(["header.set", "tool.finished", "tool.finished"])
  expect(divergences[0].diff).toMatch(/-Shop\n\+Store/)
})

test("after a divergence a replay can go on live, with the later messages", async () => {
  const { recording } = await recorded()
  const model = scriptedModel(({ latest }) => `saw ${latest.at(-1).content[0].text}`)
  const { divergences, continued } = await replay(recording, {
    agent: { ...agentWith(2), model },
    live: ["price"],
    onDivergence: "live",
  })
  expect(divergences).toHaveLength(1)
  expect(continued.filter(({ type }) => type === "turn.ended").map(({ text }) => text)).toEqual([
    "saw apple\n2",
    "saw two",
  ])
})

test("a fork closes open calls, asks and messages, repeats nothing, and outlives its source", async () => {
  const slow = gate()
  const run = vi.fn(() => slow.hold())
  const tools = [
    simpleTool("slow", run, { concurrent: true, idempotent: true }),
    simpleTool("asks", run, { concurrent: true, approval: true }),
  ]
  const { runtime, requests } = await stage([calls("slow", "asks")])
  const source = await runtime.agent({ id: "s", tools })
  await source.followup("go")
  await slow.reached
  await source.followup("PENDING")
  await runtime.fork("s", { as: "f" })
  await expect(runtime.delete("s")).rejects.toMatchObject({ _tag: "SessionBusy" })
  await source.close()
  await runtime.delete("s")

  const fork = await runtime.agent({ id: "f", tools })
  expect([await fork.pending(), await fork.asks(), (await ask(fork, "other")).turn]).toEqual([[], [], 2])
  expect(requests.at(-1).text).not.toContain("PENDING")
  expect(run).toHaveBeenCalledOnce()
})

test("a fork at any event replays and goes on, and one before a turn lacks that turn", async () => {
  const { runtime } = await recorded()
  for (const { seq } of await logOf(runtime, "s")) {
    const { id } = await runtime.fork("s", { at: seq })
    expect((await ask(await runtime.agent({ id }))).reason).toBe("completed")
    expect((await runtime.replay(id)).divergences).toEqual([])
  }
  const { id } = await runtime.fork("s", { beforeTurn: 2 })
  expect((await (await runtime.agent({ id })).transcript()).at(-1).content).toEqual([{ type: "text", text: "first" }])
  await expect(runtime.fork("s", { at: 999 })).rejects.toThrow(/Fork at 1 to/)
  await expect(runtime.fork("s", { as: "s" })).rejects.toThrow(/exists already/)
})

test("an export carries children, spills and mail to another database", async () => {
  const { runtime, model } = await stage([calls("long")])
  const root = await runtime.agent({ id: "s", maxOutputChars: 10, tools: [simpleTool("long", () => "x".repeat(99))] })
  const child = await root.spawn()
  await ask(child)
  await root.close()
  await runtime.send("s", "inject", "MAIL")
  const recording = await exported(runtime, "s")

  const other = await open({ db: tempPath(), model })
  expect(await other.import(Buffer.from(`\ufeff${recording.replaceAll("\n", "\r\n")}\r\n`, "utf16le"))).toBe("s")
  expect(await exported(other, "s")).toBe(recording)
  const [{ call }] = await logOf(other, child.id, "tool.finished")
  const agent = await other.agent({ id: "s" })
  expect([(await agent.pending()).length, await (await agent.spawn({ id: child.id })).output(call)]).toEqual([
    1,
    "x".repeat(99),
  ])
})

test("imported mail for a closed child does not make its tree due, since only the parent can open it", async () => {
  const { runtime } = await stage()
  const root = await runtime.agent({ id: "s" })
  await root.spawn({ id: "child" })
  await root.close()
  await runtime.send("child", "followup", "later")

  const other = await open({ db: tempPath() })
  await other.import(await exported(runtime, "s"))
  expect((await other.inspect("child")).pending).toHaveLength(1)
  expect([await runtime.sessions({ due: true }), await other.sessions({ due: true })]).toEqual([[], []])
})

test.each([
  [/line 5,.*it was cut/, (lines) => lines.slice(0, 5)],
  [/line 5,.*not a whole JSON/, (lines) => [...lines.slice(0, 4), lines[4].slice(0, 30)]],
  [/line 3,.*altered/, (lines) => lines.map((line) => line.replace("one", "won"))],
  [/line 4,.*missing/, (lines) => lines.toSpliced(3, 1)],
  [/line 1,.*format 99.*Upgrade/, (lines) => lines.with(0, '{"wakeline":99}')],
  [/line 1,.*does not begin/, (lines) => lines.slice(1)],
  [/more after its end/, (lines) => [...lines, ...lines]],
  [/empty/, () => []],
])("a bad export is refused with %s, and changes nothing", async (reason, spoil) => {
  const { recording } = await recorded()
  const other = await open({ db: tempPath() })
  await expect(other.import(spoil(recording.split("\n")).join("\n"))).rejects.toThrow(reason)
  expect(await other.sessions()).toEqual([])
})

test("search finds literal text in any script and case, and not the log's own words", async () => {
  const { runtime } = await recorded()
  const found = async (search) => (await runtime.sessions({ search })).length
  expect(await Promise.all(["据", "e\u0301té", "APPLE\n1", "second"].map(found))).toEqual([1, 1, 1, 1])
  expect(await Promise.all(["content", "a%e", "one OR two"].map(found))).toEqual([0, 0, 0])
})

test("a match is the text as written, with whole characters around it, however far into a session it lies", async () => {
  const { runtime } = await stage()
  const agent = await runtime.agent({ id: "s" })
  await Promise.all(Array.from({ length: 40 }, () => agent.inject("nothing")))
  await agent.inject(`${"ﬁ".repeat(16_282)}${"😀".repeat(50)} Cafe\u0301 Oﬃce ${"😀".repeat(70)}`)
  await Promise.all(Array.from({ length: 210 }, (_, n) => runtime.agent({ id: `later-${n}` })))
  const { seq } = await agent.status()

  const around = { before: `${"ﬁ".repeat(9)}${"😀".repeat(50)} `, after: `ce ${"😀".repeat(57)}` }
  expect(await runtime.sessions({ search: "CAFÉ of", limit: 1 })).toMatchObject([
    { id: "s", match: { seq, text: "Cafe\u0301 Oﬃ", ...around } },
  ])
  expect(await runtime.sessions({ search: "café", after: await runtime.session("s") })).toEqual([])
})

test("pruning gives the space back, and spares what is recent, open, due or waiting for an ask", async () => {
  const { runtime, db } = await stage()
  for (const id of ["old", "due"]) {
    const agent = await runtime.agent({ id })
    await ask(agent, id === "old" ? "x".repeat(5e6) : "hi")
    await agent.close()
  }
  await runtime.send("due", "followup", "waiting")
  await runtime.agent({ id: "open" })
  const asking = await runtime.agent({
    id: "asking",
    model: scriptedModel(() => calls("pay")),
    tools: [simpleTool("pay", undefined, { approval: true })],
  })
  await asking.followup("go")
  await asking.idle()
  await asking.close()
  expect(await runtime.prune({ olderThanMs: 60_000 })).toEqual([])
  expect(await runtime.prune({ olderThanMs: 0 })).toEqual(["old"])
  expect(statSync(db).size + statSync(`${db}-wal`).size).toBeLessThan(500_000)
})
