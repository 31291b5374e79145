// Loading a library's main entry point in a fresh process.
import { atMost, pick } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { timed } from "../probe/meters.ts"

const PEER_PACKAGE: string = "@earendil-works/pi-durable"

export const load: Probe<{ isPeer: boolean }> = async ({ isPeer }) => {
  const { cpuMs } = await timed(() => (isPeer ? import(PEER_PACKAGE) : import("wakeline")))
  return { cpuMs }
}

export const row: Row = async ({ compare }) => {
  const results = await compare(load, { wakeline: { isPeer: false }, "pi-durable": { isPeer: true } }, { repeats: 11 })
  return [{ label: '`import "wakeline"`, CPU ms', values: pick(results, "cpuMs"), target: atMost(1.5, "pi-durable") }]
}
