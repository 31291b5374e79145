// What is learned and logged before a request. Each gives `false` when it has stopped the turn instead.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Projection } from "../api/context.ts"
import { messageOf, warn } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import type { EndReason } from "../log/records.ts"
import { project, type Rendered } from "../session/projection.ts"
import { brief } from "../session/spill.ts"
import { ancestorsLimit } from "./budget.ts"
import { updateHeader } from "./header.ts"
import type { LiveAgent } from "./live-agent.ts"
import { byName, invoke } from "./registry.ts"

const stop = (agent: LiveAgent, reason: EndReason, error: string): false => {
  agent.log({ type: "step.stopped", reason, error: brief(error) })
  return false
}

/** Ends the turn, for a hook or a check that failed. */
export const failStep = (agent: LiveAgent, error: unknown): void =>
  void stop(agent, "failed", `Preparing the step failed: ${messageOf(error)}`)

/** Before a compaction's request: checks the limits, and updates the header. */
export const prepareSummary = (agent: LiveAgent): Effect.Effect<boolean> =>
  Effect.suspend(() => {
    const limit = agent.state.turn && ancestorsLimit(agent)
    return limit === undefined ? Effect.as(updateHeader(agent), true) : Effect.succeed(stop(agent, "limit", limit))
  })

/** Before a step's request: the same, and runs the `beforeStep` hooks and renders the context. */
export const prepareStep = Effect.fnUntraced(function* (agent: LiveAgent): Effect.fn.Return<boolean, unknown> {
  const { registry, handle } = agent
  const limit = ancestorsLimit(agent)
  if (limit !== undefined) return stop(agent, "limit", limit)

  for (const { beforeStep } of registry.hooks.items) {
    if (beforeStep === undefined) continue
    const verdict = yield* invoke(() =>
      beforeStep({ agent: handle, turn: agent.state.turns, step: (agent.state.turn?.steps ?? 0) + 1 }),
    )
    if (verdict?.stop !== undefined) return stop(agent, "cancelled", String(verdict.stop))
  }

  yield* updateHeader(agent)
  const rendered: Array<Rendered> = []
  for (const projection of byName(registry.projections.items)) rendered.push(yield* render(agent, projection))
  const changes = project(agent.state, byName(registry.sections.items), rendered)
  if (changes.length > 0) agent.log(...changes)
  return true
})

const asText = (rendered: string | undefined): string => {
  const text = String(rendered ?? "").trim()
  checkSize(Buffer.byteLength(text), MAX_CONTENT_BYTES, "It", "Let a tool read it.")
  return text
}

/** A projection's text now. One that fails is a warning. */
export const render = (agent: LiveAgent, { name, render, afterCompaction }: Projection): Effect.Effect<Rendered> =>
  afterCompaction && !agent.state.justCompacted
    ? Effect.succeed({ name, text: undefined })
    : Effect.matchCause(Effect.map(invoke(render), asText), {
        onSuccess: (text) => ({ name, text }),
        onFailure: (cause) => {
          warn(`The context "${name}" could not be rendered`, Cause.squash(cause))
          return { name, text: undefined }
        },
      })
