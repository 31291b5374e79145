// Holds today's agent against one session of a recording, at the places where the host's code had a say.
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { LiveAgent } from "../agent/live-agent.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checked } from "../check.ts"
import { InvalidInput } from "../errors.ts"
import { type CallBlock, textOf } from "../log/content.ts"
import type { EventOf, SessionEvent } from "../log/events.ts"
import { openCall } from "../session/calls.ts"
import type { Move } from "../session/moves.ts"
import type { Call, State } from "../session/state.ts"
import type { Role } from "../subagent/assignment.ts"
import * as Aspects from "./aspects.ts"
import { ASPECTS, type Aspect, type ReplayOptions } from "./report.ts"
import { childOptions, openChild } from "./scratch.ts"
import type { Difference } from "./tape.ts"

type Differences = Effect.Effect<ReadonlyArray<Difference>>
type Check = readonly [Aspect, () => Effect.Effect<Aspects.Change | undefined>]

/** A refusal for want of someone to ask is logged only as its words. */
const UNASKED = /^(DELEGATED_CALLER: )?This call needs approval \(/

/** What these options ask to compare. Throws `InvalidInput`. */
export const aspectsOf = ({ agent, compare, prompt }: ReplayOptions): ReadonlyArray<Aspect> => {
  const named = checked(Schema.UndefinedOr(Schema.Array(Schema.Literal(...ASPECTS))), compare, '"compare" option')
  if (named?.length && !agent) throw new InvalidInput({ message: "There is nothing to compare with. Pass an agent." })
  return (named ?? (["prompt", "approvals", "subagents"] as const)).filter(
    (aspect) => prompt !== false || (aspect !== "prompt" && aspect !== "subagents"),
  )
}

export class Comparison {
  private readonly inner = new Map<string, CallBlock>()

  constructor(
    private readonly today: LiveAgent,
    private readonly options: AgentOptions,
    private readonly aspects: ReadonlyArray<Aspect>,
    private readonly inert: Set<string>,
    /** For a child: its role, and its parent as the child was opened. */
    private readonly origin?: { readonly role: Role | undefined; readonly parent: State },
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
        if (state.requested || (origin && !nameOf(origin.role))) break
        const whose = origin && ` of the subagent "${nameOf(origin.role)}"`
        const change = Aspects.prompt(today, event, whose)
        return this.run(event, state, [[origin ? "subagents" : "prompt", () => Effect.succeed(change)]])
      }
      case "step.stopped":
        if (event.reason !== "cancelled" || !this.isKnown) break
        return this.run(event, state, [["hooks", () => Aspects.stepHooks(today, event.error)]])
      case "ask.opened":
        if (!call || event.kind !== "approval") break
        return this.onCall(call, event, state, [["approvals", () => Aspects.approval(today, call, event.text)]])
      case "background.started":
        return call ? this.started(call, event, state) : Effect.succeed([])
      case "inner.started":
        this.inner.set(event.call, { type: "call", id: event.call, name: event.name, input: event.input })
        break
      case "inner.finished": {
        const block = this.inner.get(event.call)
        if (!block) break
        const made: Call = { block, status: event.isError ? "waiting" : "running" }
        return event.isError ? this.finished(made, event, state) : this.started(made, event, state)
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
    role: Role | undefined,
  ): Effect.Effect<Comparison | Difference | undefined> {
    if (this.aspects.every((aspect) => aspect === "prompt")) return Effect.succeed(undefined)
    return Effect.gen(this, function* () {
      // Under an id of its own, since a live `task` opens the recorded one.
      const id = `stand-in-${this.inert.size}`
      this.inert.add(id)
      const options = yield* childOptions(this.today, role)
      const today = yield* openChild(this.today, id, { ...options, limits: {} })
      return new Comparison(today, options, this.aspects, this.inert, { role, parent })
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

  /** Of a child that the host's own code spawned, only what it inherits is known. */
  private get isKnown(): boolean {
    return this.origin === undefined || this.origin.role !== undefined
  }

  private started(call: Call, event: SessionEvent, state: State): Differences {
    const { today } = this
    const grants = [...state.grants, ...(this.origin?.parent.grants ?? [])]
    const isUnasked = call.shown === undefined && !grants.includes(call.block.name)
    return this.onCall(call, event, state, [
      ["hooks", () => Aspects.denial(today, call, undefined)],
      ["approvals", () => (isUnasked ? Aspects.approval(today, call, false) : Effect.succeed(undefined))],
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

  private onCall({ block }: Call, event: SessionEvent, state: State, checks: ReadonlyArray<Check>): Differences {
    const isInherited = this.origin?.parent.header.tools.some(({ name }) => name === block.name)
    return this.run(event, state, this.isKnown || isInherited ? checks : [])
  }

  /** The host's code sees the session as it was at the event, its memory included. What it writes then is dropped. */
  private run(event: SessionEvent, state: State, checks: ReadonlyArray<Check>): Differences {
    const wanted = checks.filter(([aspect]) => this.aspects.includes(aspect))
    if (wanted.length === 0) return Effect.succeed([])

    const { journal } = this.today
    const become = (next: State): Effect.Effect<State> =>
      Effect.sync(() => {
        const was = journal.state
        journal.state = { ...next, seq: was.seq, parent: was.parent }
        return was
      })
    return Effect.map(
      Effect.acquireUseRelease(become(state), () => Effect.forEach(wanted, ([, check]) => check()), become),
      (changes) => changes.flatMap((change) => (change ? [{ event, ...change }] : [])),
    )
  }
}

const nameOf = (role: Role | undefined): string | undefined => (role?.kind === "task" ? role.agent : undefined)
