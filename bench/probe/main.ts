// One measurement in a process of its own: takes a job as JSON, and prints its figures as JSON.
import assert from "node:assert/strict"
import { join } from "node:path"
import { CONTENDERS } from "../contenders/index.ts"
import { agents } from "../workloads/agents.ts"
import { idle, unloaded } from "../workloads/idle.ts"
import { latency } from "../workloads/latency.ts"
import { open } from "../workloads/open.ts"
import { replay } from "../workloads/replay.ts"
import { turn } from "../workloads/turn.ts"
import type { Host } from "./host.ts"
import { type Job, type Probe, SESSION } from "./job.ts"
import { ANSWER, Script } from "./script.ts"

const PROBES: Record<Job["probe"], Probe> = {
  turn,
  agents,
  latency,
  idle,
  unloaded,
  open,
  replay,
  // These load wakeline, which must not count towards the memory of the other contenders.
  tokens: async (trial) => (await import("./streaming.ts")).tokens(trial),
  readers: async (trial) => (await import("./streaming.ts")).readers(trial),
  fallAsleep: async (trial) => (await import("./timers.ts")).fallAsleep(trial),
  asleep: async (trial) => (await import("./timers.ts")).asleep(trial),
  punctual: async (trial) => (await import("./timers.ts")).punctual(trial),
  together: async (trial) => (await import("./timers.ts")).together(trial),
}
const WARM_UP_STEPS = 50

const job: Job = JSON.parse(process.argv[2] ?? "")
const contender = await CONTENDERS[job.contender]()

const start = (db: string, script: Script): Promise<Host> =>
  contender({
    db,
    script,
    durability: job.durability ?? "process",
    url: job.server && `${job.server}/${script.steps}`,
    contextWindow: job.contextWindow,
  })

/** The same for all, so that no figure includes a module that is loaded on first use. */
const warmUp = async (): Promise<void> => {
  const script = new Script(WARM_UP_STEPS)
  const db = join(job.directory, "..", "warm-up.db")

  const first = await start(db, script)
  assert.equal(await (await first.open(SESSION)).turn(), ANSWER)
  await first.close()

  const second = await start(db, script)
  await (await second.open(SESSION)).results()
  if (job.probe === "replay") await second.replay?.(SESSION)
  await second.close()
}

await warmUp()
globalThis.gc?.()

const script = new Script(job.steps, job.waitMs)
const figures = await PROBES[job.probe]({ ...job, script, start: () => start(join(job.directory, "log.db"), script) })
console.log(JSON.stringify(figures))
