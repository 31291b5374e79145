// Random sessions with a hostile host and a scripted model. To hunt for faults, play more: SEEDS=1000-1999.

import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest"
import { postgres } from "wakeline/cluster"
import { usePostgres } from "../../../test/support/postgres.ts"
import { checkInvariants } from "./hostile/invariants.ts"
import { playSession } from "./hostile/session.ts"

const seeds = (usual) => {
  const [first, last = first] = (process.env.SEEDS ?? usual).split("-").map(Number)
  return Array.from({ length: last - first + 1 }, (_, index) => first + index)
}

/** The warnings that the host has earned. Any other is the runtime's own fault. */
const EARNED = /hostile|Deadlock|left behind|is closed/

const warnings = []
beforeAll(() => {
  const spy = vi.spyOn(process, "emitWarning").mockImplementation((warning) => void warnings.push(String(warning)))
  return () => spy.mockRestore()
})
afterAll(() => expect(warnings.filter((warning) => !EARNED.test(warning))).toEqual([]))

const keepsInvariants = async (seed, db, { onTestFailed }) => {
  const trail = []
  onTestFailed(() => console.error(`Seed ${seed} got as far as: ${trail.join(" ")}`))
  checkInvariants(await playSession(seed, db, trail))
}

describe("on SQLite", () => {
  test.concurrent.for(seeds("1-40"))("a hostile host breaks no invariant in session %i", (seed, context) => {
    const folder = mkdtempSync(join(tmpdir(), "wakeline-test-"))
    context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
    return keepsInvariants(seed, join(folder, "log.db"), context)
  })
})

describe("on PostgreSQL", () => {
  const server = usePostgres()
  let url

  test.concurrent.for(seeds("41-55"))("a hostile host breaks no invariant in session %i", async (seed, context) => {
    url ??= server.database()
    await keepsInvariants(seed, postgres(await url), context)
  })
})
