import { describe, expect, it, onTestFinished } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel, testClock } from "wakeline/testing"
import { scheduleTool } from "wakeline/tools"

const HOUR = 3_600_000

const planner = async (options?) => {
  const clock = testClock(Date.UTC(2031, 0, 1))
  const woken = []
  // Scripted: it makes the call that a message spells out, and repeats its result.
  const model = scriptedModel(({ latest }) => {
    const text = latest.map(({ content }) => textOf(content)).join("\n")
    if (latest.some(({ role }) => role === "tool")) return text
    if (text.startsWith("{")) return { calls: [{ name: "schedule", input: JSON.parse(text) }] }
    woken.push([/[A-Z]{4,}/.exec(text)[0], new Date(clock.now()).getUTCHours()])
    return "ok"
  })
  const runtime = await createRuntime({ db: ":memory:", model, clock })
  onTestFinished(() => runtime.close())
  const agent = await runtime.agent({ use: [scheduleTool(options)] })
  const schedule = async (input) => (await (await agent.followup(JSON.stringify(input))).result()).text
  const set = (key, text, when) => schedule({ action: "set", key, text, ...when })
  return { runtime, agent, clock, woken, schedule, set }
}

describe("schedule", () => {
  it("wakes the agent by delay, time and cron, and a key replaces its plan of either kind", async () => {
    const { runtime, agent, clock, woken, set } = await planner({ timeZone: "Europe/Berlin" })
    await set("a", "REPLACED", { cron: "0 * * * *" })
    await set("a", "DELAY", { delay_ms: HOUR })
    await set("b", "TIME", { at: "2031-01-01T04:00+02:00" })
    await set("c", "REPLACED", { delay_ms: HOUR })
    await set("c", "CRON", { cron: "0 9 * * *" })

    await clock.advance(24 * HOUR)
    expect(woken).toEqual([
      ["DELAY", 1],
      ["TIME", 2],
      ["CRON", 8],
    ])
    expect((await runtime.replay(agent.id)).divergences).toEqual([])
  })

  it("lists and removes its own plans, and not the host's", async () => {
    const { agent, schedule, set } = await planner()
    await agent.schedule({ key: "billing", cron: "0 0 1 * *", content: "BILL" })
    await set("mine", "LOOK", { delay_ms: HOUR })

    expect(await schedule({ action: "list" })).toMatch(/^It is now .*\n- mine at 2031-01-01T01:00:00.000Z: "LOOK"$/)
    expect(await schedule({ action: "remove", key: "billing" })).toMatch(/Nothing is set under that key/)
    await schedule({ action: "remove", key: "mine" })
    expect([await agent.pending(), (await agent.schedules()).length]).toEqual([[], 1])
  })

  it("refuses a bad or too frequent plan with its cause, and keeps the old one", async () => {
    const { agent, set } = await planner({ max: 1 })
    await set("a", "KEPT", { delay_ms: HOUR })
    const before = await agent.pending()

    for (const [when, cause] of [
      [{ cron: "0,5 0 9 * * *" }, /at least 60000 ms apart/],
      [{ cron: "weekly" }, /cron expression "weekly"/],
      [{ at: "2031-02-30T09:00Z" }, /not a time/],
      [{ at: "2031-02-03T09:00" }, /with an offset/],
      [{ delay_ms: 5 }, /at least 60000 ms later/],
      [{ delay_ms: HOUR, cron: "0 9 * * *" }, /exactly one/],
    ]) {
      expect(await set("a", "NEW", when)).toMatch(cause)
    }
    expect(await set("b", "NEW", { delay_ms: HOUR })).toMatch(/You may have 1 at once/)
    expect([await agent.pending(), await agent.schedules()]).toEqual([before, []])
  })
})
