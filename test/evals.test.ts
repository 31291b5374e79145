import * as fs from "node:fs"
import * as path from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test, vi } from "vitest"
import { rerun } from "wakeline/testing"
import { codingTools, mcp, memoryTool, scheduleTool, telemetry } from "wakeline/tools"
import { ask, calls, exported, stage as inProcess, tempPath } from "../packages/runtime/test/support.ts"
import { client } from "../packages/server/test/support.ts"
import { unruly } from "../packages/tools/test/mcp/support.ts"
import { jsonLines, REPOSITORY, stage } from "./support/cli.ts"

/** Each file's size and time, below a directory. */
const listing = (directory) =>
  fs.readdirSync(directory, { recursive: true }).map((name) => {
    const { size, mtimeMs } = fs.statSync(path.join(directory, name))
    return [name, size, mtimeMs]
  })

test("in a check and a rerun, the built-in extensions reach no file, server, tracer, watcher or shared memory", async () => {
  const home = tempPath("home")
  const cwd = path.join(home, "workspace")
  fs.mkdirSync(cwd, { recursive: true })
  const [watcher, tracer] = [vi.fn(() => () => {}), { startSpan: vi.fn() }]
  const agent = (...more) => ({
    permissions: "full",
    use: [
      codingTools({ cwd, watcher }),
      mcp({ servers: { s: unruly() }, cwd }),
      memoryTool({ scope: "m" }),
      scheduleTool(),
      ...more,
    ],
  })
  const script = ({ step }) =>
    step > 0
      ? "done"
      : calls(
          { name: "write_file", input: { path: "a.txt", content: "a" } },
          { name: "bash", input: { command: "echo b >> b.txt" } },
          { name: "memory", input: { action: "write", key: "k", text: "v" } },
          "mcp__s__env",
        )
  const { runtime, reopen, model } = await inProcess(script, { agents: { a: agent() } })
  const recorded = await runtime.agent({ id: "s", definition: "a" })
  await ask(recorded)
  await recorded.close()
  fs.rmSync(path.join(cwd, "a.txt"))
  watcher.mockClear()
  const before = listing(home)

  const today = agent(telemetry({ tracer }))
  expect(await (await reopen({ agents: { a: today } })).check()).toEqual({ sessions: 1, findings: [] })
  const report = await rerun(await exported(runtime, "s"), { agent: { ...today, model } })
  expect(report.calls).toEqual({ matched: 4, unmatched: 0, live: 0 })
  expect([listing(home), watcher.mock.calls, tracer.startSpan.mock.calls]).toEqual([before, [], []])
})

const hostFile = (name) => `
  import { tool } from "${pathToFileURL(path.join(REPOSITORY, "dist/lib/index.js"))}"
  const refund = tool({ name: "refund", description: "Refund", input: { type: "object" }, run: () => "PAID" })
  export default { agents: { ${name}: { system: "OLD", tools: [refund] } } }`

test("a host's own agents are served, checked and evaluated from one file", async () => {
  const { start, cli, ok, write, provider } = await stage(({ step, system }) =>
    step > 0 ? "Refunded." : { calls: [{ name: "refund", input: { eur: system.includes("NEW") ? 99 : 30 } }] },
  )
  write("agents.mjs", hostFile("support"))
  write("renamed.mjs", hostFile("helpdesk"))
  write("score.mjs", "export default ({ calls }) => calls.unmatched === 0")

  const server = start(["serve", "--port", "0", "--agents", "agents.mjs"], { env: { WAKELINE_TOKEN: "token" } })
  const url = await new Promise((resolve) => server.child.stdout.once("data", resolve))
  await client(new URL(url).origin, "token").post("/sessions/s/followup", { content: "Money back" })
  await expect.poll(() => provider.requests.length, { timeout: 20_000 }).toBe(2)
  const [renamed, missing] = await Promise.all([
    cli(["check", "--agents", "renamed.mjs"], { env: { ANTHROPIC_API_KEY: undefined } }),
    cli(["check", "--agents", "agents.mjs", "--db", "typo.db"]),
  ])
  expect(renamed).toMatchObject({ code: 1, stdout: expect.stringMatching(/definition-missing: 1 session.*\n {4}s\n/s) })
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining("no database") })
  await server.kill("SIGTERM")

  write("s.jsonl", (await ok(["export", "s"])).stdout)
  const [shown, limited] = await Promise.all([
    ok(["eval", "s.jsonl", "--agents", "agents.mjs", "--system", "NEW", "--score", "score.mjs", "--repeat", "2"]),
    cli(["eval", "s.jsonl", "--system", "NEW", "--json", "--max-cost", "0.000001"]),
  ])
  expect(shown.stdout).toMatch(/● refund \{"eur":30\} +│ ● refund \{"eur":30\} +│ ≠ refund \{"eur":99\}/)
  expect(shown.stdout).toContain("prompt 1, run 1: first differs at call 1 of turn 1")
  expect(shown.stdout).toMatch(/baseline +2\/2 +1 +0 .* 1\nprompt 1 +0\/2 +0 +1 .* 0\n/)
  expect(shown.stderr).toContain("[4/4]")
  expect([limited.code, jsonLines(limited.stdout)]).toMatchObject([3, [{ variant: "baseline", calls: { matched: 1 } }]])
})
