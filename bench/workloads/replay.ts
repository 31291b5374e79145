// Replaying a turn that another process ran.
import assert from "node:assert/strict"
import { atMost, count } from "../harness/line.ts"
import type { Row } from "../harness/row.ts"
import { type Probe, SESSION, type Task } from "../probe/job.ts"
import { timed } from "../probe/meters.ts"

export const replay: Probe = async ({ start, script, steps }) => {
  const host = await start()
  const { value: requests, ms } = await timed(async () => host.replay?.(SESSION))

  assert.equal(requests, steps)
  script.assertPlayed(0)
  await host.close()
  return { msPerStep: ms / steps }
}

export const replayRow: Row = async ({ compare, sizes: { steps } }) => {
  const turn: Task = { probe: "turn", steps }
  const live = await compare(turn, { wakeline: 5 })
  const replayed = await compare({ probe: "replay", steps }, { wakeline: 5 }, turn)

  return [
    {
      label: `Replay ${count(steps)} steps, ms a step`,
      values: { wakeline: replayed.wakeline?.msPerStep, "the live turn": live.wakeline?.msPerStep },
      target: atMost(1, "the live turn"),
    },
  ]
}
