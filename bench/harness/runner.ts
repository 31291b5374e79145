// Runs each measurement in a fresh process, one at a time.
import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises"
import { join } from "node:path"
import { promisify } from "node:util"
import { percentile } from "../probe/meters.ts"
import { probesOf } from "../probe/probes.ts"
import type { Figures } from "./line.ts"
import { DIST } from "./paths.ts"
import { installPeer, PEER } from "./prepare.ts"
import type { Bench } from "./row.ts"

const TIMEOUT_MS = 600_000
const REPEATS = 3

export interface Plan {
  readonly isQuick: boolean
  readonly hasPeer: boolean
  /** In place of each row's own number. */
  readonly repeats: number | undefined
  /** Where each process writes a CPU profile. */
  readonly profiles: string | undefined
  readonly scratch: string
  readonly server: string
  /** Ends the running process. */
  readonly signal: AbortSignal
}

interface Job {
  readonly row: string
  readonly probe: unknown
  /** The name of the case. */
  readonly name: string
  readonly params: unknown
}

const medians = (runs: ReadonlyArray<Figures>): Figures => {
  const samples = (figure: string): ReadonlyArray<number> => runs.flatMap((run) => run[figure] ?? [])
  return Object.fromEntries(Object.keys(runs[0] ?? {}).map((figure) => [figure, percentile(samples(figure), 50)]))
}

/** Makes a home for one process, whose `data` is the probe's directory. */
const newHome = async ({ scratch }: Plan): Promise<string> => {
  const home = await mkdtemp(join(scratch, "run-"))
  await mkdir(join(home, "data"))
  return home
}

/** The environment is not inherited, so no tracing, proxy or real key reaches a contender. */
const run = async ({ profiles, signal }: Plan, { row, probe, name, params }: Job, home: string): Promise<Figures> => {
  const [exported] = Object.entries(await probesOf(row)).find(([, value]) => value === probe) ?? []
  assert(exported, `Export the probe from bench/rows/${row}.ts, so that a fresh process can find it.`)

  const title = `${row}-${exported}-${name}`.replace(/[^\w-]+/g, "-")
  const profile = profiles ? ["--cpu-prof", `--cpu-prof-dir=${profiles}`, `--cpu-prof-name=${title}.cpuprofile`] : []
  const args = [...profile, "--expose-gc", join(DIST, "probe.js"), row, exported, JSON.stringify(params)]
  const env = { PATH: process.env.PATH, HOME: home }

  const began = performance.now()
  const running = promisify(execFile)(process.execPath, args, {
    cwd: join(home, "data"),
    env,
    timeout: TIMEOUT_MS,
    signal,
  })
  running.child.stdin?.end()
  const { stdout } = await running
  console.error(`${title}: ${((performance.now() - began) / 1000).toFixed(1)} s ${stdout.trim()}`)
  return JSON.parse(stdout)
}

const measure = async (plan: Plan, job: Job, fixture: string | undefined): Promise<Figures> => {
  const home = await newHome(plan)
  if (fixture) await cp(fixture, home, { recursive: true })
  const figures = await run(plan, job, home)
  await rm(home, { recursive: true })
  return figures
}

/** What the row of this name is given. */
export const benchFor = (row: string, plan: Plan): Bench => ({
  server: plan.server,
  size: (real, tiny) => (plan.isQuick ? tiny : real),
  compare: async (probe, cases, { repeats = REPEATS, after } = {}) => {
    const entrants: Array<{ job: Job; fixture: string | undefined; runs: Array<Figures> }> = []
    for (const [name, params] of Object.entries(cases)) {
      if (name === PEER && !plan.hasPeer) continue
      if (name === PEER) installPeer()

      const fixture = after && (await newHome(plan))
      if (fixture) await run(plan, { row, probe: after, name, params }, fixture)
      entrants.push({ job: { row, probe, name, params }, fixture, runs: [] })
    }

    // The cases take turns, so that a slow spell of the machine falls on all of them.
    for (let round = 0; round < (plan.repeats ?? repeats); round++) {
      for (const { job, fixture, runs } of entrants) runs.push(await measure(plan, job, fixture))
    }
    return Object.fromEntries(entrants.map(({ job, runs }) => [job.name, medians(runs)]))
  },
})
