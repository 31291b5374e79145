// What the log alone says of a session's status.

import type { JsonObject } from "../log/content.ts"
import { copyOf } from "../log/json.ts"
import type { Ask, Usage } from "../log/records.ts"
import { allCalls, waitsForAnswer } from "./calls.ts"
import { windowOf } from "./compaction.ts"
import { isReady } from "./inbox.ts"
import { isWorking } from "./moves.ts"
import type { State } from "./state.ts"

/** An ask that waits for its answer, with the arguments of its call. */
export interface OpenAsk extends Ask {
  readonly session: string
  readonly input: JsonObject
}

/** A durable call's wait for the time `until`, for a signal, or for the first of the two. */
export interface OpenWait {
  readonly session: string
  readonly call: string
  readonly tool: string
  readonly name: string
  readonly until?: number | undefined
  readonly signal?: string | undefined
}

export interface Status {
  /** `waiting` is for an answer to an ask, or for a durable call's time or signal. A `parked` inbox holds messages until the agent is woken. */
  readonly state: "idle" | "running" | "waiting" | "parked" | "paused" | "closed"
  /** The running turn, or else the last. */
  readonly turn: number
  readonly seq: number
  readonly pending: number
  /** Whether a turn is under way or about to begin, also in an agent that waits or is paused. */
  readonly working: boolean
  readonly model: string
  /** An estimate of the next request's size, and the size that the model allows. */
  readonly context: { readonly tokens: number; readonly window: number }
  /** `turn` and `tree` include descendants. `agent` and `tree` cover the session's life. */
  readonly usage: { readonly turn: Usage; readonly agent: Usage; readonly tree: Usage }
}

export const openAsks = (session: string, state: State): ReadonlyArray<OpenAsk> =>
  allCalls(state)
    .filter(waitsForAnswer)
    .flatMap(({ ask, block }) => (ask ? [copyOf({ ...ask, session, input: block.input })] : []))

export const openWaits = (session: string, state: State): ReadonlyArray<OpenWait> =>
  allCalls(state)
    .filter(({ status }) => status !== "done")
    .flatMap(({ block, checkpoints = [] }) =>
      checkpoints
        .filter(({ ended }) => ended === undefined)
        .map(({ name, until, signal }) => ({ session, call: block.id, tool: block.name, name, until, signal })),
    )

/** What a session is doing, as far as its log tells. */
export const loggedActivity = (state: State): Status["state"] => {
  if (isWorking(state)) return "running"
  return state.parked && state.inbox.some(isReady) ? "parked" : "idle"
}

export const statusOf = (state: State, activity: Status["state"]): Status => ({
  state: activity,
  turn: state.turns,
  seq: state.seq,
  pending: state.inbox.length,
  working: isWorking(state),
  model: state.header.model.id,
  context: { tokens: state.transcript.tokens, window: windowOf(state) },
  usage: { turn: { ...state.spent }, agent: { ...state.ownUsage }, tree: { ...state.treeUsage } },
})
