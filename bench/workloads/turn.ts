// One long turn with an instant model: the time that a step takes, and the disk that the turn leaves.
import assert from "node:assert/strict"
import { readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { atMost, count, pick } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import { type Probe, SESSION } from "../probe/job.ts"
import { timed } from "../probe/meters.ts"
import { ANSWER } from "../probe/script.ts"

const bytesIn = (directory: string): number =>
  readdirSync(directory, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(directory, name)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0)

export const turn: Probe = async ({ start, script, steps, directory, server, contextWindow }) => {
  const host = await start()
  const session = await host.open(SESSION)
  const { value: answer, ms, cpuMs } = await timed(() => session.turn())

  assert.equal(answer, ANSWER)
  if (!server) script.assertPlayed(1)
  const results = await session.results()
  script.assertResults(results, contextWindow ? results.length : undefined)
  await host.close()

  const bytes = bytesIn(directory)
  return { msPerStep: ms / steps, cpuMsPerStep: cpuMs / steps, ...(bytes > 0 && { megabytes: bytes / 1e6 }) }
}

export const turnRow: Row = async ({ compare, sizes: { steps } }) => {
  const field = { wakeline: 5, floor: 5, "log-only": 5, pi: 5, "langgraph-delta": 1, "langgraph-default": 1 }
  const normal = await compare({ probe: "turn", steps }, field)
  const full = await compare(
    { probe: "turn", steps, durability: "power" },
    { wakeline: 3, floor: 3, "langgraph-delta": 1 },
  )

  const label = `A turn of ${count(steps)} steps`
  return [
    { label: `${label}, ms a step`, values: pick(normal, "msPerStep"), target: atMost(3, "floor") },
    { label: `${label}, \`power\`, ms a step`, values: pick(full, "msPerStep") },
    { label: `${label}, MB on disk`, values: pick(normal, "megabytes"), target: atMost(2.5, "floor") },
  ]
}

export const longRow: Row = async ({ compare, sizes: { steps, longSteps } }) => {
  const short = await compare({ probe: "turn", steps }, { wakeline: 5 })
  const long = await compare({ probe: "turn", steps: longSteps }, { wakeline: 3, floor: 3 })

  return [
    {
      label: `A turn of ${count(longSteps)} steps, ms a step`,
      values: { ...pick(long, "msPerStep"), "the short turn": short.wakeline?.msPerStep },
      target: atMost(1.3, "the short turn"),
    },
  ]
}
