import { crc32 } from "node:zlib"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { messageOf } from "../errors.ts"
import { type CallBlock, type ReplyBlock, textOf } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { toJsonObject } from "../log/json.ts"
import { FailureKind, type Usage } from "../log/records.ts"
import { callKey } from "../log/rows.ts"
import { ModelError, type ModelRequest, type OnDelta, type Reply } from "../model/model.ts"
import { isTokenCount } from "../model/options.ts"
import { withCost } from "../model/prices.ts"
import { decodeReply } from "../model/reply.ts"
import { type Retry, withRetries } from "../model/retry.ts"
import { faultOfSummary } from "../session/compaction.ts"
import { requestOf } from "../session/request.ts"
import { brief } from "../session/spill.ts"
import type { State } from "../session/state.ts"
import { summaryRequest } from "../session/summary-request.ts"
import { hasBlock } from "../session/transcript.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import { modelFor } from "./header.ts"
import type { LiveAgent } from "./live-agent.ts"

type Outcome = Draft<"model.replied" | "model.failed" | "compaction.finished">

/** However a request fails, that is logged as its outcome. */
export const requestSpec = (agent: LiveAgent): TaskSpec => ({
  kind: "step",
  name: "The model",
  recover: (error, task) => conclude(agent, task, failure(error)),
})

export const askForReply = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> => {
  const onDelta: OnDelta = (type, text) => {
    if (typeof text === "string" && !task.isStopped) agent.registry.notify({ type, session: agent.id, text })
  }
  return Effect.flatMap(ask(agent, requestOf(state), onDelta), ({ content, stop, explanation, usage }) =>
    Effect.flatMap(withSoundCalls(agent, state, content), (content) =>
      conclude(agent, task, { type: "model.replied", content, stop, explanation, usage }),
    ),
  )
}

export const askForSummary = (agent: LiveAgent, task: Task, state: State): Effect.Effect<void, ModelError> =>
  Effect.flatMap(
    ask(agent, summaryRequest(state), () => {}),
    ({ content, stop, usage }) => {
      const summary = stop === "refusal" ? "" : textOf(content)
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
  request: ModelRequest,
  onDelta: OnDelta,
): Effect.Effect<Reply & { readonly usage: Usage }, ModelError> => {
  const model = modelFor(agent, request.model) ?? agent.settings.model
  const attempt = Effect.suspend(() => Effect.flatMap(model.generate(request, onDelta), decodeReply))
  const announce = (retry: Retry): Effect.Effect<void> =>
    agent.record(() => agent.log({ type: "model.retried", ...retry, error: brief(retry.error) }))

  return withRetries(attempt, agent.state.policy.maxRetries, announce).pipe(
    Effect.zipLeft(agent.host.pace.await),
    Effect.map((reply) => ({ ...reply, usage: withCost(reply.usage, agent.host.prices.get(request.model.id)) })),
  )
}

const conclude = (agent: LiveAgent, task: Task, outcome: Outcome): Effect.Effect<void> =>
  agent.conclude(task, () => {
    const { usage } = outcome
    if (usage) for (const ancestor of agent.ancestors) ancestor.log({ type: "child.spent", child: agent.id, usage })
    return agent.log(outcome)
  })

const failure = (error: unknown): Outcome => {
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
