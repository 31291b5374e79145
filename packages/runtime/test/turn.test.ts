import { expect, test } from "vitest"
import { ModelError } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { z } from "zod"
import { ask, calls, gate, logOf, nextEvent, simpleTool, stage } from "./support.ts"

const tools = [simpleTool("work")]
const busy = ({ step }) => ({
  ...calls({ name: "work", input: { step } }),
  usage: { inputTokens: 60, cacheReadTokens: 30, outputTokens: 10 },
})
const prices = { scripted: { input: 10_000, output: 10_000 } }
const failing = (fields) => () => Promise.reject(new ModelError({ message: "down", ...fields }))

test.each([{ steps: 3 }, { tokens: 250 }, { costUsd: 2.5 }])("the limit %o holds for each turn", async (limits) => {
  const { runtime, requests } = await stage(busy, { prices })
  const agent = await runtime.agent({ tools, limits })
  expect(await ask(agent)).toMatchObject({ reason: "limit", usage: { inputTokens: 180, costUsd: 3 } })
  await ask(agent)
  expect(requests).toHaveLength(6)
})

test("a budget covers children, and usage is given for the agent and for its tree", async () => {
  const delegate = simpleTool("delegate", async (_, { agent }) => (await ask(await agent.spawn(), "child")).reason)
  const { runtime, requests } = await stage((request) => ({
    ...busy(request),
    ...(request.text === "go" && calls("delegate")),
  }))
  const root = await runtime.agent({ tools: [...tools, delegate], limits: { tokens: 400 } })
  expect(await ask(root)).toMatchObject({ reason: "limit", usage: { outputTokens: 40, costUsd: null } })
  expect(requests).toHaveLength(4)
  expect((await root.status()).usage).toMatchObject({ agent: { outputTokens: 10 }, tree: { outputTokens: 40 } })
})

test("limits that cannot be kept are refused", async () => {
  const { runtime } = await stage()
  await expect(runtime.agent({ limits: { costUsd: 1 } })).rejects.toThrow(/price of "scripted"/)
  await expect(runtime.agent({ limits: { steps: 0 } })).rejects.toThrow(/limits.steps/)
  await expect(runtime.agent({ limits: { step: 1 } })).rejects.toThrow(/limits.step\b/)
})

test("a model that repeats one call is warned and then stopped", async () => {
  const { runtime, requests } = await stage(() => calls("work"))
  expect(await ask(await runtime.agent({ tools }))).toMatchObject({
    reason: "limit",
    error: expect.stringMatching(/same call 8 times/),
  })
  expect(requests.map(({ last }) => /same call/.test(last))).toEqual([
    false,
    false,
    false,
    false,
    true,
    false,
    false,
    false,
  ])
})

test("a typed result is asked for again until it fits, and comes through its schema", async () => {
  const output = z.object({ n: z.number().refine((n) => n > 1), unit: z.string().default("kg") })
  const { runtime, requests } = await stage(["no JSON", '{"n":1}', 'Here:\n```json\n{"n":2}\n```'])
  expect(await ask(await runtime.agent(), "go", { output })).toMatchObject({
    reason: "completed",
    output: { n: 2, unit: "kg" },
  })
  expect(requests.map(({ last }) => last)).toEqual(
    [/JSON Schema/, /not JSON/, /n: /].map((part) => expect.stringMatching(part)),
  )
})

test("a typed result is still checked after a restart, and a model that cannot give it fails the turn", async () => {
  const reply = gate()
  const { runtime, reopen } = await stage([() => reply.hold(), ...Array(4).fill('{"n":"x"}')])
  const sent = await (await runtime.agent({ id: "s" })).followup("go", { output: z.object({ n: z.number() }) })
  await reply.reached
  await runtime.close()
  const result = await (await (await reopen()).agent({ id: "s" })).result(sent.id)
  expect(result).toMatchObject({ reason: "failed", error: expect.stringMatching(/output schema: n: /) })
})

test("an answer that is cut off goes on, and a refusal runs nothing", async () => {
  const { runtime } = await stage([
    { text: "one tw", stop: "length" },
    "o three",
    { ...calls("work"), stop: "refusal" },
  ])
  const agent = await runtime.agent({ id: "s", tools })
  expect((await ask(agent)).text).toBe("one two three")
  expect(await ask(agent)).toMatchObject({ reason: "failed", error: expect.stringMatching(/refused/) })
  expect(await logOf(runtime, "s", "tool.started")).toEqual([])
})

test("a transient failure is retried visibly, and the wait can be cancelled", async () => {
  const { runtime } = await stage([
    failing({ kind: "transient", retryAfterMs: 1 }),
    "ok",
    failing({ kind: "transient", retryAfterMs: 600_000 }),
  ])
  const agent = await runtime.agent({ id: "s" })
  expect((await ask(agent)).text).toBe("ok")
  const waiting = nextEvent(agent, "model.retried")
  const sent = await agent.followup("again")
  expect(await waiting).toMatchObject({ attempt: 1, waitMs: 600_000, error: "down" })
  await agent.cancel()
  expect((await sent.result()).reason).toBe("cancelled")
  expect(await logOf(runtime, "s", "model.requested")).toHaveLength(2)
})

test("retries end, a fallback finishes the turn, and the next turn has the first model again", async () => {
  const { runtime, requests } = await stage([
    ...Array(7).fill(failing({ kind: "transient", retryAfterMs: 0 })),
    "first",
  ])
  const agent = await runtime.agent({ id: "s", fallback: scriptedModel(() => "fallback", { id: "spare" }) })
  expect([(await ask(agent)).text, (await ask(agent)).text, requests.length]).toEqual(["fallback", "first", 8])
  expect(await logOf(runtime, "s", "model.retried")).toHaveLength(6)
  expect((await runtime.replay("s")).divergences).toEqual([])
})

test("a request is not retried if the provider asks for a wait of over an hour", async () => {
  const { runtime, requests } = await stage([failing({ kind: "transient", retryAfterMs: 3_600_001 })])
  expect([(await ask(await runtime.agent())).reason, requests.length]).toEqual(["failed", 1])
})

test("after a restart, the receipt of a repeated send checks a refinement that the log cannot hold", async () => {
  const reply = gate()
  const options = { id: "m", output: z.object({ n: z.number().refine((n) => n > 1) }) }
  const { runtime, reopen } = await stage([() => reply.hold(), '{"n":1}'])
  await (await runtime.agent({ id: "s" })).followup("go", options)
  await reply.reached
  await runtime.close()

  const agent = await (await reopen()).agent({ id: "s" })
  expect(await agent.result("m")).toMatchObject({ reason: "completed", output: { n: 1 } })
  expect((await ask(agent, "go", options)).reason).toBe("failed")
})
