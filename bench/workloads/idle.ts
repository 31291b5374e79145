// What agents cost after their turn: the heap while they are open or unloaded, and the CPU while nothing happens.
import assert from "node:assert/strict"
import { setTimeout as sleep } from "node:timers/promises"
import { against, count, pick, under } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import type { Session } from "../probe/host.ts"
import type { Probe } from "../probe/job.ts"
import { liveHeap, percentile, timed } from "../probe/meters.ts"
import { ANSWER } from "../probe/script.ts"

const BATCH = 100

/** The heap that each of `agents` calls leaves. One more batch goes first, which pays for the compiled code. */
const kilobytesEach = async (agents: number, run: (id: string) => Promise<unknown>): Promise<number> => {
  const batch = (name: string): Promise<unknown> =>
    Promise.all(Array.from({ length: BATCH }, async (_, index) => assert.equal(await run(`${name}-${index}`), ANSWER)))

  await batch("first")
  const before = liveHeap()
  for (let done = 0; done < agents; done += BATCH) await batch(`agent-${done}`)
  return (liveHeap() - before) / agents / 1000
}

/** The median of several windows, as the collector's own housekeeping may fall into one. */
export const cpuMsPerSecond = async (): Promise<number> => {
  const rates: Array<number> = []
  while (rates.length < 5) {
    const { ms, cpuMs } = await timed(() => sleep(500))
    rates.push((1000 * cpuMs) / ms)
  }
  return percentile(rates, 50)
}

export const idle: Probe = async ({ start, script, agents = BATCH }) => {
  const host = await start()
  const sessions: Array<Session> = []
  const kilobytes = await kilobytesEach(agents, async (id) => {
    const session = await host.open(id)
    sessions.push(session)
    return session.turn()
  })
  const cpu = await cpuMsPerSecond()

  script.assertPlayed(sessions.length)
  await host.close()
  return { kilobytes, cpu }
}

export const unloaded: Probe = async ({ start, script, agents = BATCH }) => {
  const host = await start()
  const kilobytes = await kilobytesEach(agents, async (id) => host.visit?.(id))

  script.assertPlayed(BATCH + agents)
  await host.close()
  return { kilobytes }
}

export const idleRow: Row = async ({ compare, sizes: { idleAgents: agents } }) => {
  const many = await compare({ probe: "idle", steps: 1, agents }, { wakeline: 1, floor: 1, pi: 1 })
  const few = await compare({ probe: "idle", steps: 1, agents: BATCH }, { wakeline: 1 })
  const gone = await compare({ probe: "unloaded", steps: 1, agents }, { wakeline: 1 })

  const label = `${count(agents)} idle agents`
  const baseline = `${BATCH} agents`
  return [
    { label: `${label}, open, KB of heap each`, values: pick(many, "kilobytes"), target: under(30) },
    { label: `${label}, unloaded, KB of heap each`, values: pick(gone, "kilobytes"), target: under(1) },
    {
      label: `${label}, CPU ms a second`,
      values: { ...pick(many, "cpu"), [baseline]: few.wakeline?.cpu },
      target: against(baseline, `≤ ${baseline} + 1`, (ours, theirs) => ours <= theirs + 1),
    },
  ]
}
