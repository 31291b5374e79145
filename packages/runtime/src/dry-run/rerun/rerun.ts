// Gives a recorded session's messages to today's agent and a real model, in a dry run.

import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { openRoot } from "../../agent/open-root.ts"
import type { AgentOptions } from "../../api/agent.ts"
import type { Extension } from "../../api/context.ts"
import { Callable, checked, checking, refuseUnknown } from "../../check.ts"
import { InvalidInput, type WakelineError } from "../../errors.ts"
import { textOf } from "../../log/content.ts"
import { readAllEvents } from "../../log/read.ts"
import type { Usage } from "../../log/records.ts"
import { type Price, priceOf, priceTable } from "../../model/prices.ts"
import { exportSession } from "../../transfer/export.ts"
import { emptyHost } from "../scratch-host.ts"
import { Answers } from "./answers.ts"
import { type Recorded, readRecorded, type Side, sideOf } from "./recorded.ts"
import { RecordedUser } from "./recorded-user.ts"

export interface RerunOptions<Use = Extension> {
  /** The agent to try, with its model. */
  readonly agent: AgentOptions<Use>
  /** The tools that run for real. No other does, inside another tool or a child either. */
  readonly live?: ReadonlyArray<string> | undefined
  /** No step starts once the whole rerun has cost this much. */
  readonly maxCostUsd?: number | undefined
  /** By model id. They override the built-in table. */
  readonly prices?: Readonly<Record<string, Price>> | undefined
  /** Hears each turn as it ends. */
  readonly onTurn?: ((turn: RerunTurn) => void) | undefined
  readonly signal?: AbortSignal | undefined
}

/** What followed a message in the recording, and what follows it today. */
export interface RerunTurn {
  readonly message: string
  readonly recorded: Side
  readonly today: Side
}

export interface RerunReport {
  readonly turns: ReadonlyArray<RerunTurn>
  /** How many calls were answered from the recording, were not in it, and ran for real. */
  readonly calls: { readonly matched: number; readonly unmatched: number; readonly live: number }
  readonly usage: Usage
  /** An export of today's run. */
  readonly recording: string
}

/** Calls that get only errors can keep a model trying, so a turn with no limit of its own gets one. */
const SPARE_STEPS = 50

const Options = Schema.Struct({
  live: Schema.optional(Schema.Array(Schema.String)),
  maxCostUsd: Schema.optional(Schema.Finite.pipe(Schema.positive())),
  onTurn: Schema.optional(Callable),
})

/** The `rerun` of `wakeline/testing`. */
export const rerunRecording = (
  recording: string | Uint8Array,
  options: RerunOptions,
): Effect.Effect<RerunReport, WakelineError> =>
  Effect.gen(function* () {
    const { live = [] } = yield* checking(() => checked(Options, options, "options of rerun"))
    yield* checking(() => refuseUnknown(options, "agent live maxCostUsd prices onTurn signal", "rerun"))
    if (options.agent.model === undefined || typeof options.agent.model === "string") {
      return yield* new InvalidInput({
        message: "A rerun needs a real model. Give the agent one, such as anthropic().",
      })
    }
    const recorded = yield* readRecorded(recording)
    const answers = new Answers(recorded, live)
    const person = new RecordedUser(answers, options.maxCostUsd)
    const agent = yield* open(recorded, answers, person, options)

    const turns: Array<RerunTurn> = []
    let after = 0
    for (const [index, exchange] of recorded.exchanges.entries()) {
      answers.exchange = index
      yield* person.play(agent, exchange)
      const events = yield* readAllEvents(agent.host.store, agent.id, after)
      after += events.length

      const first = exchange.messages.find(({ message }) => message.kind !== "inject")
      const turn = {
        message: textOf(first?.message.content ?? []),
        recorded: sideOf(exchange.events),
        today: sideOf(events),
      }
      turns.push(turn)
      options.onTurn?.(turn)
    }

    const usage = agent.state.treeUsage
    yield* agent.close()
    return {
      turns,
      calls: answers.counts,
      usage,
      recording: yield* Stream.mkString(exportSession(agent.host.store, agent.id)),
    }
  }).pipe(Effect.scoped)

const open = Effect.fnUntraced(function* (
  { id, user, definition, params, exchanges }: Recorded,
  dryRun: Answers,
  person: RecordedUser,
  { agent: given, prices, maxCostUsd }: RerunOptions,
) {
  const host = yield* emptyHost({ model: undefined, prices: priceTable(prices), dryRun })
  const longest = exchanges.reduce(
    (most, { events }) => Math.max(most, events.filter(({ type }) => type === "model.replied").length),
    0,
  )
  const limits = { ...given.limits, steps: given.limits?.steps ?? longest + SPARE_STEPS }
  const options = { ...given, limits, paused: false, use: [person.extension, ...(given.use ?? [])] }
  const defined = definition === null ? undefined : ({ type: "session.defined", definition, params } as const)
  const agent = yield* openRoot(host, id, () => Effect.succeed({ options, user, defined }))

  const { id: model } = agent.settings.model
  if (maxCostUsd !== undefined && !priceOf(host.prices, model)) {
    return yield* new InvalidInput({
      message: `A cost limit needs the price of "${model}". Give it with prices (or --price).`,
    })
  }
  // A tool that only a named subagent has is known from the recording alone.
  const unknown = dryRun.live.find((name) => !agent.registry.tool(name) && !dryRun.wasCalled(name))
  if (unknown !== undefined) {
    return yield* new InvalidInput({ message: `"${unknown}" cannot run live. Pass an agent that has this tool.` })
  }
  return agent
})
