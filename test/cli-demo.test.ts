import { once } from "node:events"
import { existsSync } from "node:fs"
import { expect, test } from "vitest"
import { jsonLines, stage } from "./support/cli.ts"

test("the demo repairs a test through a steer, an inject and a kill, with no key", async () => {
  const { provider, ok, start, home } = await stage()
  const { stdout } = await ok(["demo"], { env: { ANTHROPIC_API_KEY: undefined } })

  expect(stdout).toMatch(/scripted.*FAIL cart.*› steer.*› inject.*PASS cart.*kill -9 \d+.*unknown.*replay matches/s)
  expect(stdout).toMatch(/● bash node release.mjs.*recovered.*○ result of bash node release.mjs/s)
  expect(stdout).toMatch(/cache-lost: 1 session.*Its system prompt would change.*breaks none/s)
  expect(stdout).toMatch(/first fails after bash call \S+ of turn 1.\n {2}node release.mjs\nThat call was cut off/)
  expect(provider.requests).toEqual([])
  expect(existsSync(`${home}/.local/share/wakeline/checkpoints`)).toBe(false)

  const inspections = [...stdout.matchAll(/^ {2}node \S+ (.* --db \S+)/gm)].map(([, line]) => line.split(" "))
  expect(inspections.map(([command]) => command)).toEqual(["log", "request", "replay", "serve"])
  for (const words of inspections.slice(0, -1)) await ok(words)

  const viewer = start(inspections[3], { env: { ANTHROPIC_API_KEY: undefined } })
  const [printed] = await once(viewer.child.stdout, "data")
  const [origin, token] = String(printed).trim().split("/#token=")
  const response = await fetch(`${origin}/sessions/demo`, { headers: { authorization: `Bearer ${token}` } })
  const { model, usage } = (await response.json()).status
  expect(model).toBe("scripted (made-up prices)")
  expect(Math.min(usage.tree.costUsd, usage.tree.cacheReadTokens, usage.tree.cacheWriteTokens)).toBeGreaterThan(0)

  const events = jsonLines((await ok([...inspections[0], "--json"])).stdout)
  const turns = events.filter(({ type }) => type.startsWith("turn.")).map(({ type }) => type)
  expect(turns).toEqual(["turn.started", "turn.resumed", "turn.ended"])
})
