// Runs each measurement in a fresh process, one at a time.
import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises"
import { join } from "node:path"
import { promisify } from "node:util"
import type { Name } from "../contenders/index.ts"
import type { Figures, Job, Task } from "../probe/job.ts"
import { percentile } from "../probe/meters.ts"
import { ANSWER, REMOTE } from "../probe/script.ts"
import { DIST } from "./prepare.ts"
import type { Bench, Field, Results, Sizes } from "./row.ts"
import type { Server } from "./server.ts"

const TIMEOUT_MS = 600_000

export interface Plan {
  readonly sizes: Sizes
  readonly contenders: ReadonlyArray<Name>
  /** In place of each row's own number. */
  readonly repeats: number | undefined
  /** Where each process writes a CPU profile. */
  readonly profiles: string | undefined
  readonly scratch: string
  readonly server: Server
  /** Ends the running process. */
  readonly signal: AbortSignal
}

const medians = (runs: ReadonlyArray<Figures>): Figures => {
  const median = (figure: string): number =>
    percentile(
      runs.flatMap((run) => run[figure] ?? []),
      50,
    )
  return Object.fromEntries(Object.keys(runs[0] ?? {}).map((figure) => [figure, median(figure)]))
}

export class Runner implements Bench {
  readonly sizes: Sizes
  readonly server: string
  /** By task and contender, so that rows that need the same measurement share it. */
  private readonly runs = new Map<string, Array<Figures>>()
  private readonly fixtures = new Map<string, string>()

  constructor(private readonly plan: Plan) {
    this.sizes = plan.sizes
    this.server = plan.server.url
  }

  readonly compare: Bench["compare"] = (task, field, after) =>
    this.inRounds(task, field, async (contender) => {
      const home = await this.newHome()
      if (after) await cp(await this.fixture(after, contender), join(home, "data"), { recursive: true })
      const figures = await this.probe(task, contender, home)
      await rm(home, { recursive: true })
      return figures
    })

  readonly launch: Bench["launch"] = async (args, field) => {
    const once = async (contender: Name): Promise<Figures> => {
      const { arrivals } = this.plan.server
      const env = { ANTHROPIC_API_KEY: REMOTE.apiKey, ANTHROPIC_BASE_URL: `${this.server}/1` }
      const home = await this.newHome()
      const first = arrivals.length
      const began = performance.now()
      assert.equal(await this.node(`startup-${contender}`, args[contender] ?? [], home, env), ANSWER)
      return { ms: (arrivals[first] ?? Number.NaN) - began }
    }

    // The first launch reads its files from disk, and is not counted.
    for (const contender of this.chosen(field)) await once(contender)
    return this.inRounds(args, field, once)
  }

  private chosen(field: Field): ReadonlyArray<Name> {
    return this.plan.contenders.filter((name) => name in field)
  }

  /** Contenders take turns, so that a slow spell of the machine falls on all of them. */
  private async inRounds(what: object, field: Field, measure: (contender: Name) => Promise<Figures>): Promise<Results> {
    const entrants = this.chosen(field).map((name) => {
      const key = JSON.stringify([what, name])
      const runs = this.runs.get(key) ?? []
      this.runs.set(key, runs)
      return { name, runs, wanted: this.plan.repeats ?? field[name] ?? 1 }
    })

    while (entrants.some(({ runs, wanted }) => runs.length < wanted)) {
      for (const { name, runs, wanted } of entrants) if (runs.length < wanted) runs.push(await measure(name))
    }
    return Object.fromEntries(entrants.map(({ name, runs }) => [name, medians(runs)]))
  }

  /** The data directory that a task leaves behind. It is made once. */
  private async fixture(task: Task, contender: Name): Promise<string> {
    const key = JSON.stringify([task, contender])
    const home = this.fixtures.get(key) ?? (await this.newHome())
    if (!this.fixtures.has(key)) await this.probe(task, contender, home)
    this.fixtures.set(key, home)
    return join(home, "data")
  }

  private newHome(): Promise<string> {
    return mkdtemp(join(this.plan.scratch, "run-"))
  }

  private async probe(task: Task, contender: Name, home: string): Promise<Figures> {
    const job: Job = { ...task, contender, directory: join(home, "data") }
    await mkdir(job.directory, { recursive: true })

    const size = `${task.agents ?? 1}x${task.steps}`
    const name = [task.server ? "http" : task.probe, size, task.durability ?? "process", contender].join("-")
    return JSON.parse(await this.node(name, ["--expose-gc", join(DIST, "probe.js"), JSON.stringify(job)], home))
  }

  /** The environment is not inherited, so no tracing, proxy or real key reaches a contender. */
  private async node(name: string, args: ReadonlyArray<string>, home: string, env = {}): Promise<string> {
    const { profiles, signal } = this.plan
    const profile = profiles ? ["--cpu-prof", `--cpu-prof-dir=${profiles}`, `--cpu-prof-name=${name}.cpuprofile`] : []
    const began = performance.now()

    const running = promisify(execFile)(process.execPath, [...profile, ...args], {
      cwd: home,
      env: { PATH: process.env.PATH, HOME: home, ...env },
      timeout: TIMEOUT_MS,
      signal,
    })
    running.child.stdin?.end()

    const { stdout } = await running
    console.error(`${name}: ${((performance.now() - began) / 1000).toFixed(1)} s`)
    return stdout.trim()
  }
}
