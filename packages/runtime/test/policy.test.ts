// The numbers that shape the loop's decisions. Every model here is scripted.
import * as Effect from "effect/Effect"
import { describe, expect, test, vi } from "vitest"
import { ModelError } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { decide } from "../src/session/decide.ts"
import { fold } from "../src/session/fold.ts"
import { nextMove } from "../src/session/moves.ts"
import { initialState } from "../src/session/state.ts"
import { family, never, task } from "./family.ts"
import { ask, calls, gate, logOf, simpleTool, stage } from "./support.ts"

const circle = async (cycle, options = {}, result = "same") => {
  const { runtime, requests } = await stage(({ step }) =>
    step < 60 ? { calls: [cycle[step % cycle.length]] } : "done",
  )
  const tools = ["a", "b", "c"].map((name) => simpleTool(name, () => result))
  const ended = await ask(await runtime.agent({ id: "s", tools, ...options }))
  expect((await runtime.replay("s")).divergences).toEqual([])
  return {
    ...ended,
    steps: requests.length,
    warnings: requests.filter(({ last }) => /Try another way/.test(last)).length,
  }
}

describe("the loop guard", () => {
  test("warns once of a short cycle, and then stops it", async () => {
    expect(await circle([{ name: "a" }, { name: "b" }, { name: "c" }])).toMatchObject({
      reason: "limit",
      error: "The model made the same 3 steps 8 times, with the same result.",
      steps: 24,
      warnings: 1,
    })
  })

  test("ignores the order of keys", async () => {
    const cycle = [
      { name: "a", input: { x: 1, y: 2 } },
      { name: "a", input: { y: 2, x: 1 } },
    ]
    expect(await circle(cycle)).toMatchObject({ reason: "limit", steps: 8 })
  })

  test("does not count a call that waited", async () => {
    expect(await circle([{ name: "a" }, { name: "b" }], {}, { content: "not yet", waited: true })).toMatchObject({
      reason: "completed",
      warnings: 0,
    })
  })

  test("can be set, or turned off", async () => {
    expect(await circle([{ name: "a" }], { policy: { maxRepeats: 3 } })).toMatchObject({ reason: "limit", steps: 3 })
    expect(await circle([{ name: "a" }], { policy: { maxRepeats: false } })).toMatchObject({
      reason: "completed",
      warnings: 0,
    })
  })
})

test("a new policy is logged, starts no epoch, and is the children's too", async () => {
  const { runtime, requests } = await stage([`${"x".repeat(9000)}`], { contextWindow: 10_000 })
  const first = await runtime.agent({ id: "s" })
  await ask(first)
  await ask(first)
  await first.close()
  expect(requests.map(({ purpose }) => purpose)).toEqual(["reply", "reply"])

  const second = await runtime.agent({ id: "s", policy: { compactAt: 0.25 } })
  await ask(second)
  await ask(await second.spawn({ id: "child" }))
  expect(requests[2].purpose).toBe("summary")
  expect(await logOf(runtime, "s", "header.set")).toHaveLength(1)
  expect(await logOf(runtime, "s", "policy.set")).toMatchObject([{ policy: { compactAt: 0.25 } }])
  expect(await logOf(runtime, "child", "header.set")).toMatchObject([{ policy: { compactAt: 0.25 } }])
  expect((await runtime.replay("s")).divergences).toEqual([])
})

test("maxRetries bounds the attempts at a request", async () => {
  const generate = vi.fn(() => Effect.fail(new ModelError({ kind: "transient", message: "busy", retryAfterMs: 0 })))
  const agent = await (await stage()).runtime.agent({
    model: { ...scriptedModel(() => ""), generate },
    policy: { maxRetries: 2 },
  })
  expect([(await ask(agent)).reason, generate.mock.calls.length]).toEqual(["failed", 3])
})

test.each([{ compactAt: 80 }, { maxRepeats: 1 }, { maxRetries: -1 }, { maxRepeat: 3 }])(
  "the policy %o is refused by name",
  async (policy) => {
    await expect((await stage()).runtime.agent({ policy })).rejects.toThrow(`policy.${Object.keys(policy)[0]}`)
  },
)

describe("a call that may run again", () => {
  /** The state after `deaths` rounds of: the process dies with `during` logged, and the next one takes its move. */
  const afterDeaths = (log, deaths, during = []) => {
    let state = log.reduce(fold, initialState)
    let last
    for (let death = 0; death < deaths; death++) {
      state = [...during, { type: "turn.resumed" }].reduce(fold, state)
      ;[last] = decide(state, nextMove(state))
      state = fold(state, last)
    }
    return last
  }
  const untilStarted = (log) => log.slice(0, log.findIndex(({ type }) => type === "tool.started") + 1)

  test("is given up at the fifth death, but not for deaths while it waits for a child", async () => {
    const { root, runtime } = await family({ ROOT: [task("KID")] })
    await ask(root, "ROOT")
    const log = await logOf(runtime, "root")
    const suspended = log.filter(({ type }) => type === "tool.suspended")

    expect(afterDeaths(untilStarted(log), 4).type).toBe("tool.started")
    expect(afterDeaths(untilStarted(log), 5).content[0].text).toMatch(/died 5 times.*outcome is unknown/)
    expect(afterDeaths(untilStarted(log), 20, suspended).type).toBe("tool.started")
  })

  test("is not given up for closes", async () => {
    const { runtime, requests } = await stage([calls("slow")])
    for (let close = 0; close < 7; close++) {
      const running = gate()
      const agent = await runtime.agent({
        id: "s",
        tools: [simpleTool("slow", () => running.hold().then(never), { idempotent: true })],
      })
      await agent.followup("go", { id: "m" })
      await running.reached
      await agent.close()
    }
    await (await runtime.agent({ id: "s", tools: [simpleTool("slow", () => "at last", { idempotent: true })] })).idle()
    expect(requests[1].last).toBe("at last")
  })
})
