// Sessions that wait for a time: what they cost while they sleep, and how they wake.
import assert from "node:assert/strict"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { createRuntime, type Extension, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { cpuMsPerSecond } from "../workloads/idle.ts"
import type { Probe } from "./job.ts"
import { liveHeap, percentile } from "./meters.ts"

const BATCH = 200
const YEAR_MS = 365 * 86_400_000
const SPACING_MS = 137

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

export const fallAsleep: Probe = async ({ directory, agents = 1 }) => {
  await store(join(directory, "timers.db"), Array(agents).fill(Date.now() + YEAR_MS))
  return {}
}

export const asleep: Probe = async ({ directory, agents }) => {
  const runtime = await createRuntime({ db: join(directory, "timers.db"), agents: { sleeper: {} }, resume: true })
  await sleep(1000)
  const megabytes = liveHeap() / 1e6
  const figures = { megabytes, cpu: await cpuMsPerSecond() }

  assert.equal((await runtime.sessions()).filter(({ wakeAt }) => wakeAt !== undefined).length, agents)
  await runtime.close()
  return figures
}

/** Stores timers a year ahead, and wakes them by a clock that runs in real time from just before the first. */
const waking =
  (spacingMs: number): Probe =>
  async ({ directory, agents = 1 }) => {
    const db = join(directory, "timers.db")
    const first = Date.now() + YEAR_MS
    const times = Array.from({ length: agents }, (_, index) => first + index * spacingMs)
    await store(db, times)

    const ahead = first - Date.now() - 1000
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
    await sleep(1000)
    await runtime.close()

    assert.equal(delays.length, agents)
    assert(delays.every((delay) => delay >= 0))
    return { lastMs: percentile(delays, 100), mostOpen }
  }

export const punctual: Probe = waking(SPACING_MS)
export const together: Probe = waking(0)
