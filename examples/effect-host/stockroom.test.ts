import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, test } from "vitest"
import { Runtime, textOf } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { agents, plan, stockOf } from "./stockroom.ts"

const run = (program, script) => {
  const services = Layer.provide(agents(":memory:", scriptedModel(script)), stockOf(new Map([["tea", 3]])))
  return Effect.runPromise(Effect.provide(program, services))
}

const count = (item) => ({ calls: [{ name: "count_stock", input: { item } }] })

test("the agent's tool uses the host's service, and its failure is told to the model", async () => {
  const heard = []
  const bought = await run(plan("We want 20 of tea."), ({ step, latest }) => {
    heard.push(textOf(latest[0].content))
    return [count("chai"), count("tea")][step] ?? JSON.stringify({ buy: [{ item: "tea", count: 20 - heard[2] }] })
  })

  expect(heard).toEqual(["We want 20 of tea.", 'We sell no "chai". We sell: tea.', "3"])
  expect(bought).toEqual({ buy: [{ item: "tea", count: 17 }] })
})

test("a turn that fails is a typed failure", async () => {
  const error = await run(Effect.flip(plan("Anything")), () => Promise.reject(new Error("No credit.")))
  expect(error).toMatchObject({ _tag: "NoPlan", message: expect.stringContaining("No credit.") })
})

test("the end of the layer closes its agents", async () => {
  const open = Effect.flatMap(Runtime, (runtime) => runtime.agent({ definition: "buyer" }))
  const agent = await run(open, () => "unused")
  expect(await Effect.runPromise(Effect.flip(agent.followup("Late")))).toMatchObject({ _tag: "AgentClosed" })
})
