// Many agents at once, over HTTP.
import assert from "node:assert/strict"
import { atLeast, atMost, pick } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { type Session, type Workload, warmedUp } from "../probe/host.ts"
import { timed } from "../probe/meters.ts"
import { ANSWER } from "../probe/script.ts"

export const crowd: Probe<Workload & { agents: number }> = async ({ agents, ...workload }, directory) => {
  const { host, script } = await warmedUp(workload, directory)
  const runOne = async (): Promise<Session> => {
    const session = await host.open()
    assert.equal(await session.turn(), ANSWER)
    return session
  }

  const { value: sessions, cpuMs } = await timed(() => Promise.all(Array.from({ length: agents }, runOne)))
  const peakMegabytes = (process.resourceUsage().maxRSS * 1024) / 1e6

  for (const session of sessions) script.assertResults(await session.results())
  await host.close()
  return { stepsPerCpuSecond: (agents * script.steps) / (cpuMs / 1000), peakMegabytes }
}

export const row: Row = async ({ compare, size, server }) => {
  const load = { agents: size(300, 3), steps: size(10, 2), remote: { server, dialect: "messages" } } as const
  const results = await compare(crowd, {
    wakeline: { contender: "wakeline", ...load },
    "pi-durable": { contender: "pi-durable", ...load },
  })

  const label = `${load.agents} agents over HTTP`
  return [
    {
      label: `${label}, steps a CPU-second`,
      values: pick(results, "stepsPerCpuSecond"),
      target: atLeast(4, "pi-durable"),
    },
    { label: `${label}, peak MB`, values: pick(results, "peakMegabytes"), target: atMost(0.7, "pi-durable") },
  ]
}
