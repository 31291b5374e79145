// The live check is for people with a real model. This only keeps its script working, against a scripted provider.
import { execFile } from "node:child_process"
import { expect, test } from "vitest"
import { calls } from "../packages/runtime/test/support.ts"
import { BUILT_PACKAGE, REPOSITORY, stage } from "./support/cli.ts"

const live = (env, ...args) =>
  new Promise((resolve) => {
    const command = ["--import", "tsx", "scripts/live-check.ts", ...args]
    execFile(
      process.execPath,
      command,
      { cwd: REPOSITORY, env: { ...env, ...BUILT_PACKAGE } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
  })

const compatible = async (script, options, ...args) => {
  const { provider } = await stage(script, options)
  return { provider, ...(await live({ OPENAI_BASE_URL: `${provider.url}/v1` }, "openai", "tiny", ...args)) }
}

test("the live check passes with a model that does as it is asked", async () => {
  const { provider } = await stage(({ n, text }) => {
    if (n === 1) return { thinking: "hm", ...calls("ledger") }
    const [facts, a, b] = /amounts are (\d+) and (\d+)/.exec(text)
    return `${facts}: ${a * b} HERON`
  })
  const { code, stdout } = await live({ ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: provider.url })
  expect([code, stdout.match(/^ok /gm).length, stdout.match(/^yes /gm).length]).toEqual([0, 8, 6])
  expect(stdout).not.toContain("called no tool")
})

test("a model with a small window that calls no tool passes without a key, and the check says what it missed", async () => {
  const { code, stdout, provider } = await compatible(() => "Hello.", { contextWindow: 2048 }, "--context-window=2048")
  expect([code, provider.overflows]).toEqual([0, []])
  expect(stdout).toContain("The model called no tool")
  expect(stdout).toMatch(/^ok +the steer reached the model\n.*^no +it obeyed the steer/ms)
  expect(provider.requests[0].body).not.toHaveProperty("reasoning_effort")
})

test("a model that goes in circles and writes no summary does not fail the run", async () => {
  const { code, stdout } = await compatible(({ text }) => (text.includes("<summarize>") ? " " : calls("ledger")))
  expect(code, stdout).toBe(0)
  expect(stdout).toMatch(/^no +it wrote a usable summary.*Turn 1 ended as limit/ms)
})

test("a request that the server refuses fails the run", async () => {
  const { code, stdout } = await compatible(({ n }) => (n === 2 ? { status: 400, message: "Bad roles" } : "Hello."))
  expect(code).toBe(1)
  expect(stdout).toMatch(/^FAILED every request was accepted.*Bad roles/ms)
})
