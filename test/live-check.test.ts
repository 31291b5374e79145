// The live check is for people with a key. This only keeps its script working, against a scripted provider.
import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { expect, test } from "vitest"
import { calls } from "../packages/runtime/test/support.ts"
import { REPOSITORY, stage } from "./support/cli.ts"

test("the live check passes with a model that does as it is asked", async () => {
  const { provider } = await stage(({ n, text }) => {
    if (n === 1) return { thinking: "hm", ...calls("ledger") }
    const [facts, a, b] = /amounts are (\d+) and (\d+)/.exec(text)
    return `${facts}: ${a * b} HERON`
  })
  const env = { ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: provider.url }
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/live-check.ts"], {
    cwd: REPOSITORY,
    env,
  })
  expect(stdout.match(/^ok /gm)).toHaveLength(7)
})
