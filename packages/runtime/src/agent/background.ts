// Work that outlives the call that started it, and reports its end exactly once: background subagents and shell jobs.
import * as Effect from "effect/Effect"
import type { Agent } from "../api/agent.ts"
import { compose } from "../api/message.ts"
import { messageOf, type WakelineError } from "../errors.ts"
import { throughOutage } from "../log/outage.ts"
import type { Sender } from "../log/records.ts"
import { headAndTail } from "../session/spill.ts"
import type { Task } from "../task/task.ts"
import { Handle } from "./handle.ts"
import { send } from "./inbox.ts"

/** What the agent is told of the end. A report that wakes is a steer, but it leaves a parked or paused agent so. */
export interface Report {
  readonly text: string
  readonly sender: Sender
  readonly wakes: boolean
}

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

  /** The unreported work that no task is doing. Either `resume` it, or `report` its loss. */
  cutOff(agent: Agent): ReadonlyArray<readonly [string, Entry]> {
    return this.unreported(agent).filter(([key]) => this.taskOf(agent, key) === undefined)
  }

  start(agent: Agent, key: string, entry: Entry, work: Work): Effect.Effect<void, WakelineError> {
    const logged = throughOutage(agent.ctx.memory<Entry>(this.space).set({ [key]: entry }))
    return Effect.map(logged, () => this.resume(agent, key, work))
  }

  resume(agent: Agent, key: string, work: Work): void {
    const { task, lifecycle } = Handle.live(agent)
    const name = this.nameOf(key)
    const report = (report: Report | undefined): Effect.Effect<void> => Effect.ignore(this.report(agent, key, report))
    const recover = (error: unknown): Effect.Effect<void> =>
      report({ text: `${name} failed: ${messageOf(error)}`, sender: { kind: "extension" }, wakes: true })

    task.fork(
      this.keepsBusy ? { kind: "work", name, recover } : { kind: "service", name, recover, activity: () => "idle" },
      () => Effect.flatMap(Effect.zipRight(lifecycle.opened, work), report),
    )
  }

  /** The message's id makes it arrive once, however often a kill makes this run. */
  report(agent: Agent, key: string, report: Report | undefined): Effect.Effect<void, WakelineError> {
    const forget = agent.ctx.memory(this.space).set({ [key]: undefined })
    if (report === undefined) return throughOutage(forget)

    const text = headAndTail(report.text, MAX_REPORT_LENGTH, (omitted) => `[${omitted} characters omitted.]`)
    const options = { id: `ending:${key}`, sender: report.sender }
    return (
      report.wakes ? compose("steer", text, { ...options, unpark: false }) : compose("inject", text, options)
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
