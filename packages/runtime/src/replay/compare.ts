// Compares today's agent with one recorded session, at each event that depended on the host's code.

import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { LiveAgent } from "../agent/live-agent.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checked } from "../check.ts"
import { childOptions, openChild } from "../dry-run/scratch-host.ts"
import { InvalidInput } from "../errors.ts"
import { type CallBlock, textOf } from "../log/content.ts"
import type { EventOf, SessionEvent } from "../log/events.ts"
import type { ToolSpec } from "../log/records.ts"
import { innerBlock, openCall } from "../session/calls.ts"
import type { Move } from "../session/moves.ts"
import type { Call, State } from "../session/state.ts"
import type { Role } from "../subagent/assignment.ts"
import { loggedRole } from "../subagent/ledger.ts"
import * as Aspects from "./aspects.ts"
import { Ancestor, withStates } from "./past-state.ts"
import type { Difference } from "./playback.ts"
import { ASPECTS, type Aspect, type ReplayOptions } from "./report.ts"

type Differences = Effect.Effect<ReadonlyArray<Difference>>
type Check = readonly [Aspect, () => Effect.Effect<Aspects.Change | undefined>]

interface Vetted {
  readonly block: CallBlock
  readonly state: State
}

/** A call that was refused because nobody could be asked. The log shows that only in the text of its result. */
const UNASKED = /^(DELEGATED_CALLER: )?This call needs approval \(/

/** What these options ask to compare. Throws `InvalidInput`. */
export const aspectsOf = ({ agent, compare, prompt }: ReplayOptions): ReadonlyArray<Aspect> => {
  const named = checked(Schema.UndefinedOr(Schema.Array(Schema.Literal(...ASPECTS))), compare, '"compare" option')
  if (named?.length && !agent) throw new InvalidInput({ message: "There is nothing to compare with. Pass an agent." })
  return (named ?? (["prompt", "approvals", "subagents"] as const)).filter(
    (aspect) => prompt !== false || (aspect !== "prompt" && aspect !== "subagents"),
  )
}

/** Follows one session's playback, and gives the differences that each event shows. */
export class Comparison {
  /** The inner and background calls, each with the state that it was vetted in. The verdict is logged only later. */
  private readonly vetted = new Map<string, Vetted>()

  constructor(
    private readonly today: LiveAgent,
    private readonly options: AgentOptions,
    private readonly aspects: ReadonlyArray<Aspect>,
    private readonly inert: Set<string>,
    /** For a child: its ancestors, the parent first, and its role if today's options for it are known. */
    private readonly origin?: { readonly role: Role | undefined; readonly ancestors: ReadonlyArray<Ancestor> },
  ) {}

  beforeMove(move: Move, event: SessionEvent, state: State): Differences {
    const { today } = this
    if (move.kind === "call") return this.started(move.call, event, state)
    if (move.kind !== "request" || !this.isKnown) return Effect.succeed([])

    const limits = state.requested ? undefined : Aspects.limits(this.options, state)
    return this.run(event, state, [
      ["limits", () => Effect.succeed(limits)],
      ["hooks", () => Aspects.stepHooks(today, undefined)],
      ["context", () => Aspects.context(today)],
    ])
  }

  beforeInput(event: SessionEvent, state: State): Differences {
    const { today, origin } = this
    const call = "call" in event && event.call !== undefined ? openCall(state, event.call) : undefined

    switch (event.type) {
      case "header.set": {
        const name = nameOf(origin?.role)
        if (state.requested || (origin && !name)) break
        const change = name
          ? Aspects.subagent(today, event, name, this.parentsTools(event))
          : Aspects.prompt(today, event)
        return this.run(event, state, [[origin ? "subagents" : "prompt", () => Effect.succeed(change)]])
      }
      case "step.stopped":
        if (event.reason !== "cancelled" || !this.isKnown) break
        return this.run(event, state, [["hooks", () => Aspects.stepHooks(today, event.error)]])
      case "ask.opened":
        if (!call || event.kind !== "approval") break
        return this.onCall(call, event, state, [["approvals", () => Aspects.approval(today, call, event.text)]])
      case "background.opened":
        if (call) this.vetted.set(event.call, { block: call.block, state })
        break
      case "background.started": {
        const then = this.takeVetted(event.call)?.state
        return call ? this.started(call, event, (!call.ask && then) || state) : Effect.succeed([])
      }
      case "inner.started":
        this.vetted.set(event.call, { block: innerBlock(event), state })
        break
      case "inner.finished": {
        const inner = this.takeVetted(event.call)
        if (!inner) break
        const made: Call = { block: inner.block, status: event.isError ? "waiting" : "running" }
        return event.isError ? this.finished(made, event, inner.state) : this.started(made, event, inner.state)
      }
      case "tool.finished":
      case "background.finished":
        if (call) return this.finished(call, event, state)
    }
    return Effect.succeed([])
  }

  /** The comparison for a child, or the difference that today's agent cannot open it. */
  child(
    event: EventOf<"child.opened">,
    parent: State,
    log: ReadonlyArray<SessionEvent>,
  ): Effect.Effect<Comparison | Difference | undefined> {
    const role = this.isKnown ? loggedRole(log, event.child) : undefined
    const ancestors = [new Ancestor(this.today, log, parent), ...this.ancestorsAt(event).map((one) => one.fork())]
    if (this.aspects.every((aspect) => aspect === "prompt")) return Effect.succeed(undefined)
    return Effect.gen(this, function* () {
      // Under an id of its own, since a live `task` opens the recorded one.
      const id = `compared-${this.inert.size}`
      this.inert.add(id)
      const options = yield* childOptions(this.today, role)
      const today = yield* openChild(this.today, id, { ...options, limits: {} })
      return new Comparison(today, options, this.aspects, this.inert, { role, ancestors })
    }).pipe(
      Effect.either,
      Effect.map(
        Either.getOrElse(({ message: today }) => {
          if (!nameOf(role) || !this.aspects.includes("subagents")) return undefined
          return { event, message: `the subagent "${nameOf(role)}" cannot be opened`, recorded: "It opened.", today }
        }),
      ),
    )
  }

  close(): Effect.Effect<void> {
    return this.today.close()
  }

  /** A child that the host's own code spawned may have had other permissions and tools, and so may all below it. */
  private get isKnown(): boolean {
    return this.origin === undefined || this.origin.role !== undefined
  }

  private started(call: Call, event: SessionEvent, state: State): Differences {
    const { today } = this
    return this.onCall(call, event, state, [
      ["hooks", () => Aspects.denial(today, call, undefined)],
      ["approvals", () => (call.shown ? Effect.succeed(undefined) : Aspects.approval(today, call, false))],
    ])
  }

  private finished(
    call: Call,
    event: EventOf<"tool.finished" | "background.finished" | "inner.finished">,
    state: State,
  ): Differences {
    const { today } = this
    const text = textOf(event.content)
    if (event.hook === "denied")
      return this.onCall(call, event, state, [["hooks", () => Aspects.denial(today, call, text)]])
    if (call.status === "running")
      return this.onCall(call, event, state, [["hooks", () => Aspects.resultHooks(today, call, event)]])
    if (!UNASKED.test(text)) return Effect.succeed([])
    return this.onCall(call, event, state, [["approvals", () => Aspects.approval(today, call, text)]])
  }

  private takeVetted(id: string): Vetted | undefined {
    const vetted = this.vetted.get(id)
    this.vetted.delete(id)
    return vetted
  }

  /** A parent's hooks cover a child's calls whatever its options. */
  private onCall({ block }: Call, event: SessionEvent, state: State, checks: ReadonlyArray<Check>): Differences {
    if (this.isKnown) return this.run(event, state, checks)
    const isInherited = this.parentsTools(event).some(({ name }) => name === block.name)
    return this.run(event, state, isInherited ? checks.filter(([aspect]) => aspect === "hooks") : [])
  }

  private ancestorsAt({ time }: SessionEvent): ReadonlyArray<Ancestor> {
    const ancestors = this.origin?.ancestors ?? []
    for (const ancestor of ancestors) ancestor.advanceTo(time)
    return ancestors
  }

  private parentsTools(event: SessionEvent): ReadonlyArray<ToolSpec> {
    return this.ancestorsAt(event)[0]?.earliest.header.tools ?? []
  }

  /** The host's code sees the tree as it was at the event. If an ancestor's state is uncertain, both must differ. */
  private run(event: SessionEvent, state: State, checks: ReadonlyArray<Check>): Differences {
    const ancestors = this.ancestorsAt(event)
    const isSure = ancestors.every(({ earliest, latest }) => earliest.seq === latest.seq)
    const at = (end: "earliest" | "latest", check: Check[1]): ReturnType<Check[1]> =>
      withStates(
        [[this.today, state], ...ancestors.map((one) => [one.today, one[end]] as const)],
        Effect.suspend(check),
      )

    const changes = Effect.forEach(
      checks.filter(([aspect]) => this.aspects.includes(aspect)),
      ([, check]) =>
        Effect.flatMap(at("earliest", check), (found) =>
          found && !isSure ? at("latest", check) : Effect.succeed(found),
        ),
    )
    return Effect.map(changes, (changes) => changes.flatMap((change) => (change ? [{ event, ...change }] : [])))
  }
}

const nameOf = (role: Role | undefined): string | undefined => (role?.kind === "task" ? role.agent : undefined)
