// On the built package, where the thread that runs a program is.
import { expect, onTestFinished, test, vi } from "vitest"
import { createRuntime, textOf, tool } from "../dist/lib/index.js"
import { scriptedModel } from "../dist/lib/testing.js"
import { codeMode } from "../dist/lib/tools.js"
import { ask, calls, gate, logOf, nextEvent } from "../packages/runtime/test/support.ts"
import { stage } from "./support/cli.ts"

const define = (name, run, traits) => tool({ name, description: name, input: {}, run, ...traits })
const program = (code) => calls({ name: "run_code", input: { code } })

const open = async (code, { caps, use = [], ...options } = {}) => {
  const model = scriptedModel(({ step, latest }) => (step === 0 ? program(code) : textOf(latest[0].content)))
  const runtime = await createRuntime({ db: ":memory:", model })
  onTestFinished(() => runtime.close())
  return { runtime, agent: await runtime.agent({ id: "s", use: [codeMode(caps), ...use], ...options }) }
}
const outcomeOf = async (code, options) => (await ask((await open(code, options)).agent)).text

const SUM = `const pages = await Promise.all([1, 2, 3].map((n) => tools.page({ n })))
return { total: pages.reduce((sum, page) => sum + page.length, 0) }`
const pages = (size) => [define("page", ({ n }) => "x".repeat(n * size), { concurrent: true })]

test("only what the program returns reaches the model, and its calls are logged", async () => {
  const { runtime, agent } = await open(SUM, { tools: pages(100_000) })
  expect((await ask(agent)).text).toBe('{"total":600000}')
  expect(JSON.stringify(await agent.transcript())).not.toContain("xxx")
  expect((await logOf(runtime, "s", "inner.started")).map(({ input }) => input.n)).toEqual([1, 2, 3])
  expect(await logOf(runtime, "s", "inner.finished")).toHaveLength(3)
})

test("replay runs the program against recorded calls, or the calls without the program", async () => {
  const { runtime, agent } = await open(SUM, { tools: pages(1) })
  await ask(agent)
  const today = { use: [codeMode()], tools: pages(2) }
  expect((await runtime.replay("s")).divergences).toEqual([])
  expect((await runtime.replay("s", { agent: today, live: ["run_code"] })).divergences).toEqual([])
  await expect(runtime.replay("s", { agent: today, live: ["page"] })).rejects.toThrow(
    /inner.finished.*page gives another/,
  )
})

test("inner calls meet hooks and approvals, and a program cannot start another", async () => {
  const run = vi.fn(() => "ran")
  const tools = [define("denied", run), define("guarded", run, { approval: true })]
  const use = [(ctx) => ctx.hook({ beforeTool: ({ name }) => (name === "denied" ? { deny: "no" } : undefined) })]
  const code = `return Promise.all(["denied", "guarded", "run_code"].map((name) => tools[name]().catch((e) => e.message)))`
  expect(JSON.parse(await outcomeOf(code, { tools, use }))).toEqual(
    [/denied: no/, /Call guarded directly/, /no tool named run_code/].map((part) => expect.stringMatching(part)),
  )
  expect(run).not.toHaveBeenCalled()
})

test.each([
  ["return [typeof process, typeof require, typeof fetch, typeof setTimeout].join()", /^(undefined,?){4}$/],
  ['await import("node:fs")', /failed.*could not load/],
  ["return (", /SyntaxError/],
  ["while (true) {}", /computed for over 300 ms/],
  ["while (true) try { await 0; for (;;) {} } catch {}", /computed for over 300 ms/],
  ["const all = []; while (true) all.push(new Uint8Array(1e7))", /out of memory/],
  ["const f = () => f() + 1; f()", /stack/],
  ["await new Promise(() => {})", /nothing will settle/],
])("the program %s ends with a result", async (code, result) => {
  const cpuMs = result.source.includes("computed") ? 300 : 30_000
  expect(await outcomeOf(code, { caps: { cpuMs, memoryMb: 32 } })).toMatch(result)
})

test("a NUL cuts no text short, on its way into the program or out of it", async () => {
  const tools = [define("list", () => "a\0b\0c")]
  expect(await outcomeOf('return (await tools.list()).split("\0").reverse().join("\\0")', { tools })).toBe("c\0b\0a")
})

test("a cancel stops the program and the call that it waits for", async () => {
  const stuck = gate()
  const aborted = vi.fn()
  const wait = define("wait", (_, { signal }) => stuck.hold(signal.addEventListener("abort", aborted)))
  const { agent } = await open("await tools.wait()", { tools: [wait] })
  const ended = nextEvent(agent, "turn.ended")
  await agent.followup("go")
  await stuck.reached
  await agent.cancel()
  expect([(await ended).reason, aborted.mock.calls.length]).toEqual(["cancelled", 1])
})

test("a host's own tool can call tools too", async () => {
  const outer = define("run_code", async (_, { callTool }) => `${textOf((await callTool("page", { n: 2 })).content)}!`)
  expect(await outcomeOf("", { tools: [outer, ...pages(1)] })).toBe("xx!")
})

test("the command line offers it on request, under its permissions, and shows the inner calls", async () => {
  const code = `const wrote = await tools.write_file({ path: "b", content: "" }).catch(() => "refused")
return [wrote, (await tools.read_file({ path: "a" })).includes("SECRET")]`
  const s = await stage([program(code)])
  s.write("a", "SECRET")
  const { stderr } = await s.ok(["run", "--session", "s", "--code-mode", "--permissions", "read-only", "go"])
  expect(s.provider.requests[1].latest).toBe('["refused",true]')
  for (const shown of [stderr, (await s.ok(["log", "s"])).stdout]) expect(shown).toMatch(/read_file a/)
  await s.ok(["replay", "s"])
})
