// `runtime.check` on many stored sessions, beside opening each of them.
import assert from "node:assert/strict"
import { join } from "node:path"
import { monitorEventLoopDelay } from "node:perf_hooks"
import { createRuntime, type Extension, type Runtime, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { atMost, count, under } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { liveHeap, timed } from "../probe/meters.ts"
import { ANSWER, PROMPT, resultOf, SYSTEM, TOOL } from "../probe/script.ts"

/** As many as a check has open at once. */
const AT_ONCE = 8

interface Stored {
  readonly sessions: number
  readonly steps: number
}

const open = (directory: string, steps: number, ...use: ReadonlyArray<Extension>): Promise<Runtime> => {
  const { name, description, schema } = TOOL
  const tools = [tool({ name, description, input: schema, run: ({ n }) => resultOf(Number(n)) })]
  const model = scriptedModel(({ step }) => (step < steps - 1 ? { calls: [{ name, input: { n: step } }] } : ANSWER))
  const agents = { worker: { system: SYSTEM, tools, use } }
  return createRuntime({ db: join(directory, "check.db"), durability: "process", model, agents })
}

const forEachId = async (sessions: number, work: (id: string) => Promise<void>): Promise<void> => {
  let next = 0
  const worker = async (): Promise<void> => {
    while (next < sessions) await work(String(next++))
  }
  await Promise.all(Array.from({ length: AT_ONCE }, worker))
}

export const store: Probe<Stored> = async ({ sessions, steps }, directory) => {
  const runtime = await open(directory, steps)
  await forEachId(sessions, async (id) => {
    const agent = await runtime.agent({ id, definition: "worker" })
    assert.equal((await (await agent.followup(PROMPT)).result()).text, ANSWER)
    await agent.close()
  })
  await runtime.close()
  return {}
}

export const check: Probe<Stored> = async ({ sessions, steps }, directory) => {
  let judged = 0
  const runtime = await open(directory, steps, (ctx) => ctx.hook({ beforeTool: () => void judged++ }))
  const openAll = (): Promise<void> => forEachId(sessions, async (id) => (await runtime.agent({ id })).close())

  // The heap is looked at in a pass of its own, as a collection holds the event loop. It also warms the disk's cache.
  const heaps: Array<number> = []
  let opened = 0
  const marks = [Math.ceil(sessions / 10), sessions]
  const watched = await open(directory, steps, () => marks.includes(++opened) && heaps.push(liveHeap() / 1e6))
  await watched.check()
  await watched.close()

  const opening = await timed(openAll)
  const delay = monitorEventLoopDelay({ resolution: 1 })
  const checking = await timed(() => {
    delay.enable()
    return runtime.check().finally(() => delay.disable())
  })

  assert.deepEqual([checking.value, judged], [{ sessions, findings: [] }, sessions * (steps - 1)])
  await runtime.close()
  const [early = 0, late = 0] = heaps
  return { checkMs: checking.cpuMs, openMs: opening.cpuMs, early, late, heldMs: delay.max / 1e6 }
}

export const row: Row = async ({ compare, size }) => {
  const stored = { sessions: size(10_000, 2), steps: size(30, 2) }
  const { wakeline: got = {} } = await compare(check, { wakeline: stored }, { after: store, repeats: 1 })

  const label = `Checking ${count(stored.sessions)} sessions of ${stored.steps} steps`
  return [
    { label: `${label}, CPU ms`, values: { wakeline: got.checkMs, opening: got.openMs }, target: atMost(2, "opening") },
    {
      label: `${label}, heap MB at the end`,
      values: { wakeline: got.late, "after a tenth": got.early },
      target: atMost(1.2, "after a tenth"),
    },
    { label: `${label}, longest hold of the event loop, ms`, values: { wakeline: got.heldMs }, target: under(100) },
  ]
}
