// Schedules, and the wake times of children.
import type { Draft } from "../../log/events.ts"
import type { Schedule } from "../../log/records.ts"
import type { Next } from "./next.ts"

export const removeSchedule = (state: Next, key: string): void => {
  state.schedules = state.schedules.filter((schedule) => schedule.key !== key)
}

export const setSchedule = (state: Next, schedule: Schedule): void => {
  removeSchedule(state, schedule.key)
  state.schedules = [...state.schedules, schedule]
}

export const advanceSchedule = (state: Next, { key, next }: Draft<"schedule.fired">): void => {
  state.schedules = state.schedules.map((schedule) => (schedule.key === key ? { ...schedule, next } : schedule))
}

export const setChildAlarm = (state: Next, { child, at }: Draft<"child.alarm">): void => {
  const others = state.childAlarms.filter((alarm) => alarm.child !== child)
  state.childAlarms = at === undefined ? others : [...others, { child, at }]
}
