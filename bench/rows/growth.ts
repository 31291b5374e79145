// How cost grows with size, and for how long work on stored sessions holds the event loop.
import assert from "node:assert/strict"
import { randomBytes } from "node:crypto"
import { createReadStream, createWriteStream } from "node:fs"
import { join } from "node:path"
import { pipeline } from "node:stream/promises"
import { type Agent, createRuntime, type Runtime, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { atMost, count, type Line, upTo } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { liveHeap, longestStall, timed } from "../probe/meters.ts"

const noise = (chars: number): string => randomBytes((chars * 3) / 4).toString("base64")
const range = (length: number): ReadonlyArray<number> => Array.from({ length }, (_, n) => n)

const inTurn = async (times: number, work: (n: number) => Promise<unknown>): Promise<void> => {
  for (const n of range(times)) await work(n)
}

/** Its model calls `work` until the session has had `steps` replies. */
const open = (db: string, steps = 0): Promise<Runtime> => {
  const model = scriptedModel(({ step }) => (step < steps ? { calls: [{ name: "work", input: { step } }] } : "ok"), {
    contextWindow: 1e9,
  })
  return createRuntime({ db, durability: "process", model })
}

const work = (run: () => string | ReadonlyArray<{ type: "image"; mediaType: "image/png"; data: string }>) =>
  tool({ name: "work", description: "Works", input: { type: "object" }, run })

const answer = async (agent: Agent): Promise<void> =>
  assert.equal((await (await agent.followup("go")).result()).reason, "completed")

interface Load {
  /** The smaller size. */
  readonly size: number
  readonly takesSteps?: boolean
  /** Prepares, and gives what is to be measured. */
  readonly prepare: (agent: Agent, size: number, runtime: Runtime) => Promise<() => Promise<unknown>>
}

const LOADS: Readonly<Record<string, Load>> = {
  "images of 300 KB in a turn": { size: 10, takesSteps: true, prepare: async (agent) => () => answer(agent) },
  "queued messages of 20 KB": {
    size: 50,
    prepare: async (agent, size) => () => inTurn(size, () => agent.inject(noise(20_000))),
  },
  "memory keys of 20 KB": {
    size: 50,
    prepare: async (agent, size) => () => inTurn(size, (n) => agent.ctx.memory("m").set({ [n]: noise(20_000) })),
  },
  "messages to a closed session": {
    size: 500,
    prepare: async (agent, size, runtime) => {
      await agent.close()
      return () => inTurn(size, () => runtime.send(agent.id, "followup", "hello"))
    },
  },
  "injects delivered at once": {
    size: 900,
    prepare: async (agent, size) => {
      await Promise.all(range(size).map((n) => agent.inject(`note ${n}`)))
      return () => answer(agent)
    },
  },
}

const shot = work(() => [{ type: "image", mediaType: "image/png", data: noise(300_000) }])

export const grow: Probe<{ readonly scale: number }> = async ({ scale }, directory) => {
  const figures: Record<string, number> = {}
  let runs = 0
  for (const [name, { size, takesSteps, prepare }] of Object.entries(LOADS)) {
    const cpuMs = async (times: number): Promise<number> => {
      const n = Math.ceil(size * scale * times)
      const runtime = await open(join(directory, `${runs++}.db`), takesSteps ? n : 0)
      const agent = await runtime.agent({ tools: [shot] })
      const measured = await prepare(agent, n, runtime)
      const { cpuMs } = await timed(() => measured().then(() => agent.close()))
      await runtime.close()
      return cpuMs
    }
    // Without a warm-up, the compiler's work would flatter the ratio.
    await cpuMs(3)
    // The small size is mostly noise unless it is measured several times.
    figures[`${name} 1`] = ((await cpuMs(1)) + (await cpuMs(1)) + (await cpuMs(1))) / 3
    figures[`${name} 10`] = await cpuMs(10)
  }
  return figures
}

interface Stored {
  readonly steps: number
  readonly sessions: number
}

export const stall: Probe<Stored> = async ({ steps, sessions }, directory) => {
  const [runtime, other] = [await open(join(directory, "a.db"), steps), await open(join(directory, "b.db"))]
  const agent = await runtime.agent({ id: "s", tools: [work(() => noise(4000))], limits: { steps: steps + 1 } })
  await answer(agent)
  await agent.close()
  const create = (length: number) => Promise.all(range(length).map(async () => (await other.agent()).close()))
  await create(sessions / 10)
  const cutoff = Date.now()
  await inTurn(9, () => create(sessions / 10))

  const file = join(directory, "s.jsonl")
  const jobs: Readonly<Record<string, () => Promise<unknown>>> = {
    list: async () => assert.equal((await other.sessions()).length, sessions),
    search: () => other.sessions({ search: "absent" }),
    prune: async () => assert((await other.prune({ olderThanMs: Date.now() - cutoff })).length >= sessions / 10),
    messages: () => runtime.messages("s"),
    request: () => runtime.request("s", Math.min(steps, 200)),
    replay: () => runtime.replay("s"),
    fork: () => runtime.fork("s"),
    export: () => pipeline(runtime.export("s"), createWriteStream(file)),
    import: () => other.import(createReadStream(file)),
    delete: () => runtime.delete("s"),
  }
  const figures: Record<string, number> = {}
  for (const [name, job] of Object.entries(jobs)) {
    // So that no job pays for the garbage of the one before.
    liveHeap()
    figures[name] = await longestStall(job)
  }
  await Promise.all([runtime.close(), other.close()])
  return figures
}

export const row: Row = async ({ compare, size }) => {
  const scale = size(1, 0.01)
  const stored = size({ steps: 3000, sessions: 3000 }, { steps: 2, sessions: 10 })
  const { wakeline: cpu = {} } = await compare(grow, { wakeline: { scale } }, { repeats: 1 })
  const { wakeline: stalls = {} } = await compare(stall, { wakeline: stored }, { repeats: 1 })

  const growth = Object.entries(LOADS).map(
    ([name, load]): Line => ({
      label: `${count(Math.ceil(10 * scale * load.size))} ${name}, CPU ms`,
      values: { wakeline: cpu[`${name} 10`], "a tenth": cpu[`${name} 1`] },
      target: atMost(12, "a tenth"),
    }),
  )
  const holds = Object.entries(stalls).map(([name, ms], index): Line => {
    const of = index < 3 ? `${count(stored.sessions)} sessions` : `${count(stored.steps)} steps`
    return { label: `Longest stall in \`${name}\` of ${of}, ms`, values: { wakeline: ms }, target: upTo(50) }
  })
  return [...growth, ...holds]
}
