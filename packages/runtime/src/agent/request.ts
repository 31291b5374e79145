// Makes a model request for a step or a compaction, and logs its outcome.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { notEffect4 } from "../effect4.ts"
import { textOf } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { FailureKind, type Usage } from "../log/records.ts"
import { ModelError, type ModelRequest, type OnDelta, type Reply } from "../model/model.ts"
import { isTokenCount } from "../model/options.ts"
import { withCost } from "../model/prices.ts"
import { decodeReply, knownUsage } from "../model/reply.ts"
import { type Retry, withRetries } from "../model/retry.ts"
import { faultOfSummary } from "../session/compaction.ts"
import { requestOf } from "../session/request.ts"
import { brief } from "../session/spill.ts"
import type { State } from "../session/state.ts"
import { summaryRequest } from "../session/summary-request.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import { budgetReached, chargeAncestors } from "./budget.ts"
import { modelFor, unusedFallback } from "./header.ts"
import type { LiveAgent } from "./live-agent.ts"
import { withValidCalls } from "./valid-calls.ts"

type Outcome = Draft<"model.replied" | "model.failed" | "compaction.finished">

/** However a request fails, that is logged as its outcome. */
export const requestSpec = (agent: LiveAgent): TaskSpec => ({
  kind: "step",
  name: "The model",
  recover: (error, task) => fail(agent, task, error),
})

/** The request of a step, whose output is streamed to listeners. */
export const askForReply = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> => {
  const onDelta: OnDelta = (type, text) => {
    if (typeof text === "string" && !task.isStopped) agent.stream({ type, session: agent.id, text })
  }
  return Effect.flatMap(ask(agent, state, requestOf, onDelta), ({ content, stop, explanation, usage }) =>
    Effect.flatMap(withValidCalls(agent, state, content), (content) =>
      conclude(agent, task, { type: "model.replied", content, stop, explanation, usage }),
    ),
  )
}

/** The request of a compaction. */
export const askForSummary = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> =>
  Effect.flatMap(
    ask(agent, state, summaryRequest, () => {}),
    ({ content, stop, usage }) => {
      if (stop === "refusal") {
        // Without a fallback to turn to, the history is offered again as plain text.
        const kind = unusedFallback(agent) ? "rejected" : "summary"
        const error = "the model refused to write a summary"
        return conclude(agent, task, { type: "model.failed", kind, error, refused: true, usage })
      }

      const summary = textOf(content)
      const error = faultOfSummary(state, summary)
      const outcome: Outcome = error
        ? { type: "model.failed", kind: "summary", error, usage }
        : { type: "compaction.finished", summary, usage }
      return conclude(agent, task, outcome)
    },
  )

/** Makes a request, with retries. */
const ask = (
  agent: LiveAgent,
  state: State,
  build: (state: State, files: boolean) => ModelRequest,
  onDelta: OnDelta,
): Effect.Effect<Reply & { readonly usage: Usage }, ModelError> => {
  const model = modelFor(agent, state.header.model) ?? agent.settings.model
  const request = build(state, model.files === true)
  const attempt = Effect.suspend(() => Effect.flatMap(notEffect4(model.generate(request, onDelta)), decodeReply))
  const isAffordable = (error: ModelError): boolean => budgetReached(agent, wasted(agent, error)) === undefined
  const announce = ({ attempt, error, waitMs }: Retry): Effect.Effect<void> =>
    agent.record(() => {
      const usage = wasted(agent, error)
      chargeAncestors(agent, usage)
      return agent.log({ type: "model.retried", attempt, error: brief(error.message), waitMs, usage })
    })

  return withRetries(attempt, { max: agent.state.policy.maxRetries, isAffordable, announce }).pipe(
    Effect.zipLeft(agent.host.pace.await),
    Effect.map((reply) => ({ ...reply, usage: withCost(reply.usage, agent.host.prices, request.model) })),
  )
}

/** What a failed attempt is known to have cost. */
const wasted = (agent: LiveAgent, error: unknown): Usage | undefined => {
  const tokens = error instanceof ModelError ? knownUsage(error) : undefined
  return tokens && withCost(tokens, agent.host.prices, agent.state.header.model)
}

const conclude = (agent: LiveAgent, task: Task, outcome: Outcome): Effect.Effect<void> =>
  agent.conclude(task, () => {
    chargeAncestors(agent, outcome.usage)
    return agent.log(outcome)
  })

/** When it was a budget that ended the retries, the turn ends at that limit. */
const fail = (agent: LiveAgent, task: Task, error: unknown): Effect.Effect<void> =>
  agent.conclude(task, () => {
    const failed = { ...failure(error), usage: wasted(agent, error) }
    const limit = failed.kind === "transient" ? budgetReached(agent, failed.usage) : undefined
    chargeAncestors(agent, failed.usage)
    return limit === undefined
      ? agent.log(failed)
      : agent.log(failed, { type: "step.stopped", reason: "limit", error: limit })
  })

const failure = (error: unknown): Draft<"model.failed"> => {
  const { kind, window } = error instanceof ModelError ? error : { kind: undefined, window: undefined }
  return {
    type: "model.failed",
    kind: Schema.is(FailureKind)(kind) ? kind : "rejected",
    error: brief(error),
    window: isTokenCount(window) ? window : undefined,
  }
}
