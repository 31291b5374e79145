// A long turn through each provider's SDK, with a context that grows and replies that come in many deltas.
import { atMost, type Line, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import type { Workload } from "../probe/host.ts"
import { turn } from "../probe/turn.ts"

const APIS = [
  ["messages", "`anthropic()`"],
  ["chat", "`openai()`, Chat Completions"],
  ["responses", "`openai()`, Responses"],
] as const

export const row: Row = async ({ compare, size, server }) => {
  const steps = size(150, 3)
  const lines: Array<Line> = []
  for (const [dialect, title] of APIS) {
    const by = (contender: Workload["contender"]): Workload => ({ contender, steps, remote: { server, dialect } })
    const peer = dialect === "messages" && { "pi-durable": by("pi-durable") }
    const results = await compare(turn, { wakeline: by("wakeline"), sdk: by("sdk"), ...peer }, { repeats: 5 })

    const label = `${steps} steps over HTTP, ${title}, CPU ms a step`
    lines.push({ label, values: pick(results, "cpuMs"), target: atMost(0.8, "sdk") })
  }
  return lines
}
