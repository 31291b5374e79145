// The one fold. Live runs, recovery, forks and replay all get their state from here.

import * as HashMap from "effect/HashMap"
import type { Draft } from "../log/events.ts"
import { advanceSchedule, removeSchedule, setChildAlarm, setSchedule } from "./fold/alarms.ts"
import {
  answer,
  checkpoint,
  closeCalls,
  loseCalls,
  openAsk,
  openInBackground,
  startInBackground,
  updateCall,
  updateInStep,
} from "./fold/calls.ts"
import { cancel, deliver, edit, fallDue, queue, take } from "./fold/messages.ts"
import {
  compact,
  discard,
  fail,
  reply,
  request,
  rewrite,
  setHeader,
  setPolicy,
  spend,
  spendOwn,
  summarize,
} from "./fold/model.ts"
import { copy, type Next, payload, set } from "./fold/next.ts"
import { endTurn, nudge, project, setMemory, startTurn } from "./fold/turn.ts"
import { repaired } from "./repair.ts"
import type { State } from "./state.ts"
import { entriesOf } from "./transcript.ts"

/** The state after a session's next event. It is pure: the functions in `fold/` change only a fresh copy. */
export const fold = (before: State, event: Draft): State => {
  const state = copy(before)
  state.seq += 1
  apply(state, event, before)
  return state
}

/** The same as folding each event in turn, but the state and its lists of messages are copied only once. */
export const foldAll = (before: State, events: ReadonlyArray<Draft>): State => {
  if (events.length === 0) return before
  const state = copy(before)
  for (const event of events) {
    state.seq += 1
    apply(state, event, before)
  }
  return state
}

const apply = (state: Next, event: Draft, before: State): unknown => {
  switch (event.type) {
    case "session.created":
      return set(state, { parent: event.parent ?? null, user: event.user })
    case "session.defined":
      return set(state, { definition: event.definition, params: event.params })
    case "session.forked":
      return set(state, { parent: null, children: HashMap.empty(), signals: [], childAlarms: [], schedules: [] })
    case "limits.set":
      return set(state, { limits: event.limits })
    case "header.set":
      return setHeader(state, event)
    case "policy.set":
      return setPolicy(state, event.policy)
    case "transcript.seeded":
      return rewrite(
        state,
        event.entries.map((entry) => ({ ...entry, seq: state.seq })),
      )

    case "message.queued":
      return queue(state, payload(event), before)
    case "message.edited":
      return edit(state, event)
    case "message.dropped":
      return take(state, event.id, before)
    case "message.delivered":
      return deliver(state, event, before)
    case "message.due":
      return fallDue(state, event.id, before)
    case "schedule.set":
      return setSchedule(state, payload(event))
    case "schedule.removed":
      return removeSchedule(state, event.key)
    case "schedule.fired":
      return advanceSchedule(state, event)
    case "cancel.requested":
      return cancel(state)
    case "inbox.woken":
      return set(state, { parked: false })

    case "turn.started":
      return startTurn(state, event)
    case "turn.nudged":
      return nudge(state, event)
    case "turn.resumed":
      return state.phase.kind === "calling" ? loseCalls(state) : discard(state)
    case "turn.ended":
      return endTurn(state, event)
    case "step.interrupted":
      return discard(state)
    case "step.stopped":
      closeCalls(state)
      return set(state, { phase: { kind: "stopped", ending: payload(event) } })
    case "context.projected":
      return project(state, event)

    case "model.requested":
      return request(state, event)
    case "model.replied":
      return reply(state, event)
    case "model.failed":
      return fail(state, event)
    case "output.rejected":
      return state.phase.kind === "answered" && set(state, { phase: { ...state.phase, problem: event.problem } })
    case "request.repaired":
      discard(state)
      return rewrite(state, repaired(event.removed, entriesOf(state.transcript)))

    case "ask.opened":
      return openAsk(state, event)
    case "ask.answered":
      return answer(state, event)
    case "tool.started":
      return updateCall(state, event.call, { status: "running" })
    case "tool.suspended":
      return updateCall(state, event.call, { suspended: event.reason })
    case "tool.continued":
      return updateCall(state, event.call, { suspended: undefined })
    case "tool.finished": {
      const { call, content, isError, waited } = event
      return updateInStep(state, call, { status: "done", result: { content, isError }, waited })
    }
    case "tool.stepped":
    case "wait.started":
    case "wait.due":
    case "wait.ended":
      return checkpoint(state, event)
    case "background.opened":
      return openInBackground(state, event.call)
    case "background.started":
      return startInBackground(state, event.call)
    case "background.finished":
      return set(state, { background: state.background.filter(({ block }) => block.id !== event.call) })

    case "signal.received":
      return set(state, { signals: [...state.signals, payload(event)] })
    case "signal.taken":
      return set(state, { signals: state.signals.filter(({ id }) => id !== event.id) })

    case "compaction.requested":
      return set(state, { compactionWanted: true })
    case "compaction.started":
      return summarize(state, event)
    case "compaction.finished":
      return compact(state, event)

    case "child.opened":
      return set(state, { children: HashMap.set(state.children, event.child, event.call ?? null) })
    case "child.closed":
      return event.finished && set(state, { children: HashMap.remove(state.children, event.child) })
    case "child.alarm":
      return setChildAlarm(state, event)
    case "child.spent":
      return spend(state, event.usage)
    case "memory.set":
      return setMemory(state, event)
    case "model.retried":
      return event.usage && spendOwn(state, event.usage)
    case "inner.started":
    case "inner.finished":
    case "command.handled":
    case "custom":
      return undefined
    default:
      return event satisfies never
  }
}
