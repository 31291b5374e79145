// The words for each event in the timeline.
import type { EventOf, SessionEvent } from "wakeline"
import { counted, duration, gist, moment, oneLine, plain, promptTokens, sender, tokens } from "./format.ts"
import type { History, Span } from "./history.ts"

/** The family of an event, which gives it its colour. */
export type Tone = "turn" | "message" | "model" | "tool" | "child" | "warning" | "error" | "quiet"

/** An event on one line. */
export interface Row {
  readonly tone: Tone
  readonly label: string
  readonly text: string
  /** How it ended, or how long it took. */
  readonly note: string
}

const row = (tone: Tone, label: string, text = "", note = ""): Row => ({ tone, label, text: oneLine(text), note })

/** How long a span took. Empty while it is open. */
export const lasted = ({ start, end }: Span): string => (end ? duration(end.time - start.time) : "")

/** What became of a message, such as "delivered at #12 after 1.5 s". */
export const fate = (message: Span): string => {
  const { start, end } = message
  if (end === undefined)
    return start.type === "message.queued" && start.at ? `set for ${moment(start.at)}` : "still waiting"
  return `${end.type === "message.dropped" ? end.reason : "delivered"} at #${end.seq} after ${lasted(message)}`
}

/** Whether a span was cut short by a kill or a close. */
export const wasLost = ({ end }: Span): boolean => end?.type === "turn.resumed"

/** Whether an event breaks the usual course of a turn. */
export const isIncident = (history: History, event: SessionEvent): boolean =>
  ["warning", "error"].includes(rowOf(history, event).tone)

