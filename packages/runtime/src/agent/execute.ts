import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { CallTool, Durable, ToolResult } from "../api/tool.ts"
import { messageOf, warn } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import { Block, isMedia, type Json, toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { toJson } from "../log/json.ts"
import { hashOf } from "../session/journal.ts"
import { READ_OUTPUT, spill } from "../session/spill.ts"
import type { Cleared } from "./approval.ts"
import { askInCall } from "./ask-in-call.ts"
import { notDurable } from "./durable.ts"
import type { LiveAgent } from "./live-agent.ts"
import { invoke } from "./registry.ts"
import { callInfo } from "./vet-call.ts"

interface Outcome {
  readonly content: ReadonlyArray<Block>
  readonly isError: boolean
  readonly details?: Json | undefined
  readonly maxChars?: number | undefined
  readonly waited?: true | undefined
  readonly hook?: "changed"
}

export interface Finished {
  readonly event: Draft<"tool.finished">
  readonly blobs: ReadonlyArray<Uint8Array>
}

/** What a call is given to work with. */
export interface Means {
  readonly callTool: CallTool
  readonly durable?: Durable
  /** Ends when the call has used up this much of its time-out. By default all time counts. */
  readonly ranFor?: (ms: number) => Effect.Effect<void>
}

/** Runs a tool and the hooks after it. Whatever happens becomes a result. */
export const execute = (
  agent: LiveAgent,
  cleared: Cleared,
  means: Means,
  cutAt = agent.settings.maxOutputChars,
): Effect.Effect<Finished> => {
  const allowed = agent.host.dryRun?.intercept(agent, cleared, means) ?? means
  return "event" in allowed ? Effect.succeed(allowed) : runAndFinish(agent, cleared, allowed, cutAt)
}

const runAndFinish = (agent: LiveAgent, cleared: Cleared, means: Means, cutAt: number): Effect.Effect<Finished> =>
  aroundTool(agent, cleared, runTool(agent, cleared, means)).pipe(
    Effect.map(toOutcome),
    Effect.catchAllCause((cause) => Effect.succeed(failed(messageOf(Cause.squash(cause))))),
    Effect.flatMap((outcome) => afterTool(agent, cleared, outcome)),
    Effect.map(({ content: whole, maxChars = Number.POSITIVE_INFINITY, ...rest }) => {
      const { id, name } = cleared.call.block
      const limit = Math.min(maxChars, cutAt)
      const { content, kept } = spill(
        whole,
        name === READ_OUTPUT ? Number.POSITIVE_INFINITY : limit,
        agent.registry.tool(READ_OUTPUT) && id,
      )
      return {
        event: { type: "tool.finished", call: id, name, content, ...rest, spill: kept && hashOf(kept) },
        blobs: kept ? [kept] : [],
      }
    }),
  )

/** A copy that is opened for a check, a rerun or a replay must leave no checkpoints behind. */
const aroundTool = (
  agent: LiveAgent,
  { call, tool }: Cleared,
  run: Effect.Effect<unknown, unknown>,
): Effect.Effect<unknown, unknown> =>
  agent.host.isScratch
    ? run
    : agent.registry.lineage
        .flatMap(({ hooks }) => hooks.items)
        .reduceRight((inner, hooks) => hooks.aroundTool?.(callInfo(agent, call.block), tool, inner) ?? inner, run)

const runTool = (
  agent: LiveAgent,
  cleared: Cleared,
  { callTool, durable = notDurable, ranFor = Effect.sleep }: Means,
): Effect.Effect<unknown, unknown> => {
  const { call, tool, bound } = cleared
  const { id } = call.block
  let running = true
  const fallSilent = Effect.sync(() => {
    running = false
  })
  const run = Effect.suspend(() =>
    agent.registry.tool(tool.name) === undefined
      ? Effect.fail(`${tool.name} is no longer available. Go on without it.`)
      : bound.run({
          callId: id,
          callTool,
          ask: (question) => askInCall(agent, cleared, question),
          step: durable.step,
          sleep: durable.sleep,
          waitFor: durable.waitFor,
          isUnloaded: durable.isUnloaded,
          agent: agent.handle,
          answer: call.ask?.kind === "question" ? String(call.answer) : undefined,
          progress: (text) =>
            void (running && agent.stream({ type: "tool.progress", session: agent.id, call: id, text })),
        }),
  ).pipe(Effect.ensuring(fallSilent))

  if (tool.timeoutMs === undefined) return run
  const late = `${tool.name} timed out after ${tool.timeoutMs} ms. It may have had some effect. Check, then ask for less.`
  const timeOut = Effect.zipRight(ranFor(tool.timeoutMs), Effect.fail(late))
  return Effect.raceFirst(Effect.disconnect(run), Effect.interruptible(timeOut))
}

const failed = (text: string): Outcome => ({ content: toBlocks(text), isError: true })

const isBlocks = Schema.is(Schema.NonEmptyArray(Block))

/** Content as it is, and anything else that JavaScript let through as JSON. */
const contentOf = (value: unknown): ReadonlyArray<Block> => {
  if (typeof value === "string") return toBlocks(value)
  if (!isBlocks(value)) return toBlocks(JSON.stringify(value) ?? "")

  const mediaBytes = value.reduce((sum, block) => sum + (isMedia(block) ? block.data.length : 0), 0)
  checkSize(
    mediaBytes,
    MAX_CONTENT_BYTES,
    "The call ran, but the images and files in its result are too large: their data",
    "Ask for less.",
  )
  return Schema.decodeSync(Schema.Array(Block))(value)
}

const isResult = (output: unknown): output is ToolResult =>
  typeof output === "object" && output !== null && "content" in output

const toOutcome = (output: unknown): Outcome => {
  if (!isResult(output)) return { content: contentOf(output), isError: false }
  const { content, isError, details, maxChars, waited } = output
  return {
    content: contentOf(content),
    isError: isError === true,
    details: details === undefined ? undefined : detailsOf(details),
    maxChars,
    waited: waited === true || undefined,
  }
}

/** The call has had its effect, so details that cannot be stored must not cost the model its result. */
const detailsOf = (details: unknown): Json | undefined => {
  try {
    return toJson(details, "the tool's details")
  } catch (error) {
    warn("A tool's details were left out", error)
    return undefined
  }
}

/** A hook may be there to keep something from the model, so when one fails the result is withheld. */
export const afterTool = (agent: LiveAgent, { call, bound }: Cleared, first: Outcome): Effect.Effect<Outcome> => {
  const hooks = agent.registry.lineage
    .flatMap(({ hooks }) => hooks.items.flatMap(({ afterTool }) => afterTool ?? []))
    .reverse()
  if (hooks.length === 0) return Effect.succeed(first)

  const block = { ...call.block, input: bound.json, ...bound.carried }
  return Effect.reduce(hooks, first, (outcome, hook) =>
    Effect.map(
      invoke(() => hook({ ...callInfo(agent, block), content: outcome.content, isError: outcome.isError })),
      (verdict): Outcome =>
        verdict
          ? {
              ...outcome,
              content: verdict.content === undefined ? outcome.content : contentOf(verdict.content),
              isError: Boolean(verdict.isError ?? outcome.isError),
              hook: "changed",
            }
          : outcome,
    ),
  ).pipe(
    Effect.catchAllCause((cause) =>
      Effect.succeed(
        failed(`The call ran, but its result was withheld because a hook failed: ${messageOf(Cause.squash(cause))}`),
      ),
    ),
  )
}
