// Opening a session that another process left, until its transcript is in hand.
import assert from "node:assert/strict"
import { atMost, count, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import { type Probe, SESSION, type Task } from "../probe/job.ts"
import { timed } from "../probe/meters.ts"

const CONTEXT_WINDOW = 200_000
const EVENTS_PER_STEP = 4

export const open: Probe = async ({ start, script, steps, contextWindow }) => {
  const { value, ms } = await timed(async () => {
    const host = await start()
    return { host, results: await (await host.open(SESSION)).results() }
  })
  const { host, results } = value

  if (contextWindow) assert(results.length > 0 && results.length < steps - 1, "The session was not compacted.")
  script.assertResults(results, contextWindow ? results.length : undefined)
  script.assertPlayed(0)
  const events = await host.countEvents?.(SESSION)
  await host.close()
  return { ms, liveSteps: results.length + 1, ...(events && { events }) }
}

export const openRow: Row = async ({ compare, sizes: { steps } }) => {
  const field = { wakeline: 5, floor: 5, "langgraph-delta": 3 }
  const results = await compare({ probe: "open", steps }, field, { probe: "turn", steps })

  return [{ label: `Open ${count(steps)} steps, ms`, values: pick(results, "ms"), target: atMost(3, "floor") }]
}

export const compactedRow: Row = async ({ compare, sizes: { steps, events } }) => {
  const short = await compare({ probe: "open", steps }, { wakeline: 5 }, { probe: "turn", steps })
  const history: Task = { probe: "turn", steps: events / EVENTS_PER_STEP, contextWindow: CONTEXT_WINDOW }
  const { wakeline: long } = await compare({ ...history, probe: "open" }, { wakeline: 5 }, history)

  const baseline = `${count(steps)} steps`
  return [
    {
      label: `Open ${count(long?.events ?? 0)} events, compacted to ${count(long?.liveSteps ?? 0)} steps, ms`,
      values: { wakeline: long?.ms, [baseline]: short.wakeline?.ms },
      target: atMost(2, baseline),
    },
  ]
}
