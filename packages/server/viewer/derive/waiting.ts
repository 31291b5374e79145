// What a session is doing now, which of its messages wait, and why.
import type { Message, OpenAsk } from "wakeline"
import type { Overview } from "../net/routes.ts"
import { moment } from "./format.ts"
import type { History } from "./history.ts"
import { activityAt } from "./moment.ts"

/** The open asks of the session and its descendants. The log may already know that one of its own is closed. */
export const asksOf = (id: string, { asks: logged }: History, { asks }: Overview): ReadonlyArray<OpenAsk> =>
  asks.filter(({ session, id: ask }) => session !== id || !logged.findLast(({ start }) => start.id === ask)?.end)

/** What the session is doing, in the heading's words. */
export const activityOf = (id: string, history: History, overview: Overview): string => {
  const { status, subagents } = overview
  const logged = activityAt(history, history.events.length)
  const [ask] = asksOf(id, history, overview)
  if (logged === "waiting for an answer") return logged
  if (ask && ask.session !== id) return `waiting for a subagent's ${ask.kind}`

  // The overview is polled, so the log may have moved on since.
  const state = status.seq >= history.events.length ? status.state : undefined
  if (state === "parked") return "parked"
  if (state === "paused") return "waiting to be resumed"
  if (state === "waiting") return "waiting for a time or a signal"
  return logged === "idle" && subagents.some(({ state }) => state === "running") ? "a subagent is working" : logged
}

/** The messages that wait, in the log's inbox or as mail, oldest first. */
export const queueOf = ({ conversation, messages }: History, { mail }: Overview): ReadonlyArray<Message> => [
  ...conversation.inbox.values(),
  ...mail.filter(({ id }) => !messages.some(({ start }) => start.id === id)),
]

/** Why a message has not reached the model. */
export const whyWaiting = ({ id, kind, at }: Message, { parent }: History, overview: Overview): string => {
  const { status, owned, cannotOpen, mail } = overview
  const isMail = mail.some((letter) => letter.id === id)
  if (at !== undefined) return `Set for ${moment(at)}.`
  if (kind === "inject") return "An inject starts no turn. It goes with the next step."
  if (parent && isMail && (status.state === "idle" || status.state === "parked")) {
    return `This subagent has stopped, and only its parent can continue it. Send to session "${parent}".`
  }
  if (!owned && cannotOpen) return cannotOpen
  if (isMail || status.state === "paused") {
    return owned ? "On its way to the process that runs this session." : "It waits for a process to open this session."
  }
  if (status.state === "parked") return "Parked by a cancel."
  return kind === "steer" ? "The next step takes it." : "It gets a turn of its own, after those before it."
}
