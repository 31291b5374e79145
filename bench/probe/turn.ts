import assert from "node:assert/strict"
import type { Probe } from "../harness/row.ts"
import { type Workload, warmedUp } from "./host.ts"
import { timed } from "./meters.ts"
import { ANSWER } from "./script.ts"

/** One turn of one agent. Its figure `cpuMs` is that of a step. */
export const turn: Probe<Workload> = async (workload, directory) => {
  const { host, script } = await warmedUp(workload, directory)
  const session = await host.open()
  const { value: answer, cpuMs } = await timed(() => session.turn())

  assert.equal(answer, ANSWER)
  script.assertResults(await session.results())
  await host.close()
  return { cpuMs: cpuMs / script.steps }
}
