// Steps that use the coding tools, in a git repository, with an instant model.
import { atMost, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import { turn } from "../probe/turn.ts"

export const row: Row = async ({ compare, size }) => {
  const steps = size(150, 2)
  const ours = { contender: "wakeline", steps } as const
  const theirs = { contender: "pi-durable", steps } as const

  const read = await compare(turn, {
    wakeline: { ...ours, work: "read" },
    "a plain tool": ours,
    "pi-durable": { ...theirs, work: "read" },
  })
  const bash = await compare(turn, {
    wakeline: { ...ours, work: "bash" },
    sandboxed: { ...ours, work: "sandboxed" },
    "pi-durable": { ...theirs, work: "bash" },
  })

  const { wakeline: unconfined, sandboxed, ...peer } = pick(bash, "cpuMs")
  return [
    { label: "A `read_file` step, CPU ms", values: pick(read, "cpuMs"), target: atMost(4, "a plain tool") },
    {
      label: "A `bash` step, unconfined, CPU ms",
      values: { wakeline: unconfined, ...peer },
      target: atMost(1.3, "pi-durable"),
    },
    {
      label: "A `bash` step, sandboxed (the peer's is not), CPU ms",
      values: { wakeline: sandboxed, ...peer },
      target: atMost(2.5, "pi-durable"),
    },
  ]
}
