// One node of a shop whose model is scripted. Its tools write each of their side effects to a shared ledger.

import { once } from "node:events"
import { appendFileSync } from "node:fs"
import { createInterface } from "node:readline"
import { setTimeout } from "node:timers/promises"
import { createRuntime, textOf, tool } from "wakeline"
import { postgres } from "wakeline/cluster"
import { serve } from "wakeline/server"
import { scriptedModel } from "wakeline/testing"

const { url, runner, port, token, ledger, modelMs, leaseMs } = JSON.parse(process.argv[2] ?? "")

// Should the test die, its nodes must not outlive it.
process.stdin.on("end", () => process.exit(1)).resume()

const record = (order: unknown): void => appendFileSync(ledger, `${JSON.stringify({ order, pid: process.pid })}\n`)

const charge = tool({
  name: "charge",
  description: "Charges for an order",
  input: { type: "object" },
  run: async ({ order }) => {
    record(order)
    await setTimeout(20)
    return "charged"
  },
})

const linger = tool({
  name: "linger",
  description: "Charges for an order, and returns when the process is continued",
  input: { type: "object" },
  run: async ({ order }) => {
    record(order)
    await once(process, "SIGCONT")
    record(`${order} returned`)
    return "late"
  },
})

/** A message is the name of a tool and an order. Any other text is that tool's result. */
const model = scriptedModel(async ({ latest }) => {
  await setTimeout(modelMs)
  const [, name, order] = /^(charge|linger) (\S+)$/.exec(textOf(latest.at(-1)?.content ?? [])) ?? []
  return name && order ? { calls: [{ name, input: { order } }] } : "done"
})

const runtime = await createRuntime({
  db: postgres(url, { runner, leaseMs }),
  model,
  agents: { shop: { tools: [charge, linger] } },
})
// A line on stdin is a schedule to set, which goes to whichever node has its session.
createInterface(process.stdin).on("line", (line) => {
  const { session, ...schedule } = JSON.parse(line)
  void runtime.using(session, (agent) => agent.schedule(schedule), { definition: "shop" })
})
const server = await serve({ runtime, port, token, definition: "shop" })
const stopping = once(process, "SIGTERM")
console.log("ready")

await stopping
await Promise.all([server.close(), runtime.close({ drainMs: 20_000 })])
process.exit(0)
