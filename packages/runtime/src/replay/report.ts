import * as Data from "effect/Data"
import type { AgentOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import type { SessionEvent } from "../log/events.ts"

/** What replay can hold against today's agent. */
export const ASPECTS = ["prompt", "approvals", "subagents", "hooks", "context", "limits"] as const
export type Aspect = (typeof ASPECTS)[number]

export interface ReplayOptions<Use = Extension> {
  /** The agent as it is today. It is compared with the recording. */
  readonly agent?: AgentOptions<Use> | undefined
  /** What of `agent` is compared. By default `prompt`, `approvals` and `subagents`. */
  readonly compare?: ReadonlyArray<Aspect> | undefined
  /** The tools of `agent` that run for real. Their results are compared with the recorded ones. */
  readonly live?: ReadonlyArray<string> | undefined
  /** `false` leaves the system prompts and the tools' descriptions uncompared, those of subagents too. */
  readonly prompt?: boolean | undefined
  /**
   * What follows a divergence: `fail`, the default, stops there with `ReplayDiverged`; `continue` goes on from the
   * recording and lists them all; `live` goes on with `agent.model` and real tools.
   */
  readonly onDivergence?: "fail" | "continue" | "live" | undefined
}

/** A place where today's run and the recording part. */
export interface Divergence {
  readonly event: SessionEvent
  /** One line that says what differs. */
  readonly message: string
  /** A unified diff from the recording to today's run. */
  readonly diff: string
}

export interface ReplayReport {
  /** How much was replayed, children included. */
  readonly sessions: number
  readonly events: number
  readonly requests: number
  readonly divergences: ReadonlyArray<Divergence>
  /** With `onDivergence: "live"`, what happened after the divergence. */
  readonly continued: ReadonlyArray<SessionEvent>
}

/** Today's run and the recording differ. */
export class ReplayDiverged extends Data.TaggedError("ReplayDiverged")<{ readonly divergence: Divergence }> {
  override get message(): string {
    const { event, message, diff } = this.divergence
    return `Session "${event.session}" diverges at event ${event.seq} (${event.type}): ${message}\n${diff}`
  }
}
