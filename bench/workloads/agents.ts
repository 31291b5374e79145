// Many agents at once, with a model that takes a moment.
import assert from "node:assert/strict"
import { monitorEventLoopDelay } from "node:perf_hooks"
import { setTimeout as sleep } from "node:timers/promises"
import { atLeast, count, type Line, pick, under } from "../harness/line.ts"
import type { Results, Row } from "../harness/row.ts"
import type { Probe, Task } from "../probe/job.ts"
import { timed } from "../probe/meters.ts"
import { ANSWER } from "../probe/script.ts"

/** What each agent does. */
export const LOAD = { steps: 10, waitMs: 50 }

export const agents: Probe = async ({ start, script, steps, agents = 1 }) => {
  const host = await start()
  const runOne = async (_: unknown, index: number) => {
    const session = await host.open(`agent-${index}`)
    assert.equal(await session.turn(), ANSWER)
    return session
  }

  // A delay is the gap between two ticks, so the monitor needs one before the load and one after it.
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  await sleep(3)
  const { value: sessions, ms } = await timed(() => Promise.all(Array.from({ length: agents }, runOne)))
  await sleep(2)
  delay.disable()
  const peakMegabytes = (process.resourceUsage().maxRSS * 1024) / 1e6

  script.assertPlayed(agents)
  for (const session of sessions) script.assertResults(await session.results())
  await host.close()

  return {
    stepsPerSecond: (agents * steps) / (ms / 1000),
    peakMegabytes,
    delayP50: delay.percentile(50) / 1e6,
    delayP99: delay.percentile(99) / 1e6,
  }
}

const linesOf = (label: string, results: Results): ReadonlyArray<Line> => [
  { label: `${label}, steps a second`, values: pick(results, "stepsPerSecond"), target: atLeast(0.5, "pi") },
  { label: `${label}, peak MB`, values: pick(results, "peakMegabytes"), target: under(300) },
  { label: `${label}, event-loop delay p50, ms`, values: pick(results, "delayP50") },
  { label: `${label}, event-loop delay p99, ms`, values: pick(results, "delayP99") },
]

export const agentsRow: Row = async ({ compare, sizes }) => {
  const task: Task = { probe: "agents", agents: sizes.agents, ...LOAD }
  const normal = await compare(task, { wakeline: 3, floor: 3, "log-only": 3, pi: 3, "langgraph-delta": 1 })
  const full = await compare({ ...task, durability: "power" }, { wakeline: 3, floor: 1 })

  const label = `${count(sizes.agents)} agents`
  return [
    ...linesOf(label, normal),
    ...linesOf(`${label}, \`power\``, { ...full, ...(normal.pi && { pi: normal.pi }) }),
  ]
}
