import { crc32 } from "node:zlib"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { messageOf } from "../errors.ts"
import { type CallBlock, type ReplyBlock, textOf } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { toJsonObject } from "../log/json.ts"
import type { Usage } from "../log/records.ts"
import { callKey } from "../log/rows.ts"
import { ModelError, type ModelRequest, type OnDelta, type Reply } from "../model/model.ts"
import { withCost } from "../model/prices.ts"
import { withRetries } from "../model/retry.ts"
import { faultOfSummary } from "../session/compaction.ts"
import { requestOf } from "../session/request.ts"
import type { State } from "../session/state.ts"
import { summaryRequest } from "../session/summary-request.ts"
import { hasBlock } from "../session/transcript.ts"
import type { Core } from "./core.ts"
import { modelFor } from "./header.ts"

type Outcome = Draft<"model.replied" | "model.failed" | "compaction.finished">

export const askForReply = (core: Core, state: State): Effect.Effect<void> => {
  const onDelta: OnDelta = (type, text) => core.registry.notify({ type, session: core.id, text })
  return ask(core, requestOf(state), onDelta, ({ content, stop, explanation }, usage) =>
    Effect.map(withSoundCalls(core, state, content), (content) => ({
      type: "model.replied",
      content,
      stop,
      explanation,
      usage,
    })),
  )
}

export const askForSummary = (core: Core, state: State): Effect.Effect<void> =>
  ask(
    core,
    summaryRequest(state),
    () => {},
    ({ content, stop }, usage) => {
      const summary = stop === "refusal" ? "" : textOf(content)
      const error = faultOfSummary(state, summary)
      return Effect.succeed(
        error
          ? { type: "model.failed", kind: "summary", error, usage }
          : { type: "compaction.finished", summary, usage },
      )
    },
  )

/** Makes a request, with retries, and logs whatever comes of it. */
const ask = (
  core: Core,
  request: ModelRequest,
  onDelta: OnDelta,
  accept: (reply: Reply, usage: Usage) => Effect.Effect<Outcome>,
): Effect.Effect<void> => {
  const model = modelFor(core, request.model) ?? core.settings.model
  const attempt = Effect.suspend(() => model.generate(request, onDelta))

  return withRetries(attempt, (retry) => core.record(() => core.log({ type: "model.retried", ...retry }))).pipe(
    Effect.zipLeft(core.host.pace.await),
    Effect.flatMap((reply) => accept(reply, withCost(reply.usage, core.host.prices.get(request.model.id)))),
    Effect.catchAllCause((cause) => Effect.succeed(failure(Cause.squash(cause)))),
    Effect.flatMap((outcome) =>
      core.record(() => {
        const { usage } = outcome
        if (usage) for (const ancestor of core.ancestors) ancestor.log({ type: "child.spent", child: core.id, usage })
        return core.log(outcome)
      }),
    ),
  )
}

const failure = (error: unknown): Outcome =>
  error instanceof ModelError
    ? { type: "model.failed", kind: error.kind, error: error.message, window: error.window }
    : { type: "model.failed", kind: "rejected", error: messageOf(error) }

// The strictest rules among the providers, so that a session can move between them.
const CALL_ID = /^[a-zA-Z0-9_-]{1,40}$/
const NOT_IN_A_NAME = /[^a-zA-Z0-9_-]/g

/** Gives each call an id that is new in the session, and a name and input that any provider takes back. */
const withSoundCalls = Effect.fnUntraced(function* (
  core: Core,
  { seq, parent, transcript }: State,
  content: ReadonlyArray<ReplyBlock>,
): Effect.fn.Return<ReadonlyArray<ReplyBlock>> {
  const taken = new Set<string>()
  // A child may have begun from its parent's transcript, whose calls are not in its own log.
  const isInherited = (id: string): boolean =>
    parent !== null && hasBlock(transcript, (block) => block.type === "call" && block.id === id)
  const isFree = (id: string): Effect.Effect<boolean> =>
    CALL_ID.test(id) && !taken.has(id) && !isInherited(id)
      ? Effect.match(core.journal.find(callKey(id)), { onSuccess: (used) => !used, onFailure: () => false })
      : Effect.succeed(false)

  const blocks: Array<ReplyBlock> = []
  for (const [index, block] of content.entries()) {
    if (block.type !== "call") {
      blocks.push(block)
      continue
    }
    const id = (yield* isFree(block.id)) ? block.id : `wl_${crc32(core.id).toString(36)}_${seq}_${index}`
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
