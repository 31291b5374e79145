// When a schedule occurs, and what an occurrence logs.
import { isDeepStrictEqual } from "node:util"
import * as Cron from "effect/Cron"
import * as DateTime from "effect/DateTime"
import { newId } from "../check.ts"
import { MAX_SCHEDULES } from "../limits.ts"
import { toBlocks } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import type { Schedule } from "../log/records.ts"
import type { State } from "./state.ts"

const DAY_MS = 86_400_000

/** The first occurrence after a time. Throws if there is none. */
export const nextOccurrence = ({ cron, timeZone }: Pick<Schedule, "cron" | "timeZone">, after: number): number => {
  const parsed = Cron.unsafeParse(cron, timeZone)
  // In the second pass of an hour that is repeated, `Cron.next` gives times of the first.
  let next = after
  do next = Cron.next(parsed, next).getTime()
  while (next <= after)

  // Once the clocks have gone forward, it no longer sees the times that they skipped. Those go by the old offset.
  const offsetAt = (time: number): number => DateTime.zonedOffset(DateTime.unsafeMakeZoned(time, { timeZone }))
  const old = offsetAt(after - DAY_MS)
  const gap = offsetAt(after) - old
  if (gap <= 0) return next
  const skipped = Cron.next(Cron.unsafeParse(cron, DateTime.zoneMakeOffset(old)), after).getTime()
  return offsetAt(skipped - gap) === old ? Math.min(skipped, next) : next
}

/** A schedule whose times stay the same keeps its next occurrence. */
export const replacing = ({ schedules }: State, schedule: Schedule): Schedule => {
  const old = schedules.find(({ key }) => key === schedule.key)
  return old?.cron === schedule.cron && old.timeZone === schedule.timeZone ? { ...schedule, next: old.next } : schedule
}

export const isSet = ({ schedules }: State, schedule: Schedule): boolean =>
  schedules.some((old) => isDeepStrictEqual(old, schedule))

export const hasRoomFor = ({ schedules }: State, { key }: Schedule): boolean =>
  schedules.length < MAX_SCHEDULES || schedules.some((old) => old.key === key)

/** One followup for all that were missed, and none while the last still waits. */
export const occurrence = (state: State, schedule: Schedule, now: number): ReadonlyArray<Draft> => {
  const { key, content } = schedule
  const fired: Draft = { type: "schedule.fired", key, next: nextOccurrence(schedule, now) }
  if (state.inbox.some((message) => message.schedule === key)) {
    return state.parked ? [fired, { type: "inbox.woken" }] : [fired]
  }
  const message = { id: newId(), content: toBlocks(content), sender: { kind: "host" }, schedule: key } as const
  return [fired, { type: "message.queued", kind: "followup", ...message }]
}