/** An event's row. Its note may change as later events arrive. */
export const rowOf = (history: History, event: SessionEvent): Row => {
  const span = history.spans.get(event.seq) ?? { start: event }
  const took = lasted(span)
  const progress = wasLost(span) ? "lost" : span.end ? "" : "running"

  switch (event.type) {
    case "turn.started":
      return row("turn", `Turn ${event.turn}`, "", took || "running")
    case "turn.ended":
      return row(ENDINGS[event.reason], event.reason, event.error ?? `End of turn ${event.turn}`, took)
    case "turn.resumed":
      return row("error", "recovered", "The process was killed or closed here, and the turn goes on")
    case "turn.nudged":
      return row("warning", "nudged", event.text, event.cause)
    case "cancel.requested":
      return row("warning", "cancel", "The turn is to end, and the inbox is parked")
    case "step.interrupted":
      return row("warning", "interrupted", "The running request was discarded")
    case "step.stopped":
      return row("warning", "stopped", event.error)

    case "message.queued":
      return row("message", event.kind, fromWhom(event) + plain(event.content), fate(span))
    case "message.edited":
      return row("message", "edited", plain(event.content))
    case "message.delivered":
    case "message.dropped":
      return departure(history, event, span)

    case "model.requested":
      return row("model", "request", `Step ${event.step}`, progress)
    case "model.replied":
      return row("model", "reply", replyOf(event), `${tokens(promptTokens(event.usage))} in · ${took}`)
    case "model.retried":
      return row("warning", "retry", event.error, `attempt ${event.attempt}, next in ${duration(event.waitMs)}`)
    case "model.failed":
      return row("error", "failed", event.error, event.kind)
    case "request.repaired":
      return row("warning", "repaired", `The provider refused the request, so its ${event.removed} will be left out`)
    case "output.rejected":
      return row("warning", "rejected", event.problem)
    case "compaction.requested":
      return row("quiet", "compact", "The host asked for a compaction")
    case "compaction.started":
      return row("model", "request", "A summary of the history", progress)
    case "compaction.finished":
      return row("warning", "compacted", event.summary, took)

    case "tool.started":
      return row("tool", event.name, gist(history.calls.get(event.call)?.input), progress)
    case "tool.finished":
      return row(event.isError ? "error" : "tool", `↳ ${event.name}`, plain(event.content), took)
    case "tool.suspended":
      return row(
        "quiet",
        "suspended",
        event.reason === "close" ? "The agent closed" : `The call waits for a ${event.reason}`,
      )
    case "tool.continued":
      return row("quiet", "continued", "The call runs again")
    case "inner.started":
      return row("tool", `· ${event.name}`, gist(event.input), progress)
    case "inner.finished":
      return row(event.isError ? "error" : "tool", `· ↳ ${event.name}`, plain(event.content), took)
    case "ask.opened":
      return row("warning", event.kind, event.text, span.end ? "" : "open")
    case "ask.answered":
      return row("message", "answered", answerOf(event), took)

    case "tool.stepped":
      return row(event.error === undefined ? "tool" : "error", "· step", event.name, event.error ?? "done")
    case "wait.started":
      return row("tool", "· wait", event.signal ? `For the signal ${event.signal}` : event.name, until(event.until))
    case "wait.due":
      return row("quiet", "due", `The time of the wait ${event.name} has come`)
    case "wait.ended":
      return row("tool", "· ↳ wait", event.name, event.signal === undefined ? "time is up" : "signalled")
    case "background.opened":
      return row("quiet", "background", "The call goes on while the conversation does")
    case "background.started":
      return row("quiet", "background", "The call runs")
    case "background.finished":
      return row(event.isError ? "error" : "tool", `↳ ${event.name}`, plain(event.content), "background")

    case "message.due":
      return row("quiet", "due", "A message's time has come")
    case "schedule.set":
      return row("message", "schedule", `${event.key}: ${event.cron}, ${event.timeZone}`, `next ${moment(event.next)}`)
    case "schedule.fired":
      return row("message", "↳ schedule", event.key, `next ${moment(event.next)}`)
    case "schedule.removed":
      return row("quiet", "unscheduled", event.key)
    case "signal.received":
      return row("message", "signal", `${event.name}: ${JSON.stringify(event.value)}`)
    case "signal.taken":
      return row("quiet", "↳ signal", "A wait took it")
    case "child.alarm":
      return row("quiet", "alarm", event.child, until(event.at))

    case "child.opened":
      return row("child", "subagent", event.child, took)
    case "child.closed":
      return row("child", "↳ subagent", `${event.child} closed`)
    case "child.spent":
      return row("quiet", "spent", event.child, `${tokens(promptTokens(event.usage))} in`)

    case "session.created":
      return row("quiet", "created", event.parent ? `A child of ${event.parent}` : "")
    case "session.defined":
      return row("quiet", "defined", event.definition)
    case "session.forked":
      return row("child", "forked", `The events above came from ${event.from}`)
    case "transcript.seeded":
      return row("quiet", "seeded", `${counted(event.entries.length, "message")} of the parent's transcript`)
    case "header.set":
      return row("quiet", "header", `${event.model.id}, ${counted(event.tools.length, "tool")}`)
    case "policy.set":
      return row("quiet", "policy", JSON.stringify(event.policy))
    case "limits.set":
      return row("quiet", "limits", JSON.stringify(event.limits))
    case "command.handled":
      return row("quiet", "command", event.applied ? "Carried out" : "Came too late")
    case "inbox.woken":
      return row("quiet", "woken", "The parked inbox may drain again")
    case "context.projected":
      return row("quiet", "context", `${event.name}: ${event.text || "retracted"}`)
    case "memory.set":
      return row("quiet", "memory", `${event.space}: ${event.key}`)
    case "custom":
      return row("quiet", event.name, JSON.stringify(event.data))
    default: {
      // A tab that stays open while its server is upgraded can meet a new type.
      const { type }: { readonly type: string } = event satisfies never
      return row("quiet", type)
    }
  }
}

const ENDINGS: Readonly<Record<EventOf<"turn.ended">["reason"], Tone>> = {
  completed: "turn",
  cancelled: "warning",
  limit: "warning",
  failed: "error",
}

const until = (time: number | undefined): string => (time === undefined ? "" : `until ${moment(time)}`)

const fromWhom = (message: EventOf<"message.queued">): string =>
  message.sender.kind === "user" ? "" : `${sender(message)}: `

const departure = ({ messages }: History, event: EventOf<"message.delivered" | "message.dropped">, span: Span): Row => {
  const message = messages.findLast((candidate) => candidate === span)
  const text = message ? plain((message.edits.at(-1) ?? message.start).content) : event.id
  const note = `arrived at #${span.start.seq}`
  return event.type === "message.dropped"
    ? row("quiet", event.reason, text, note)
    : row("message", "↳ delivered", text, note)
}

const replyOf = ({ content, stop, explanation }: EventOf<"model.replied">): string => {
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join(" ")
  const calls = content.flatMap((block) => (block.type === "call" ? [block.name] : [])).join(", ")
  const said = text.trim() || (calls && `Calls ${calls}`)
  return stop === "end" ? said : `(${stop}) ${explanation ?? said}`
}

const answerOf = ({ answer }: EventOf<"ask.answered">): string =>
  typeof answer === "string" ? answer : answer ? "Approved" : "Denied"
