import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { createRuntime, tool } from "wakeline"
import { replay, rerun, scriptedModel } from "wakeline/testing"
import { z } from "zod"
import { review, reviewer } from "./review.ts"

const fixture = join(import.meta.dirname, "fixture")
const recording = readFileSync(join(import.meta.dirname, "scripted-review.jsonl"))

const prices = { scripted: { input: 4, output: 20 } }

const reviewWith = async (script) => {
  const runtime = await createRuntime({ db: ":memory:", model: scriptedModel(script), prices })
  onTestFinished(() => runtime.close())
  return review(runtime, fixture, readFileSync(join(fixture, "change.diff"), "utf8"))
}

test("today's prompt and tool behave as they did in the recorded review", async () => {
  const report = await replay(recording, { agent: reviewer(fixture), live: ["show_file"] })
  expect(report).toMatchObject({ requests: 2, divergences: [] })
})

test("a tool that behaves differently fails the recording, with a diff", async () => {
  const withoutNumbers = tool({
    name: "show_file",
    description: "Show a file of the checkout, with line numbers",
    input: z.object({ file: z.string() }),
    run: ({ file }) => readFileSync(join(fixture, file), "utf8"),
  })
  const agent = { ...reviewer(fixture), tools: [withoutNumbers] }

  await expect(replay(recording, { agent, live: ["show_file"] })).rejects.toThrow(
    /show_file gives another result\n--- recorded\n\+\+\+ today\n.*\n-2: {3}let sum = 0\n.*\n\+ {2}let sum = 0\n/s,
  )
})

test("a new prompt is tried on the recorded review, with no checkout", async () => {
  // With anthropic() in place of this script, the test shows what a real model makes of the prompt.
  const model = scriptedModel(({ step }) =>
    step === 0 ? { calls: [{ name: "show_file", input: { file: "cart.js" } }] } : '{"approve":true,"findings":[]}',
  )
  const agent = { ...reviewer("/nowhere"), system: "Approve whatever you can.", model }
  const { turns, calls } = await rerun(recording, { agent, prices })

  expect(calls).toEqual({ matched: 1, unmatched: 0, live: 0 })
  expect(turns).toMatchObject([
    { recorded: { result: { output: { approve: false } } }, today: { result: { output: { approve: true } } } },
  ])
})

test("a check finds the review that a renamed tool would strand in mid-call", async () => {
  const today = reviewer(fixture)
  const renamed = { ...today, tools: today.tools.map((each) => ({ ...each, name: "cat" })) }
  const neverStarts = (ctx) => ctx.hook({ beforeTool: () => new Promise(() => {}) })
  const model = scriptedModel(() => ({ calls: [{ name: "show_file", input: { file: "cart.js" } }] }))

  const runtime = await createRuntime({ db: ":memory:", model, prices, agents: { today, renamed } })
  onTestFinished(() => runtime.close())
  for (const definition of ["today", "renamed"]) {
    const agent = await runtime.agent({ id: definition, definition, tools: today.tools, use: [neverStarts] })
    await agent.followup("Review this")
    for await (const { type } of agent.events()) if (type === "model.replied") break
  }

  const { findings } = await runtime.check()
  expect(findings.map(({ session, kind }) => `${session}: ${kind}`)).toEqual([
    "renamed: tool-missing",
    "renamed: cache-lost",
  ])
})

test("a verdict of the wrong shape is asked for again", async () => {
  const answers = ["Looks good!", '{"approve": true, "findings": []}']
  expect(await reviewWith(({ step }) => answers[step])).toEqual({ approve: true, findings: [] })
})

test("a review that spends its budget ends with no verdict", async () => {
  const costly = { calls: [{ name: "show_file", input: { file: "cart.js" } }], usage: { inputTokens: 100_000 } }
  await expect(reviewWith(() => costly)).rejects.toThrow("no verdict (limit). The limit of $0.5 was reached.")
})

test("the model is shown no file from outside the checkout", async () => {
  let result
  await reviewWith(({ step, latest }) => {
    result = latest[0]
    return step === 0
      ? { calls: [{ name: "show_file", input: { file: "../review.ts" } }] }
      : '{"approve":true,"findings":[]}'
  })
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("outside the checkout") }] })
})
