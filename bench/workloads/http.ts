// The turn again, through each contender's own Anthropic client.
import { atMost, count, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"

export const httpRow: Row = async ({ compare, server, sizes: { httpSteps: steps } }) => {
  const normal = await compare({ probe: "turn", steps, server }, { wakeline: 3, sdk: 3, pi: 3, "langgraph-delta": 1 })

  return [
    {
      label: `${count(steps)} steps over loopback HTTP, client CPU ms a step`,
      values: pick(normal, "cpuMsPerStep"),
      target: atMost(1, "pi"),
    },
  ]
}
