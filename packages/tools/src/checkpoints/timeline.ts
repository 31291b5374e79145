// Reads from a session's log which call took the workspace from which state to which.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { SessionEvent } from "wakeline/effect"
import { FILE_CHANGED, FileChange } from "../files/change.ts"
import type { WorkspaceState } from "./capture.ts"
import { CHECKPOINT, Checkpoint, FILE_TOOLS } from "./record.ts"

/** A call that changed files. */
export interface Author {
  /** The root session's turn. */
  readonly turn: number
  /** The session that made the call: the root, or a descendant. */
  readonly session: string
  readonly call: string
  readonly tool: string
  /** `overlap`: the change may be that of a call beside it. `cut-off`: it may have been made after the call. */
  readonly doubt?: "overlap" | "cut-off" | undefined
}

/** The time between two checkpoints in which a call ran. */
export interface Span {
  readonly author: Author
  readonly from: WorkspaceState
  /** None for a call that was cut off, with no checkpoint since. */
  readonly to: WorkspaceState | undefined
  /** The events that enclose it. */
  readonly start: number
  readonly end: number
  /** When its call began. */
  readonly time: number
}

/** What a root session's log says of one workspace. */
export interface Timeline {
  database?: string
  readonly spans: Array<Span>
  /** What the file tools logged by themselves. */
  readonly edits: Array<FileChange & { readonly seq: number }>
  /** The events at which checkpoints failed. */
  readonly failures: Array<number>
  /** By id, the event at which each background job ended. Infinite for one that has not. */
  readonly jobs: Map<string, number>
  /** For each session of the tree that has run a command, the last event that logs one. */
  readonly commands: Map<string, number>
  /** For a fork of a subagent, the event up to which its changes are in its old root's log and not in this one. */
  subagentUntil?: number
  /** The last checkpoint of another directory, such as this one before it was moved. */
  elsewhere?: { readonly workspace: string; readonly seq: number }
}

/** The checkpoint that an event logs, if it is one. */
export const checkpointIn = (event: SessionEvent): Checkpoint | undefined =>
  event.type === "custom" && event.name === CHECKPOINT && isCheckpoint(event.data) ? event.data : undefined

const isCheckpoint = Schema.is(Checkpoint)
const isFileChange = Schema.is(FileChange)

interface Open {
  readonly author: Author
  readonly start: number
  readonly time: number
}

/** Folds a root session's events. Checkpoints of other workspaces are passed over. */
export const timelineOf = <E>(events: Stream.Stream<SessionEvent, E>, root: string): Effect.Effect<Timeline, E> =>
  Effect.suspend(() => {
    const timeline: Timeline = { spans: [], edits: [], failures: [], jobs: new Map(), commands: new Map() }
    const open = new Map<string, Open>()
    let previous: { readonly seq: number; readonly state: WorkspaceState } | undefined
    let started: { readonly seq: number; readonly call: string } | undefined
    let turn = 0
    let wasSubagent = false

    /** Ends the calls that have no `after` checkpoint. What changed until `to` may or may not be their work. */
    const cutOff = (to: WorkspaceState | undefined): void => {
      const call = [...open.values()].findLast(({ author }) => !FILE_TOOLS.includes(author.tool))
      open.clear()
      if (!call || !previous) return
      const { state: from, seq } = previous
      const start = Math.max(call.start, timeline.spans.at(-1)?.end ?? 0)
      timeline.spans.push({ ...call, author: { ...call.author, doubt: "cut-off" }, from, to, start, end: seq })
    }

    const add = (checkpoint: Checkpoint, { seq, time }: SessionEvent): void => {
      const { edge, session, call, tool, state, from, overlaps } = checkpoint
      const key = `${session} ${call}`
      timeline.database = checkpoint.database
      if (tool === "bash") timeline.commands.set(session, seq)
      if (state === undefined) return void timeline.failures.push(seq)

      const known = open.get(key)
      if (from) {
        const author = {
          turn: known?.author.turn ?? turn,
          session,
          call,
          tool,
          doubt: overlaps ? ("overlap" as const) : undefined,
        }
        const start = Math.max(known?.start ?? seq - 1, timeline.spans.at(-1)?.end ?? 0)
        timeline.spans.push({ author, from, to: state, start, end: seq, time: known?.time ?? time })
      } else if (edge === "before" ? !overlaps : previous?.state.tree !== state.tree) {
        cutOff(state)
      }
      if (edge === "before") {
        const start = (started?.call === call ? started.seq : seq) - 1
        open.set(key, { author: { turn, session, call, tool }, start, time })
      }
      if (edge === "after") open.delete(key)
      previous = { seq, state }
    }

    const take = (event: SessionEvent): void => {
      const checkpoint = checkpointIn(event)
      if (checkpoint?.workspace === root) add(checkpoint, event)
      else if (checkpoint) timeline.elsewhere = { workspace: checkpoint.workspace, seq: event.seq }
      else if (event.type === "turn.started") turn = event.turn
      else if (event.type === "tool.started") started = event
      else if (event.type === "session.created") wasSubagent = event.parent !== undefined
      else if (event.type === "session.forked" && wasSubagent) timeline.subagentUntil ??= event.seq
      else if (event.type === "memory.set" && event.space === "jobs") {
        timeline.jobs.set(event.key, event.value === undefined ? event.seq : Number.POSITIVE_INFINITY)
      } else if (event.type === "custom" && event.name === FILE_CHANGED && isFileChange(event.data)) {
        timeline.edits.push({ ...event.data, seq: event.seq })
      }
    }

    return Effect.map(
      Stream.runForEach(events, (event) => Effect.sync(() => take(event))),
      () => {
        cutOff(undefined)
        return timeline
      },
    )
  })
