// What is learned and logged before a request. Each gives `false` when it has stopped the turn instead.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Projection } from "../api/context.ts"
import { messageOf, warn } from "../errors.ts"
import type { EndReason } from "../log/records.ts"
import { project, type Rendered } from "../session/projection.ts"
import { overBudget } from "../session/usage.ts"
import type { Core } from "./core.ts"
import { updateHeader } from "./header.ts"
import { byName, invoke } from "./registry.ts"

const stop = (core: Core, reason: EndReason, error: string): false => {
  core.log({ type: "step.stopped", reason, error })
  return false
}

const ancestorsLimit = ({ ancestors }: Core): string | undefined =>
  ancestors.map(({ state }) => overBudget(state.limits, state.spent)).find((limit) => limit !== undefined)

export const prepareSummary = (core: Core): Effect.Effect<boolean> =>
  Effect.suspend(() => {
    const limit = core.state.turn && ancestorsLimit(core)
    return limit === undefined ? Effect.as(updateHeader(core), true) : Effect.succeed(stop(core, "limit", limit))
  })

export const prepareStep = Effect.fnUntraced(
  function* (core: Core): Effect.fn.Return<boolean, unknown> {
    const { registry, handle: agent } = core
    const limit = ancestorsLimit(core)
    if (limit !== undefined) return stop(core, "limit", limit)

    for (const { beforeStep } of registry.hooks.items) {
      if (beforeStep === undefined) continue
      const verdict = yield* invoke(() =>
        beforeStep({ agent, turn: core.state.turns, step: (core.state.turn?.steps ?? 0) + 1 }),
      )
      if (verdict?.stop !== undefined) return stop(core, "cancelled", String(verdict.stop))
    }

    yield* updateHeader(core)
    const rendered: Array<Rendered> = []
    for (const projection of byName(registry.projections.items)) rendered.push(yield* render(core, projection))
    const changes = project(core.state, byName(registry.sections.items), rendered)
    if (changes.length > 0) core.log(...changes)
    return true
  },
  (preparing, core) =>
    Effect.catchAllCause(preparing, (cause) =>
      Effect.sync(() => stop(core, "failed", `Preparing the step failed: ${messageOf(Cause.squash(cause))}`)),
    ),
)

const render = (core: Core, { name, render, afterCompaction }: Projection): Effect.Effect<Rendered> =>
  afterCompaction && !core.state.justCompacted
    ? Effect.succeed({ name, text: undefined })
    : Effect.matchCause(invoke(render), {
        onSuccess: (text) => ({ name, text: String(text ?? "").trim() }),
        onFailure: (cause) => {
          warn(`The context "${name}" could not be rendered`, Cause.squash(cause))
          return { name, text: undefined }
        },
      })
