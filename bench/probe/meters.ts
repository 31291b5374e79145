import assert from "node:assert/strict"
import { readdirSync, readFileSync } from "node:fs"

/** Linux counts the time of other processes in ticks. */
const TICK_MS = 10

interface Timed<A> {
  readonly value: A
  readonly ms: number
  /** User and system time, on all of the process's threads and in its child processes. */
  readonly cpuMs: number
}

interface Stat {
  readonly pid: number
  readonly parent: number
  readonly ownTicks: number
  /** Of the children that have ended and were waited for. */
  readonly childTicks: number
}

const statOf = (pid: string): Stat | [] => {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, "utf8")
    const fields = text.slice(text.lastIndexOf(")") + 2).split(" ")
    const at = (index: number): number => Number(fields[index])
    return { pid: Number(pid), parent: at(1), ownTicks: at(11) + at(12), childTicks: at(13) + at(14) }
  } catch {
    // It ended after the listing.
    return []
  }
}

/** The time so far of this process's descendants, whether they have ended or still run. */
const descendantsMs = (): number => {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? statOf(name) : []))
  const below = ({ pid, childTicks }: Stat): number =>
    all.filter(({ parent }) => parent === pid).reduce((sum, child) => sum + child.ownTicks + below(child), childTicks)

  const self = all.find(({ pid }) => pid === process.pid)
  assert(self, "The benchmark needs Linux's /proc.")
  return below(self) * TICK_MS
}

export const timed = async <A>(work: () => Promise<A>): Promise<Timed<A>> => {
  const othersMs = descendantsMs()
  const cpu = process.cpuUsage()
  const began = performance.now()
  const value = await work()
  const ms = performance.now() - began
  const { user, system } = process.cpuUsage(cpu)
  return { value, ms, cpuMs: (user + system) / 1000 + descendantsMs() - othersMs }
}

/** The longest that the event loop stood still, in ms. CPU time caps it, so that another process's turn does not count. */
export const longestStall = async (work: () => Promise<unknown>): Promise<number> => {
  let [longest, time, cpu] = [0, performance.now(), process.cpuUsage()]
  const tick = (): void => {
    const { user, system } = process.cpuUsage(cpu)
    longest = Math.max(longest, Math.min(performance.now() - time, (user + system) / 1000))
    time = performance.now()
    cpu = process.cpuUsage()
  }
  const ticker = setInterval(tick, 1)
  await work().finally(() => clearInterval(ticker))
  tick()
  return longest
}

/** The bytes on the JavaScript heap that survive a collection. */
export const liveHeap = (): number => {
  assert(globalThis.gc, "Run with --expose-gc.")
  globalThis.gc()
  globalThis.gc()
  return process.memoryUsage().heapUsed
}

/** By nearest rank, so it is always one of the samples. */
export const percentile = (samples: ReadonlyArray<number>, rank: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * samples.length) - 1] ?? Number.NaN
