// How soon readers get a reply's tokens, and what they cost.
import { atMost, pick, under } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"

const READERS = 300

export const streamRow: Row = async ({ compare, sizes: { httpSteps: steps } }) => {
  const tokens = await compare({ probe: "tokens", steps: 1 }, { wakeline: 3 })
  const one = await compare({ probe: "readers", steps, readers: 1 }, { wakeline: 3 })
  const many = await compare({ probe: "readers", steps, readers: READERS }, { wakeline: 3 })
  return [
    {
      label: "A token to a reader in another process, slowest, ms",
      values: pick(tokens, "slowest"),
      target: under(500),
    },
    { label: "Writes while a reply streams to no reader", values: pick(tokens, "writes"), target: under(1) },
    {
      label: `${READERS} readers of one session, CPU ms a step`,
      values: { ...pick(many, "ms"), "one reader": one.wakeline?.ms },
      target: atMost(30, "one reader"),
    },
  ]
}
