// Work that outlives the call that started it, and reports its end exactly once: subagents, shell jobs and tools.

import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import type { Agent } from "../api/agent.ts"
import { compose } from "../api/message.ts"
import { messageOf, type WakelineError } from "../errors.ts"
import { type Block, type Json, toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { throughOutage } from "../log/outage.ts"
import type { Sender } from "../log/records.ts"
import { UNKNOWN_OUTCOME } from "../session/calls.ts"
import { spaceOf } from "../session/memory.ts"
import { headAndTail } from "../session/spill.ts"
import type { State } from "../session/state.ts"
import type { Task } from "../task/task.ts"
import { Handle } from "./handle.ts"
import { send } from "./inbox.ts"

/** What the agent is told of the end. A report that wakes is a steer, but it leaves a parked or paused agent so. */
export interface Report {
  readonly text: string
  readonly media?: ReadonlyArray<Block> | undefined
  readonly sender: Sender
  readonly wakes: boolean
}

/** What a fork is told of work that was under way in its source. Its model would otherwise wait for it for ever. */
export const leftInSource = (work: string, sender: Sender): Report => ({
  text: `${work} will not report here, as this session was forked from the one that began it. ${UNKNOWN_OUTCOME}`,
  sender,
  wakes: false,
})

/** Gives nothing if the agent needs no message. */
type Work = Effect.Effect<Report | undefined>

const MAX_REPORT_LENGTH = 1_000_000

/**
 * One kind of such work. Each piece has a key, and an entry in the agent's memory from before it starts until after its
 * report is committed. So the next open knows what a kill or a close has cut off.
 */
export class Background<Entry> {
  constructor(
    private readonly space: string,
    /** Whether it keeps the agent from being idle, and its session due. */
    private readonly keepsBusy: boolean,
  ) {}

  unreported(agent: Agent): ReadonlyArray<readonly [string, Entry]> {
    return agent.ctx.memory<Entry>(this.space).entries()
  }

  /** The same for a session that is not open, without the keys. */
  entriesIn({ memory }: State): ReadonlyArray<Entry> {
    return [...HashMap.values(spaceOf(memory, this.space))] as Array<Entry>
  }

  /** The unreported work that no task is doing. Either `resume` it, or `report` its loss. */
  cutOff(agent: Agent): ReadonlyArray<readonly [string, Entry]> {
    return this.unreported(agent).filter(([key]) => this.taskOf(agent, key) === undefined)
  }

  start(agent: Agent, key: string, entry: Entry, work: Work): Effect.Effect<void, WakelineError> {
    const logged = throughOutage(agent.ctx.memory<Entry>(this.space).set({ [key]: entry }))
    return Effect.map(logged, () => this.resume(agent, key, work))
  }

  /** For a start that has to share its commit with other events. `resume` the work after that commit. */
  entry(key: string, value: Entry & Json): Draft {
    return { type: "memory.set", space: this.space, key, value }
  }

  resume(agent: Agent, key: string, work: Work | ((task: Task) => Work)): void {
    const { task, lifecycle } = Handle.live(agent)
    const name = this.nameOf(key)
    const report = (report: Report | undefined): Effect.Effect<void> => Effect.ignore(this.report(agent, key, report))
    const recover = (error: unknown): Effect.Effect<void> =>
      report({ text: `${name} failed: ${messageOf(error)}`, sender: { kind: "extension" }, wakes: true })

    task.fork(
      this.keepsBusy ? { kind: "work", name, recover } : { kind: "service", name, recover, activity: () => "idle" },
      (task) =>
        lifecycle.opened.pipe(
          Effect.flatMap(() => (Effect.isEffect(work) ? work : work(task))),
          Effect.flatMap(report),
        ),
    )
  }

  /** The message's id makes it arrive once, however often a kill makes this run. */
  report(agent: Agent, key: string, report: Report | undefined): Effect.Effect<void, WakelineError> {
    const forget = agent.ctx.memory(this.space).set({ [key]: undefined })
    if (report === undefined) return throughOutage(forget)

    const text = headAndTail(report.text, MAX_REPORT_LENGTH, (omitted) => `[${omitted} characters omitted.]`)
    const content = [...toBlocks(text), ...(report.media ?? [])]
    const options = { id: `ending:${key}`, sender: report.sender }
    return (
      report.wakes ? compose("steer", content, { ...options, unpark: false }) : compose("inject", content, options)
    ).pipe(
      Effect.flatMap((outgoing) => send(Handle.live(agent), { ...outgoing, unlimited: true })),
      Effect.zipRight(forget),
      throughOutage,
    )
  }

  /** Waits until the work has ended and been reported. */
  ended(agent: Agent, key: string): Effect.Effect<void> {
    return Effect.suspend(() => this.taskOf(agent, key)?.ended ?? Effect.void)
  }

  private nameOf(key: string): string {
    return `The background work "${key}" of ${this.space}`
  }

  private taskOf(agent: Agent, key: string): Task | undefined {
    const name = this.nameOf(key)
    return [...Handle.live(agent).task.children].find(({ spec }) => spec.name === name)
  }
}
