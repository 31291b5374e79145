// What `check` reports, and how it finds that in a session which today's code has opened.

import * as Effect from "effect/Effect"
import { convertedIn, hasSameArguments } from "../../agent/approved-arguments.ts"
import { toolSpecs } from "../../agent/header.ts"
import type { LiveAgent } from "../../agent/live-agent.ts"
import type { StoreError } from "../../errors.ts"
import type { CallBlock } from "../../log/content.ts"
import type { SessionEvent } from "../../log/events.ts"
import { readPage } from "../../log/read.ts"
import type { ToolSpec } from "../../log/records.ts"
import { decodeRows } from "../../log/rows.ts"
import { withCost } from "../../model/prices.ts"
import { allCalls, hasTrait, innerBlock, waitsForAnswer } from "../../session/calls.ts"
import type { Call, State } from "../../session/state.ts"
import { noUsage } from "../../session/usage.ts"
import { type Judgement, judge } from "../judge.ts"

export interface CheckOptions {
  /** The ids of root sessions. By default, all that have a definition. */
  readonly sessions?: ReadonlyArray<string> | undefined
}

/** Something that today's code would do to a stored session. */
export interface Finding {
  /** A root session, or a child with work under way. */
  readonly session: string
  readonly kind:
    | "definition-missing"
    | "setup-failed"
    | "tool-missing"
    | "input-invalid"
    | "approval-changed"
    | "would-deny"
    | "cache-lost"
  readonly message: string
  /** For `cache-lost`: the size of the prompt, and the price of caching it again, which is `null` if unknown. */
  readonly tokens?: number
  readonly costUsd?: number | null
}

export interface CheckReport {
  /** How many root sessions were checked. */
  readonly sessions: number
  readonly findings: ReadonlyArray<Finding>
}

/** Whether today's code is known for the tool of that name. */
type Covers = (tool: string) => boolean

const KINDS = { missing: "tool-missing", invalid: "input-invalid", denied: "would-deny" } as const

/** The calls that today's code has yet to start, or to run again. One that the old code would refuse too is left out. */
const waitingIn = (state: State): ReadonlyArray<Call> =>
  allCalls(state).filter(
    (call) =>
      (call.status === "waiting" || (call.status !== "done" && hasTrait(state, call, "idempotent"))) &&
      call.answer !== false &&
      call.block.malformed === undefined &&
      state.header.tools.some(({ name }) => name === call.block.name),
  )

const approvalChange = (
  call: Call,
  { approval, cleared }: Judgement & { kind: "allowed" },
): Effect.Effect<string | false> => {
  const { shown, status } = call
  if (approval === undefined) return Effect.succeed(false)
  if (approval === false) {
    return Effect.succeed(call.ask?.kind === "approval" && waitsForAnswer(call) && "would no longer need its approval.")
  }
  if (shown === undefined) return Effect.succeed(status !== "waiting" && `would stop to ask: ${approval}`)
  if (shown.text !== approval) return Effect.succeed(`would ask again: "${approval}" in place of "${shown.text}"`)

  return Effect.map(
    Effect.orElseSucceed(hasSameArguments(cleared, convertedIn(cleared.bound, call.block.input)), () => false),
    (isSame) => !isSame && "would ask again, as the tool would get other arguments.",
  )
}

/** What would become of the calls that wait. Only of an agent that `isKnown` can it be said that one would start to ask. */
export const checkWaiting = Effect.fnUntraced(function* (
  agent: LiveAgent,
  covers: Covers,
  isKnown: boolean,
): Effect.fn.Return<ReadonlyArray<Finding>> {
  const findings: Array<Finding> = []
  for (const call of waitingIn(agent.state).filter(({ block }) => covers(block.name))) {
    const judged = yield* judge(agent, call)
    if (judged.kind === "allowed" && !isKnown && !call.shown) continue
    const kind = judged.kind === "allowed" ? "approval-changed" : KINDS[judged.kind]
    const what = judged.kind === "allowed" ? yield* approvalChange(call, judged) : `would be refused. ${judged.why}`
    if (what) findings.push({ session: agent.id, kind, message: `A waiting call of ${call.block.name} ${what}` })
  }
  return findings
})

const types = ["model.replied", "tool.started", "background.started", "inner.started", "inner.finished"]

/** The calls that these events show to have run. `made` keeps those that have yet to. */
const ranIn = (events: ReadonlyArray<SessionEvent>, made: Map<string, CallBlock>): ReadonlyArray<CallBlock> => {
  const ran: Array<CallBlock> = []
  for (const event of events) {
    if (event.type === "model.replied") {
      for (const block of event.content) if (block.type === "call") made.set(block.id, block)
    } else if (event.type === "inner.started") {
      made.set(event.call, innerBlock(event))
    } else if ("call" in event && event.call !== undefined) {
      const block = made.get(event.call)
      made.delete(event.call)
      // An inner call is logged before it is vetted, so an error may be a refusal.
      if (block && !(event.type === "inner.finished" && event.isError)) ran.push(block)
    }
  }
  return ran
}

/** For each tool, the first call that ran and that today's code would refuse. A `Stream` would cost more than the rest. */
export const checkPast = Effect.fnUntraced(function* (
  agent: LiveAgent,
  covers: Covers,
): Effect.fn.Return<ReadonlyArray<Finding>, StoreError> {
  const { id: session, host, state } = agent
  const waiting = new Set(waitingIn(state).map(({ block }) => block.id))
  const made = new Map<string, CallBlock>()
  const refused = new Map<string, Finding>()

  for (let after = 0, hasMore = true; hasMore; ) {
    const { rows, isFull } = yield* readPage(host.store, session, { after, types })
    after = rows.at(-1)?.seq ?? after
    hasMore = isFull

    for (const block of ranIn(yield* decodeRows(rows), made)) {
      const { id, name } = block
      if (refused.has(name) || waiting.has(id) || !covers(name)) continue
      const judged = yield* judge(agent, { block, status: "waiting" })
      if (judged.kind === "allowed") continue
      refused.set(name, {
        session,
        kind: "would-deny",
        message: `A past call of ${name} would be refused. ${judged.why}`,
      })
    }
  }
  return [...refused.values()]
})

const visible = (tools: ReadonlyArray<ToolSpec>): string =>
  JSON.stringify(tools.map(({ name, description, schema }) => [name, description, schema]))

/** Sections do not count: after the first request, a change to one goes to the end of the transcript. */
export const checkCache = (agent: LiveAgent): ReadonlyArray<Finding> => {
  const { header, requested, transcript } = agent.state
  const { model, system } = agent.settings
  const changes = [
    (model.provider !== header.model.provider || model.id !== header.model.id) && "model",
    system !== header.system && "system prompt",
    visible(toolSpecs(agent)) !== visible(header.tools) && "tools",
  ].filter((change) => change !== false)
  if (!requested || changes.length === 0) return []

  const { tokens } = transcript
  const { costUsd } = withCost({ ...noUsage, cacheWriteTokens: tokens }, agent.host.prices, {
    ...model,
    discovered: {},
  })
  const price = costUsd === null ? "an unknown price" : `$${costUsd.toFixed(4)}`
  const message = `Its ${changes.join(" and ")} would change, so ${tokens} tokens are cached again, for ${price}.`
  return [{ session: agent.id, kind: "cache-lost", message, tokens, costUsd }]
}
