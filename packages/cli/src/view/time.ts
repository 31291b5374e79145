// The words for timers, schedules, signals and waits.
import type { Inspection, Schedule, SessionEvent } from "wakeline/effect"
import { toBlocks } from "wakeline/port"
import { describeContent } from "./messages.ts"
import { oneLine } from "./text.ts"

/** The local time, as "2030-01-31 09:00:00", which `send --at` reads too. */
export const describeTime = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ")

const describeSchedule = ({ key, cron, timeZone, next }: Schedule): string =>
  `schedule "${key}" (${cron}, ${timeZone}), next at ${describeTime(next)}`

const describeWait = ({ signal, until }: Pick<Inspection["waits"][number], "signal" | "until">): string => {
  const end = until === undefined ? "" : ` until ${describeTime(until)}`
  return signal === undefined ? `sleeps${end}` : `waits for the signal "${signal}"${end}`
}

/** The words for an event that a person who watches a session should hear of. Nothing for the others. */
export const timingOf = (event: SessionEvent): string | undefined => {
  switch (event.type) {
    case "schedule.set":
      return `set ${describeSchedule(event)}`
    case "schedule.fired":
      return `schedule "${event.key}" occurs, and next at ${describeTime(event.next)}`
    case "schedule.removed":
      return `removed schedule "${event.key}"`
    case "signal.received":
      return `the signal "${event.name}" arrives with ${oneLine(JSON.stringify(event.value), 200)}`
    case "wait.started":
      return `the call ${describeWait(event)}`
    case "background.opened":
      return "the call goes on in the background"
    default:
      return undefined
  }
}

/** A line for each thing in a session that waits for a time or a signal. */
export const describeWaiting = ({ pending, schedules, waits }: Inspection): ReadonlyArray<string> =>
  [
    ...pending.flatMap(({ id, kind, at, content }) =>
      at === undefined ? [] : `${kind} ${id} at ${describeTime(at)}: ${oneLine(describeContent(content), 60)}`,
    ),
    ...schedules.map((one) => `${describeSchedule(one)}: ${oneLine(describeContent(toBlocks(one.content)), 60)}`),
    ...waits.map((wait) => `${wait.tool} ${describeWait(wait)}`),
  ].map((line) => oneLine(line, Infinity))
