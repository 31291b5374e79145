// What the runtime itself costs: a long turn with an instant model and a plain tool.
import { atMost, count, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import { turn } from "../probe/turn.ts"

export const row: Row = async ({ compare, size }) => {
  const steps = size(1000, 3)
  const results = await compare(turn, {
    wakeline: { contender: "wakeline", steps },
    "pi-durable": { contender: "pi-durable", steps },
  })

  const label = `${count(steps)} steps with an instant model, CPU ms a step`
  return [{ label, values: pick(results, "cpuMs"), target: atMost(0.14, "pi-durable") }]
}
