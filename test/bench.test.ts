import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { expect, test } from "vitest"

test("the benchmark's own rows run at a tiny size, and each does the work that it measures", async () => {
  const args = ["--import", "tsx", "bench/main.ts", "--quick", "--no-peer"]
  const { stdout } = await promisify(execFile)(process.execPath, args)

  expect(stdout).toMatch(/steps over HTTP, `anthropic\(\)`, CPU ms a step \| [\d.]+ \| sdk /)
  expect(stdout).not.toMatch(/NaN|∞/)
}, 180_000)
