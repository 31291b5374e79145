import { expect, test } from "vitest"
import { jsonLines, stage } from "./support/cli.ts"

const task = (prompt, background = false) => ({ name: "task", input: { prompt, background } })
const bash = (command) => ({ calls: [{ name: "bash", input: { command } }] })

test("after a kill the whole tree goes on, and each effect and ending happens once", async () => {
  let isKilled = false
  let held = 0
  const leaf = (name, step) => {
    if (step === 0) return bash(`echo ${name} >> effects`)
    if (isKilled) return `${name} finished`
    held++
    return new Promise(() => {})
  }
  const { provider, start, ok, read } = await stage(({ first, step, text }) => {
    const name = /ROOT|MIDDLE|NEAR|FAR/.exec(first)[0]
    if (name === "NEAR" || name === "FAR") return leaf(name, step)
    if (step > 0) return `${name} has: ${text.match(/\w+ finished/g)?.sort()}`
    return { calls: name === "ROOT" ? [task("MIDDLE", true)] : [task("NEAR"), task("FAR", true)] }
  })
  const run = ["run", "--session", "s", "--max-depth", "2", "--permissions", "full"]

  const first = start([...run, "ROOT"])
  await expect.poll(() => held, { timeout: 30_000 }).toBe(2)
  await first.kill("SIGKILL")
  isKilled = true

  expect((await ok(run)).stdout).toBe("ROOT has: FAR finished,NEAR finished\n")
  expect(read("effects").trim().split("\n").sort()).toEqual(["FAR", "NEAR"])
  expect(provider.requests.filter(({ step }) => step === 0)).toHaveLength(4)
  expect(jsonLines((await ok(["sessions", "--json"])).stdout)).toHaveLength(4)
  await ok(["replay", "s"])
})

test("a malformed agent file is shown to the user, and --max-depth 0 turns delegation off", async () => {
  const { provider, ok, write } = await stage()
  write(".agents/agents/odd.md", "---\nmodel: small\n---\n")

  expect((await ok(["run", "go"])).stderr).toContain('.agents/agents/odd.md:1: "description" is missing')
  await ok(["run", "go", "--max-depth", "0"])
  expect(provider.requests.map(({ toolNames }) => toolNames.includes("task"))).toEqual([true, false])
})
