// Sessions that wait for a time: what they cost while they sleep, and how they wake.
import assert from "node:assert/strict"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { createRuntime, type Extension, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { atMost, count, type Line, pick, under } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { liveHeap, percentile, timed } from "../probe/meters.ts"

const BATCH = 200
const YEAR_MS = 365 * 86_400_000
const SPACING_MS = 137
const FEW = 100

interface Sleepers {
  readonly agents: number
  /** How long to wait for the process to settle, and to watch it. */
  readonly watchMs: number
}

/** The median of several windows, as the collector's own housekeeping may fall into one. */
const cpuMsPerSecond = async (windowMs: number): Promise<number> => {
  const rates: Array<number> = []
  while (rates.length < 5) {
    const { ms, cpuMs } = await timed(() => sleep(windowMs))
    rates.push((1000 * cpuMs) / ms)
  }
  return percentile(rates, 50)
}

/** Stores a session for each time, with a message that waits for it, and leaves none open. */
const store = async (db: string, times: ReadonlyArray<number>): Promise<void> => {
  const model = scriptedModel(() => "unused")
  const runtime = await createRuntime({ db, durability: "process", model, agents: { sleeper: {} }, unloadMs: 1 })
  for (let from = 0; from < times.length; from += BATCH) {
    await Promise.all(
      times.slice(from, from + BATCH).map(async (at, index) => {
        const id = String(from + index)
        assert.equal((await runtime.send(id, "followup", id, { definition: "sleeper", at })).outcome, "scheduled")
      }),
    )
  }
  await runtime.close()
}

export const fallAsleep: Probe<Sleepers> = async ({ agents }, directory) => {
  await store(join(directory, "timers.db"), Array(agents).fill(Date.now() + YEAR_MS))
  return {}
}

export const asleep: Probe<Sleepers> = async ({ agents, watchMs }, directory) => {
  const runtime = await createRuntime({ db: join(directory, "timers.db"), agents: { sleeper: {} }, resume: true })
  await sleep(watchMs)
  const megabytes = liveHeap() / 1e6
  const figures = { megabytes, cpu: await cpuMsPerSecond(watchMs / 2) }

  assert.equal((await runtime.sessions()).filter(({ wakeAt }) => wakeAt !== undefined).length, agents)
  await runtime.close()
  return figures
}

/** Stores timers a year ahead, and wakes them by a clock that runs in real time from just before the first. */
const waking =
  (spacingMs: number): Probe<Sleepers> =>
  async ({ agents, watchMs }, directory) => {
    const db = join(directory, "timers.db")
    const first = Date.now() + YEAR_MS
    const times = Array.from({ length: agents }, (_, index) => first + index * spacingMs)
    await store(db, times)

    const ahead = first - Date.now() - watchMs
    const clock = { now: (): number => Date.now() + ahead }
    const delays: Array<number> = []
    const fired = new Set<number>()
    const model = scriptedModel(({ latest }) => {
      const index = Number(textOf(latest.at(-1)?.content ?? []))
      fired.add(index)
      delays.push(clock.now() - (times[index] ?? Number.NaN))
      return "done"
    })
    let [open, mostOpen] = [0, 0]
    const counted: Extension = (ctx) => {
      mostOpen = Math.max(mostOpen, ++open)
      ctx.onClose(() => void open--)
    }

    const definitions = { sleeper: { use: [counted] } }
    const runtime = await createRuntime({ db, durability: "process", model, clock, agents: definitions, resume: true })
    while (fired.size < agents) await sleep(50)
    await sleep(watchMs)
    await runtime.close()

    assert.equal(delays.length, agents)
    assert(delays.every((delay) => delay >= 0))
    return { lastMs: percentile(delays, 100), mostOpen }
  }

export const punctual: Probe<Sleepers> = waking(SPACING_MS)
export const together: Probe<Sleepers> = waking(0)

export const row: Row = async ({ compare, size }) => {
  const watchMs = size(1000, 10)
  const [many, spaced, burst] = [size(100_000, FEW), size(30, 1), size(10_000, 20)]
  const baseline = `${FEW} sessions`
  const cases = { wakeline: { agents: many, watchMs }, ...(many > FEW && { [baseline]: { agents: FEW, watchMs } }) }

  const sleeping = await compare(asleep, cases, { after: fallAsleep })
  const single = await compare(punctual, { wakeline: { agents: spaced, watchMs } }, { repeats: 1 })
  const all = await compare(together, { wakeline: { agents: burst, watchMs } }, { repeats: 1 })

  const beside = (figure: string, unit: string): Line => ({
    label: `${count(many)} sleeping sessions, ${unit}`,
    values: pick(sleeping, figure),
    target: atMost(1.2, baseline),
  })
  const label = `${count(burst)} timers at once`
  return [
    beside("cpu", "CPU ms a second"),
    beside("megabytes", "MB of heap"),
    { label: "From a timer's time to its request, worst ms", values: pick(single, "lastMs"), target: under(1000) },
    { label: `${label}, most sessions open`, values: pick(all, "mostOpen"), target: under(600) },
    { label: `${label}, ms to the last request`, values: pick(all, "lastMs") },
  ]
}
