// What the log alone says of a session's status.
import type { Status } from "../api/agent.ts"
import { windowOf } from "./compaction.ts"
import { isWorking } from "./moves.ts"
import type { State } from "./state.ts"

export const loggedActivity = (state: State): Status["state"] => {
  if (isWorking(state)) return "running"
  return state.parked && state.inbox.length > 0 ? "parked" : "idle"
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
