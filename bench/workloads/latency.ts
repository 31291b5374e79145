// How long a send waits for its acknowledgement while many agents work.
import assert from "node:assert/strict"
import { count, type Line, pick } from "../harness/line.ts"
import type { Results, Row } from "../harness/row.ts"
import type { Session } from "../probe/host.ts"
import type { Probe, Task } from "../probe/job.ts"
import { percentile } from "../probe/meters.ts"
import { ANSWER } from "../probe/script.ts"
import { LOAD } from "./agents.ts"

const SEND_EVERY_MS = 5

const acknowledgementMs = async (session: Session | undefined, text: string): Promise<number> => {
  assert(session?.inject, "This contender acknowledges no sends.")
  const sent = performance.now()
  await session.inject(text)
  return performance.now() - sent
}

export const latency: Probe = async ({ start, script, agents = 1 }) => {
  const host = await start()
  const sessions = await Promise.all(Array.from({ length: agents }, (_, index) => host.open(`agent-${index}`)))

  // A late tick makes up the sends that it missed, or the busiest moments would have the fewest samples.
  const sends: Array<Promise<number>> = []
  const began = performance.now()
  const sender = setInterval(() => {
    const due = (performance.now() - began) / SEND_EVERY_MS
    while (sends.length < due) sends.push(acknowledgementMs(sessions[sends.length % agents], `Note ${sends.length}`))
  }, SEND_EVERY_MS)

  await Promise.all(sessions.map(async (session) => assert.equal(await session.turn(), ANSWER)))
  clearInterval(sender)
  const samples = await Promise.all(sends)

  script.assertPlayed(agents)
  await host.close()
  return { p50: percentile(samples, 50), p99: percentile(samples, 99) }
}

const linesOf = (label: string, results: Results): ReadonlyArray<Line> =>
  ["p50", "p99"].map((rank) => ({
    label: `${label}, send to acknowledgement ${rank}, ms`,
    values: pick(results, rank),
  }))

export const latencyRow: Row = async ({ compare, sizes: { agents } }) => {
  const task: Task = { probe: "latency", agents, ...LOAD }
  const label = `${count(agents)} agents`
  return [
    ...linesOf(label, await compare(task, { wakeline: 3 })),
    ...linesOf(`${label}, \`power\``, await compare({ ...task, durability: "power" }, { wakeline: 3 })),
  ]
}
