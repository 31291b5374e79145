// Setting and removing an open agent's schedules.
import * as Effect from "effect/Effect"
import type { ScheduleOptions } from "../api/agent.ts"
import { checkSchedule } from "../api/schedule.ts"
import { checking } from "../check.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { MAX_SCHEDULES } from "../limits.ts"
import { copyOf } from "../log/json.ts"
import type { Schedule } from "../log/records.ts"
import { hasRoomFor, isSet, replacing } from "../session/schedules.ts"
import { inOrder } from "./inbox.ts"
import type { LiveAgent } from "./live-agent.ts"

/** The error for a schedule in a child. */
export const noScheduleForChild = (id: string): InvalidInput =>
  new InvalidInput({ message: `"${id}" is a child, which has no schedules. Use its root session.` })

/** The error for one schedule too many. */
export const tooManySchedules = (id: string): InvalidInput =>
  new InvalidInput({ message: `"${id}" has ${MAX_SCHEDULES} schedules, which is the limit. Remove one first.` })

/** Throws `InvalidInput`. */
const planned = ({ id, parent, state, host }: LiveAgent, options: ScheduleOptions): Schedule => {
  if (parent) throw noScheduleForChild(id)
  const schedule = checkSchedule(options, host.now())
  if (!hasRoomFor(state, schedule)) throw tooManySchedules(id)
  return replacing(state, schedule)
}

/** Setting one that is there already logs nothing. */
export const setSchedule = (agent: LiveAgent, options: ScheduleOptions): Effect.Effect<Schedule, WakelineError> =>
  inOrder(agent, () =>
    Effect.map(
      checking(() => planned(agent, options)),
      (schedule) => {
        const commit = isSet(agent.state, schedule)
          ? agent.tree.writer.flush()
          : agent.log({ type: "schedule.set", ...schedule })
        return Effect.as(commit, copyOf(schedule))
      },
    ),
  )

/** Gives `false` if there is none with this key. */
export const removeSchedule = (agent: LiveAgent, key: string): Effect.Effect<boolean, WakelineError> =>
  inOrder(agent, () =>
    Effect.succeed(
      agent.state.schedules.some((schedule) => schedule.key === key)
        ? Effect.as(agent.log({ type: "schedule.removed", key }), true)
        : Effect.succeed(false),
    ),
  )
