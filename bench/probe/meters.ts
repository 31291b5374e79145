import assert from "node:assert/strict"

interface Timed<A> {
  readonly value: A
  readonly ms: number
  /** User and system time, on all of the process's threads. */
  readonly cpuMs: number
}

export const timed = async <A>(work: () => Promise<A>): Promise<Timed<A>> => {
  const cpu = process.cpuUsage()
  const began = performance.now()
  const value = await work()
  const ms = performance.now() - began
  const { user, system } = process.cpuUsage(cpu)
  return { value, ms, cpuMs: (user + system) / 1000 }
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
