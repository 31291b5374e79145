import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Host } from "../agent/host.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checked, checking } from "../check.ts"
import { emptyHost, openIn, type Scoped } from "../dry-run/scratch-host.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { EventOf, SessionEvent } from "../log/events.ts"
import { readAllEvents, requireSession } from "../log/read.ts"
import type { SessionInfo } from "../log/store.ts"
import type { State } from "../session/state.ts"
import { aspectsOf, Comparison } from "./compare.ts"
import { goLive } from "./go-live.ts"
import { runAgain, runInnerAgain, showResult } from "./live-tools.ts"
import { type Difference, play } from "./playback.ts"
import { type Divergence, ReplayDiverged, type ReplayOptions, type ReplayReport } from "./report.ts"

type Replaying<A = void> = Effect.Effect<A, WakelineError | ReplayDiverged>

const Options = Schema.Struct({
  live: Schema.optional(Schema.Array(Schema.String)),
  onDivergence: Schema.optional(Schema.Literal("fail", "continue", "live")),
})

/** The runtime's `replay`. */
export const replaySession = (host: Host, id: string, options: ReplayOptions): Replaying<ReplayReport> =>
  Effect.gen(function* () {
    const { live = [], onDivergence } = yield* checking(() => checked(Options, options, "options of replay"))
    const { agent } = options
    const info = yield* requireSession(host.store, id)
    const aspects = yield* checking(() => aspectsOf(options))
    const inert = new Set([id])
    const today = agent && (yield* openForComparison(host, info, agent, inert))
    const comparison = today && new Comparison(today, agent, aspects, inert)

    const missing = live.find((name) => today?.registry.tool(name) === undefined)
    if (missing !== undefined) {
      return yield* new InvalidInput({ message: `"${missing}" cannot run live. Pass an agent that has this tool.` })
    }
    if (onDivergence === "live" && (agent?.model ?? host.model) === undefined) {
      return yield* new InvalidInput({ message: "To go on live, replay needs an agent with a model." })
    }

    const replay = new Replay(host, id, today, options)
    const continued = yield* replay.session(id, comparison).pipe(
      Effect.as<ReadonlyArray<SessionEvent>>([]),
      Effect.catchIf(
        (error) => error._tag === "ReplayDiverged" && onDivergence === "live",
        () => goLive(host, agent ?? {}, id, ...replay.splitAtDivergence()),
      ),
    )
    return { ...replay.totals(), divergences: replay.divergences, continued }
  }).pipe(Effect.scoped)

/** Today's agent on an empty session. Only replay calls into it: the sessions in `inert` never run their loops. */
const openForComparison = (
  host: Host,
  { id, user }: SessionInfo,
  agent: AgentOptions,
  inert: ReadonlySet<string>,
): Scoped<LiveAgent> =>
  Effect.flatMap(emptyHost({ ...host, isInert: (session) => inert.has(session) }), (scratch) =>
    openIn(scratch, id, { ...agent, limits: {}, paused: true }, user),
  )

/** One replay of a session and, each where it was first opened, its children. */
class Replay {
  readonly divergences: Array<Divergence> = []
  private readonly logs = new Map<string, ReadonlyArray<SessionEvent>>()
  /** How many of the root's events agree with today's run, and what today's tool gave in place of the next. */
  private agreed = 0
  private replacement: SessionEvent | undefined

  constructor(
    private readonly host: Host,
    private readonly root: string,
    private readonly today: LiveAgent | undefined,
    private readonly options: ReplayOptions,
  ) {}

  session(id: string, comparison: Comparison | undefined): Replaying {
    return Effect.flatMap(readAllEvents(this.host.store, id), (events) => {
      this.logs.set(id, events)
      return play(events, {
        beforeInput: (event, state) => this.check(event, state, comparison),
        beforeMove: (move, event, state) =>
          comparison ? this.report(comparison.beforeMove(move, event, state)) : Effect.void,
        differs: (difference) => this.diverge(difference),
      })
    })
  }

  totals(): Pick<ReplayReport, "sessions" | "events" | "requests"> {
    const events = [...this.logs.values()].flat()
    return {
      sessions: this.logs.size,
      events: events.length,
      requests: events.filter((event) => "digest" in event).length,
    }
  }

  splitAtDivergence(): [ReadonlyArray<SessionEvent>, ReadonlyArray<SessionEvent>] {
    const events = this.logs.get(this.root) ?? []
    return [
      [...events.slice(0, this.agreed), ...(this.replacement ? [this.replacement] : [])],
      events.slice(this.agreed),
    ]
  }

  private check(event: SessionEvent, state: State, comparison: Comparison | undefined): Replaying {
    const { today, options } = this
    if (event.session === this.root) this.agreed = state.seq

    if (event.type === "child.opened") return this.child(event, state, comparison)
    const compared = comparison ? this.report(comparison.beforeInput(event, state)) : Effect.void
    const isResult = event.type === "tool.finished" || event.type === "inner.finished"
    return today && isResult && options.live?.includes(event.name)
      ? Effect.flatMap(compared, () => this.tool(today, event, state))
      : compared
  }

  private child(event: EventOf<"child.opened">, state: State, parent: Comparison | undefined): Replaying {
    const { session, child } = event
    return Effect.gen(this, function* () {
      // A fork's prefix names the children of its source.
      if ((yield* this.host.store.session(child))?.parent !== session || this.logs.has(child)) return

      const found = parent && (yield* parent.child(event, state, this.logs.get(session) ?? []))
      const isOpen = found instanceof Comparison
      if (found && !isOpen) yield* this.diverge(found)
      yield* this.session(child, isOpen ? found : undefined)
      if (isOpen) yield* found.close()
    })
  }

  private report(comparing: Effect.Effect<ReadonlyArray<Difference>>): Replaying {
    return Effect.flatMap(comparing, (found) => Effect.forEach(found, (one) => this.diverge(one), { discard: true }))
  }

  private tool(today: LiveAgent, event: EventOf<"tool.finished" | "inner.finished">, state: State): Replaying {
    const log = this.logs.get(event.session) ?? []
    const again =
      event.type === "tool.finished" ? runAgain(today, state, event.call, log) : runInnerAgain(today, event, log)
    return Effect.flatMap(again, (result) => {
      if (result === undefined || showResult(result) === showResult(event)) return Effect.void
      const { session, seq, time } = event
      if (session === this.root && event.type === "tool.finished") this.replacement = { session, seq, time, ...result }
      return this.diverge({
        event,
        message: `${event.name} gives another result`,
        recorded: showResult(event),
        today: showResult(result),
      })
    })
  }

  private diverge({ event, message, recorded, today }: Difference): Replaying {
    if (event.session === this.root) this.agreed = event.seq - 1
    return Effect.flatMap(unifiedDiff(recorded, today), (diff) => {
      const divergence = { event, message, diff }
      this.divergences.push(divergence)
      return this.options.onDivergence === "continue" ? Effect.void : new ReplayDiverged({ divergence })
    })
  }
}

const unifiedDiff = (recorded: string, today: string): Effect.Effect<string> =>
  Effect.map(
    Effect.promise(() => import("diff")),
    ({ createTwoFilesPatch, FILE_HEADERS_ONLY }) =>
      createTwoFilesPatch("recorded", "today", `${recorded}\n`, `${today}\n`, undefined, undefined, {
        headerOptions: FILE_HEADERS_ONLY,
        timeout: 2000,
      }) ?? `--- recorded\n${recorded}\n+++ today\n${today}\n`,
  )
