// What a command adds to a session's log.
import type { Draft } from "../log/events.ts"
import type { Command } from "../log/mail.ts"
import { flatten, type Unfinished } from "./children.ts"
import { cancellation, cancelRequest } from "./decide.ts"
import { drop } from "./inbox.ts"
import { hasOpenWork } from "./moves.ts"
import { hasRoomFor, isSet, replacing } from "./schedules.ts"
import type { State } from "./state.ts"
import { openAsks } from "./status.ts"

/** For the session that the command names. A cancel's events are those for a session that is not running. */
export const eventsFor = (command: Command, state: State): ReadonlyArray<Draft> => {
  switch (command.command) {
    case "answer":
      return openAsks(command.session, state).some(({ id }) => id === command.event.id) ? [command.event] : []
    case "withdraw":
      return state.inbox.some(({ id }) => id === command.message) ? [drop(command.message, "withdrawn")] : []
    case "edit":
      return state.inbox.some(({ id }) => id === command.message)
        ? [{ type: "message.edited", id: command.message, content: command.content }]
        : []
    case "wake":
      return state.parked ? [{ type: "inbox.woken" }] : []
    case "signal":
      return [{ type: "signal.received", ...command.signal }]
    case "schedule": {
      const schedule = replacing(state, command.schedule)
      return isSet(state, schedule) || !hasRoomFor(state, schedule) ? [] : [{ type: "schedule.set", ...schedule }]
    }
    case "unschedule":
      return state.schedules.some(({ key }) => key === command.key)
        ? [{ type: "schedule.removed", key: command.key }]
        : []
    case "cancel":
      return cancellation(state)
    case "close":
      return []
  }
}

/** A session that only has a child working for it in the background is parked too, or that child's report would wake it. */
export const cancelClosed = ({ state, children }: Unfinished): ReadonlyArray<Draft> =>
  !hasOpenWork(state) && children.some(({ call }) => call !== undefined) ? cancelRequest(state) : cancellation(state)

/** What the command adds to each session of these trees. Only a cancel reaches descendants. */
export const changeIn = (
  trees: ReadonlyArray<Unfinished>,
  command: Command,
): ((session: Unfinished) => ReadonlyArray<Draft>) => {
  const named = trees.flatMap(flatten).filter(({ id }) => id === command.session)
  if (command.command !== "cancel")
    return (session) => (named.includes(session) ? eventsFor(command, session.state) : [])
  const reached = named.flatMap(flatten)
  return (session) => (reached.includes(session) ? cancelClosed(session) : [])
}
