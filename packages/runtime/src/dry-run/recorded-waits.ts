// Durable calls in a rerun or a replay.
import * as Effect from "effect/Effect"
import { outcomeOf, recall, stepKey, storable } from "../agent/durable.ts"
import type { Durable } from "../api/tool.ts"
import type { Call } from "../session/state.ts"

/** A live tool's steps run for real. Its waits end at once, as they ended in the recording. */
export const recordedWaits = (session: string, { block, checkpoints = [] }: Call): Durable => {
  const wait = <A>(name: string): Effect.Effect<A, unknown> => {
    const point = checkpoints.find((point) => point.name === name && point.kind !== "step")
    return point ? recall<A>(point) : Effect.fail(`The recording has no wait named "${name}".`)
  }
  return {
    step: (name, run) =>
      Effect.flatMap(run({ key: stepKey(session, block.id, name) }), (value) =>
        outcomeOf({ value: storable(value, name) }),
      ),
    sleep: wait,
    waitFor: wait,
  }
}
