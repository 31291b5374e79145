import { crc32 } from "node:zlib"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { notEffect4 } from "../effect4.ts"
import { messageOf } from "../errors.ts"
import { type CallBlock, type ReplyBlock, textOf } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { toJsonObject } from "../log/json.ts"
import { FailureKind, type Usage } from "../log/records.ts"
import { callKey } from "../log/rows.ts"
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
import { hasBlock } from "../session/transcript.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import { modelFor, spareModel } from "./header.ts"
import type { LiveAgent } from "./live-agent.ts"
import { budgetReached } from "./prepare-step.ts"

type Outcome = Draft<"model.replied" | "model.failed" | "compaction.finished">

/** However a request fails, that is logged as its outcome. */
export const requestSpec = (agent: LiveAgent): TaskSpec => ({
  kind: "step",
  name: "The model",
  recover: (error, task) => fail(agent, task, error),
})

export const askForReply = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> => {
  const onDelta: OnDelta = (type, text) => {
    if (typeof text === "string" && !task.isStopped) agent.stream({ type, session: agent.id, text })
  }
  return Effect.flatMap(ask(agent, state, requestOf, onDelta), ({ content, stop, explanation, usage }) =>
    Effect.flatMap(withSoundCalls(agent, state, content), (content) =>
      conclude(agent, task, { type: "model.replied", content, stop, explanation, usage }),
    ),
  )
}

export const askForSummary = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> =>
  Effect.flatMap(
    ask(agent, state, summaryRequest, () => {}),
    ({ content, stop, usage }) => {
      if (stop === "refusal") {
        // Without a fallback to turn to, the history is offered again as plain text.
        const kind = spareModel(agent) ? "rejected" : "summary"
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

const chargeAncestors = (agent: LiveAgent, usage: Usage | undefined): void => {
  if (usage) for (const ancestor of agent.ancestors) ancestor.log({ type: "child.spent", child: agent.id, usage })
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

// The strictest rules among the providers, so that a session can move between them.
const CALL_ID = /^[a-zA-Z0-9_-]{1,40}$/
const NOT_IN_A_NAME = /[^a-zA-Z0-9_-]/g

/** Gives each call an id that is new in the session, and a name and input that any provider takes back. */
const withSoundCalls = Effect.fnUntraced(function* (
  agent: LiveAgent,
  { seq, parent, transcript }: State,
  content: ReadonlyArray<ReplyBlock>,
): Effect.fn.Return<ReadonlyArray<ReplyBlock>> {
  const taken = new Set<string>()
  // A child may have begun from its parent's transcript, whose calls are not in its own log.
  const isInherited = (id: string): boolean =>
    parent !== null && hasBlock(transcript, (block) => block.type === "call" && block.id === id)
  const isFree = (id: string): Effect.Effect<boolean> =>
    CALL_ID.test(id) && !taken.has(id) && !isInherited(id)
      ? Effect.match(agent.journal.find(callKey(id)), { onSuccess: (used) => !used, onFailure: () => false })
      : Effect.succeed(false)

  const blocks: Array<ReplyBlock> = []
  for (const [index, block] of content.entries()) {
    if (block.type !== "call") {
      blocks.push(block)
      continue
    }
    const id = (yield* isFree(block.id)) ? block.id : `wl_${crc32(agent.id).toString(36)}_${seq}_${index}`
    taken.add(id)
    blocks.push({
      ...block,
      ...soundInput(block),
      id,
      name: block.name.replace(NOT_IN_A_NAME, "_").slice(0, 64) || "_",
    })
  }
  return blocks
})

const soundInput = ({ input }: CallBlock): Pick<CallBlock, "input" | "malformed"> => {
  try {
    return { input: toJsonObject(input, "the arguments") }
  } catch (error) {
    return { input: {}, malformed: messageOf(error) }
  }
}
