import { readdirSync, utimesSync } from "node:fs"
import { expect, test } from "vitest"
import { calls, gate } from "../packages/runtime/test/support.ts"
import { jsonLines, stage } from "./support/cli.ts"

const run = (session, ...rest) => ["run", "--session", session, "--permissions", "full", ...rest]

test("sixteen processes share one new database", { timeout: 180_000 }, async () => {
  const s = await stage(({ step }) => (step < 5 ? calls({ name: "bash", input: { command: `echo ${step}` } }) : "done"))
  const ids = [..."abcdefghijklmnop"]
  await Promise.all(ids.map((id) => s.ok(run(id, "go"))))
  expect(
    jsonLines((await s.ok(["sessions", "--json"])).stdout)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(ids)
  expect(s.provider.requests).toHaveLength(16 * 6)
})

test("a suspended owner that wakes after a takeover neither appends nor runs a tool", async () => {
  const reply = gate()
  const s = await stage([
    { ...calls({ name: "write_file", input: { path: "stale", content: "x" } }), beforeFrame: reply.hold },
    "taken over",
  ])
  const suspended = s.start(run("s", "go"))
  await reply.reached
  suspended.child.kill("SIGSTOP")
  expect((await s.cli(run("s"))).stderr).toMatch(/in use by process/)

  // Ages its heartbeat, in place of waiting for the lease to run out.
  for (const owner of readdirSync(`${s.db}-owners`)) utimesSync(`${s.db}-owners/${owner}`, 0, 0)
  expect((await s.ok(run("s"))).stdout).toBe("taken over\n")
  const log = await s.ok(["log", "s", "--json"])

  reply.release()
  expect(await suspended.kill("SIGCONT")).toMatchObject({ code: 1, stderr: expect.stringMatching(/in use by/) })
  expect(await s.ok(["log", "s", "--json"])).toEqual(log)
  expect(() => s.read("stale")).toThrow(/ENOENT/)
})
