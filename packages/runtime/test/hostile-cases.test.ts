// What the random sessions of hostile-hosts.test.ts have found, one case each. The model is scripted.
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { scriptedModel } from "wakeline/testing"
import { ask, calls, gate, logOf, nextEvent, simpleTool, stage } from "./support.ts"

test("fields that a model adds to the blocks of its reply are left out of the log", async () => {
  const scripted = scriptedModel(() => "hello")
  const content = [{ type: "text", text: "hello", extra: 1n }]
  const generate = (...args) => Effect.map(scripted.generate(...args), (reply) => ({ ...reply, content }))
  const { runtime } = await stage()
  const agent = await runtime.agent({ model: { ...scripted, generate } })

  expect(await ask(agent)).toMatchObject({ reason: "completed", text: "hello" })
  const [replied] = await logOf(runtime, agent.id, "model.replied")
  expect(replied.content).toEqual([{ type: "text", text: "hello" }])
})

test.each(["is cancelled", "times out"])(
  "a tool that %s while its child opens does not set the child to work",
  async (fate) => {
    const setUp = gate()
    let job
    const run = (_, { agent, callId }) => {
      job = agent.spawn({ id: "child", call: callId, use: [() => setUp.hold()] }).then((child) => ask(child))
      return job
    }
    const { runtime } = await stage([calls("delegate")])
    const agent = await runtime.agent({
      tools: [simpleTool("delegate", run, { timeoutMs: fate === "times out" ? 1 : undefined })],
    })
    const receipt = await agent.followup("go")
    await setUp.reached
    await (fate === "times out" ? receipt.result() : agent.cancel())
    setUp.release()

    await expect(job).rejects.toThrow(/was stopped|is closed/)
    expect(await logOf(runtime, "child", "message.queued")).toEqual([])
  },
)

test.each(["delegate", "outer"])(
  "a tool that cannot run again stays loaded and due while it waits for a child's approval (%s)",
  async (first) => {
    const delegate = simpleTool(
      "delegate",
      async (_, { agent, callId }) => (await ask(await agent.spawn({ call: callId }))).text,
    )
    const outer = simpleTool("outer", (_, { callTool }) => callTool("delegate"), { idempotent: true })
    const tools = [delegate, outer, simpleTool("pay", () => "paid", { approval: true })]
    const unloaded = gate()
    const agents = {
      bot: { tools, interactive: "tree" },
      other: { use: [(ctx) => ctx.onClose(() => void unloaded.hold())] },
    }
    const { runtime } = await stage([calls(first), calls("pay")], { unloadMs: 0, agents })

    await runtime.send("s", "followup", "go", { definition: "bot", id: "job" })
    const agent = await runtime.using("s", (agent) => agent.idle().then(() => agent))
    // A session that became idle later has been unloaded, so this one would have been too.
    await runtime.using("later", () => {}, { definition: "other" })
    await unloaded.reached
    expect(await agent.status()).toMatchObject({ state: "waiting" })
    expect(await runtime.session("s")).toMatchObject({ due: true })

    const finished = nextEvent(agent, "tool.finished")
    await agent.answer((await agent.asks())[0].id, true)
    expect(await finished).toMatchObject({ isError: false, content: [{ text: "done" }] })
  },
)
