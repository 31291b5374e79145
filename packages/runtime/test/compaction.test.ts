import { expect, onTestFinished, test } from "vitest"
import { anthropic } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { startProvider } from "../../../test/support/provider/index.ts"
import { ask, calls, gate, logOf, open, simpleTool, stage, tempPath } from "./support.ts"

const isSummary = ({ raw }) => raw.includes("<summarize>")
const bulky = (size) => simpleTool("bulky", ({ n }) => `${n} `.padEnd(size, "x"))

const overProvider = async ({ steps, summary = () => "RECAP", size = 6000, ...options }) => {
  let n = 0
  const script = (request) =>
    isSummary(request)
      ? summary()
      : ++n > steps
        ? "finished"
        : { thinking: "hm", ...calls({ name: "bulky", input: { n } }) }
  const provider = await startProvider(script, { contextWindow: 12_000, ...options })
  onTestFinished(async () => {
    await provider.close()
    expect(provider.refusals).toEqual([])
  })
  const runtime = await open({ db: tempPath(), model: anthropic({ apiKey: "key", baseURL: provider.url }) })
  return { provider, runtime, agent: await runtime.agent({ id: "s", tools: [bulky(size)], maxOutputChars: 1e6 }) }
}

test("a turn far longer than the window keeps its task and context, and never overflows", async () => {
  const { provider, runtime, agent } = await overProvider({ steps: 30 })
  agent.ctx.context({ name: "rules", render: () => "RULES" })
  agent.ctx.context({ name: "notes", render: () => "NOTES", afterCompaction: true })
  expect((await ask(agent, "THE-TASK")).text).toBe("finished")

  expect(provider.overflows).toEqual([])
  expect(provider.requests[0].raw).not.toContain("NOTES")
  for (const part of ["THE-TASK", "RULES", "NOTES", "RECAP"])
    expect(provider.requests.at(-1).raw.split(part)).toHaveLength(2)
  for (const { n, raw } of provider.requests) expect(await runtime.request("s", n)).toBe(raw)
  expect((await runtime.replay("s")).requests).toBe(provider.requests.length)
})

test("a window that an overflow error names is remembered", async () => {
  const { provider, agent } = await overProvider({ steps: 30, modelInfo: false })
  expect((await ask(agent)).text).toBe("finished")
  expect([provider.overflows.length, (await agent.status()).context.window]).toEqual([1, 12_000])
})

test("one result larger than the window is summarized by a request that fits", async () => {
  const { provider, agent } = await overProvider({ steps: 2, size: 200_000 })
  expect([(await ask(agent)).text, provider.overflows]).toEqual(["finished", []])
})

test.each([
  ["empty", " "],
  ["too long", "y".repeat(40_000)],
])("a summary that is %s never replaces the history, and the session goes on", async (fault, bad) => {
  let summary = bad
  const { runtime, agent } = await overProvider({ steps: 8, summary: () => summary })
  expect(await ask(agent)).toMatchObject({ reason: "failed", error: expect.stringContaining(fault) })
  expect(await logOf(runtime, "s", "compaction.started")).toHaveLength(3)
  expect(await logOf(runtime, "s", "compaction.finished")).toEqual([])
  summary = "RECAP"
  expect((await ask(agent)).text).toBe("finished")
})

test("a message larger than the window fails its own turn and no other", async () => {
  const { agent } = await overProvider({ steps: 0 })
  expect(await ask(agent, "x".repeat(100_000))).toMatchObject({
    reason: "failed",
    error: expect.stringMatching(/cannot make room/),
  })
  expect((await ask(agent)).text).toBe("finished")
})

test("a host can compact an idle agent, and a message that comes meanwhile is not stranded", async () => {
  const summary = gate()
  const { runtime, reopen, requests } = await stage(["x".repeat(5000), () => summary.hold("RECAP")])
  const agent = await runtime.agent({ id: "s" })
  expect(await agent.compact()).toBe(false)
  await ask(agent, "OLD")
  const compacted = agent.compact()
  await summary.reached
  const sent = await agent.steer("NEW")
  summary.release()
  expect([await compacted, (await sent.result()).reason]).toEqual([true, "completed"])
  expect(requests[2].text).toMatch(/^<summary[\s\S]*RECAP\n<\/summary>\nNEW$/)

  const transcript = await agent.transcript()
  await runtime.close()
  expect(await (await (await reopen()).agent({ id: "s" })).transcript()).toEqual(transcript)
})

test("a session that was closed while its compaction was being cancelled can be used again", async () => {
  const summary = gate()
  const { runtime, reopen } = await stage(["x".repeat(5000), () => summary.hold("RECAP")])
  const agent = await runtime.agent({ id: "s" })
  await ask(agent)
  const compacted = agent.compact()
  await summary.reached
  await Promise.all([agent.cancel(), runtime.close(), compacted])

  const again = await reopen()
  expect((await ask(await again.agent({ id: "s" }))).reason).toBe("completed")
  expect((await again.replay("s")).divergences).toEqual([])
})

test("a fallback model also takes over a compaction that opens a turn", async () => {
  let refused = 0
  const fallback = scriptedModel(({ purpose }) => (purpose === "summary" ? "RECAP" : "rescued"), { id: "spare" })
  const down = () => (++refused < 5 ? Promise.reject(new Error("down")) : "never fell back")
  const { runtime } = await stage(["x".repeat(27_000), down, down, down, down, down], { contextWindow: 10_000 })
  const agent = await runtime.agent({ id: "s", fallback })
  await ask(agent)
  expect([(await ask(agent)).text, refused]).toEqual(["rescued", 1])
})

test("a compaction that the host asked for and that gains nothing leaves the running turn alone", async () => {
  const work = gate()
  const { runtime } = await stage(({ purpose, step }) =>
    purpose === "summary" ? "wordy ".repeat(500) : step === 0 ? calls("work") : "finished",
  )
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("work", () => work.hold("ok"))] })
  const sent = await agent.followup("go")
  await work.reached
  const compacted = agent.compact()
  work.release()
  expect([await compacted, (await sent.result()).reason]).toEqual([false, "completed"])
})
