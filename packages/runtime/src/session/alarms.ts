// All that a session does by the clock. What an alarm logs is an input, so replay needs no clock.

import type { Draft } from "../log/events.ts"
import { allCalls, waitsForAnswer } from "./calls.ts"
import { occurrence } from "./schedules.ts"
import type { Call, State } from "./state.ts"

/** Something that is to happen at a time. */
export interface Alarm {
  readonly at: number
  /** The events to log once that time has passed. Folding them must remove the alarm, or move it past `now`. */
  readonly fire: (now: number) => ReadonlyArray<Draft>
}

/** A session's own alarms. Each kind is one entry here, and storing, waking and firing follow from that. */
const alarmsOf = (state: State): ReadonlyArray<Alarm> => {
  const alarms: Array<Alarm> = []
  for (const { id, at } of state.inbox) {
    if (at !== undefined) alarms.push({ at, fire: () => [{ type: "message.due", id }] })
  }
  for (const schedule of state.schedules) {
    alarms.push({ at: schedule.next, fire: (now) => occurrence(state, schedule, now) })
  }
  for (const call of allCalls(state)) if (call.checkpoints || call.ask) alarms.push(...alarmsOfCall(call))
  return alarms
}

/** The time-out of its approval, and the ends of its waits. */
const alarmsOfCall = (call: Call): ReadonlyArray<Alarm> => {
  const { block, ask, status, checkpoints = [] } = call
  if (status === "done") return []

  const alarms = checkpoints.flatMap(
    ({ name, until, due, ended }): ReadonlyArray<Alarm> =>
      until === undefined || due || ended
        ? []
        : [{ at: until, fire: () => [{ type: "wait.due", call: block.id, name }] }],
  )
  if (ask?.expiresAt === undefined || !waitsForAnswer(call)) return alarms
  const denial: Draft = { type: "ask.answered", id: ask.id, answer: false, reason: "Nobody answered in time." }
  return [...alarms, { at: ask.expiresAt, fire: () => [denial] }]
}

/** The earliest alarm of a session and of its descendants, open or not. */
export const wakeTimeOf = (state: State): number | undefined => {
  let earliest = Infinity
  for (const { at } of alarmsOf(state)) earliest = Math.min(earliest, at)
  for (const { at } of state.childAlarms) earliest = Math.min(earliest, at)
  return earliest === Infinity ? undefined : earliest
}

/** The events of a session's own alarms whose time has passed, earliest first. */
export const firings = (state: State, now: number): ReadonlyArray<Draft> =>
  alarmsOf(state)
    .filter(({ at }) => at <= now)
    .sort((one, other) => one.at - other.at)
    .flatMap(({ fire }) => fire(now))

/** What a parent logs, in the commit that changes a child's wake time, so that a root's state has its whole tree's. */
export const childAlarm = (parent: State, child: string, state: State): ReadonlyArray<Draft> => {
  const at = wakeTimeOf(state)
  const known = parent.childAlarms.find((alarm) => alarm.child === child)
  return at === known?.at ? [] : [{ type: "child.alarm", child, at }]
}
