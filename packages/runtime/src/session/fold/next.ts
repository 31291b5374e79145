import type { Draft } from "../../log/events.ts"
import type { State, Turn } from "../state.ts"

type Writable<A> = { -readonly [Key in keyof A]: A[Key] }

/** The next state, while the fold builds it. Its own fields and its turn's may be set. All below them is shared. */
export type Next = Writable<Omit<State, "turn">> & { turn: Writable<Turn> | undefined }

/** Field by field, because V8 spreads an object of this size many times more slowly. */
export const copy = (state: State): Next => ({
  seq: state.seq,
  parent: state.parent,
  user: state.user,
  definition: state.definition,
  params: state.params,
  title: state.title,
  inbox: state.inbox,
  inboxBytes: state.inboxBytes,
  signals: state.signals,
  schedules: state.schedules,
  childAlarms: state.childAlarms,
  parked: state.parked,
  cancelling: state.cancelling,
  turns: state.turns,
  turn: state.turn && copyTurn(state.turn),
  phase: state.phase,
  background: state.background,
  steps: state.steps,
  requested: state.requested,
  header: state.header,
  policy: state.policy,
  transcript: state.transcript,
  contexts: state.contexts,
  learnedWindow: state.learnedWindow,
  compactionWanted: state.compactionWanted,
  summaries: state.summaries,
  justCompacted: state.justCompacted,
  limits: state.limits,
  spent: state.spent,
  ownUsage: state.ownUsage,
  treeUsage: state.treeUsage,
  children: state.children,
  grants: state.grants,
  memory: state.memory,
})

const copyTurn = (turn: Turn): Turn => ({
  since: turn.since,
  messages: turn.messages,
  steps: turn.steps,
  requested: turn.requested,
  text: turn.text,
  continuing: turn.continuing,
  refused: turn.refused,
  output: turn.output,
  nudges: turn.nudges,
  laps: turn.laps,
  memories: turn.memories,
})

/** A list that may be changed in place: a copy, unless this fold has already replaced the one that it began with. */
export const own = <A>(list: ReadonlyArray<A>, original: ReadonlyArray<A> | undefined): Array<A> =>
  list === original ? list.slice() : (list as Array<A>)

export const set = (state: Next, change: Partial<State>): void => void Object.assign(state, change)

type Envelope = "session" | "seq" | "time" | "type"

/** An event's own fields. */
export const payload = <E extends Draft>(event: E & Partial<Record<Envelope, unknown>>): Omit<E, Envelope> => {
  const { session: _session, seq: _seq, time: _time, type: _type, ...fields } = event
  return fields
}
