// Sleeping sessions and their timers. `probe/timers.ts` measures them.
import { atMost, count, pick, under } from "../harness/line.ts"
import type { Results, Row } from "../harness/row.ts"

const FEW = 100
const SPACED = 30

export const timersRow: Row = async ({ compare, sizes: { sleepers, idleAgents: burst } }) => {
  const field = { wakeline: 1 }
  const sleeping = (agents: number): Promise<Results> =>
    compare({ probe: "asleep", steps: 1, agents }, { wakeline: 3 }, { probe: "fallAsleep", steps: 1, agents })
  const [many, few] = [await sleeping(sleepers), await sleeping(FEW)]
  const punctual = await compare({ probe: "punctual", steps: 1, agents: SPACED }, field)
  const together = await compare({ probe: "together", steps: 1, agents: burst }, field)

  const baseline = `${FEW} sessions`
  const beside = (figure: string, unit: string) => ({
    label: `${count(sleepers)} sleeping sessions, ${unit}`,
    values: { ...pick(many, figure), [baseline]: few.wakeline?.[figure] },
    target: atMost(1.2, baseline),
  })
  const label = `${count(burst)} timers at once`
  return [
    beside("cpu", "CPU ms a second"),
    beside("megabytes", "MB of heap"),
    { label: "From a timer's time to its request, worst ms", values: pick(punctual, "lastMs"), target: under(1000) },
    { label: `${label}, most sessions open`, values: pick(together, "mostOpen"), target: under(600) },
    { label: `${label}, ms to the last request`, values: pick(together, "lastMs") },
  ]
}
