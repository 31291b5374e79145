// A session's log for a person: each entry beside the `seq` and the time of its event.
import { type Change, Conversation } from "wakeline/conversation"
import type { EventOf, SessionEvent } from "wakeline/effect"
import { describeAcp, describeCall, describeResult, type Room, resultHeading } from "./calls.ts"
import { describeDuration, describeUsage } from "./figures.ts"
import { describeIncident } from "./incidents.ts"
import { describeContent, describeMessage } from "./messages.ts"
import type { Style } from "./style.ts"
import { counted, excerpt, oneLine, plain } from "./text.ts"
import { describeTime, timingOf } from "./time.ts"

const MARGIN = " ".repeat("1234 12:00:00  ".length)

type Lines = ReadonlyArray<string>

const indented = (lines: Lines): Lines => lines.map((line) => `  ${line}`)
const whole = (text: string): Lines => plain(text).trim().split("\n")

/** Turns the events of one session, in order, into text. */
export class Transcript {
  private readonly room: Room
  private readonly conversation = new Conversation()
  /** The call on the last line, whose result needs no heading. */
  private lastCall: string | undefined
  private turnStart = 0
  private requests = 0
  private day = ""

  constructor(
    private readonly style: Style,
    { width, full }: { readonly width: number; readonly full: boolean },
  ) {
    this.room = full
      ? { width: Infinity, resultLines: Infinity, diffLines: Infinity }
      : { width: Math.max(40, width - MARGIN.length), resultLines: 8, diffLines: 40 }
  }

  /** The text for the next event. It is empty for bookkeeping. */
  show(event: SessionEvent): string {
    // The event is put into words first, since that of a delivery names a message that it takes from the inbox.
    const said = [...this.lines(event), ...this.conversation.push(event).flatMap((change) => this.callLines(change))]
    const [first, ...rest] = said.flatMap((line) => line.split("\n"))
    if (first === undefined) return ""
    if (event.type !== "tool.started") this.lastCall = undefined

    const time = new Date(event.time)
    const dateLine = time.toDateString() === this.day ? [] : [this.style.dim(time.toDateString())]
    this.day = time.toDateString()

    const place = this.style.dim(`${String(event.seq).padStart(4)} ${time.toTimeString().slice(0, 8)}`)
    const lines = [...dateLine, `${place}  ${first}`, ...rest.map((line) => (MARGIN + line).trimEnd())]
    return `${event.type === "turn.started" ? "\n" : ""}${lines.join("\n")}\n`
  }

  private lines(event: SessionEvent): Lines {
    const { style, room } = this

    switch (event.type) {
      case "session.created":
        return [style.bold(plain(`session ${event.session}${event.parent ? `, a child of ${event.parent}` : ""}`))]
      case "session.defined":
        return this.aside(`opened as "${event.definition}" with ${JSON.stringify(event.params)}`)
      case "session.forked":
        return [style.yellow(plain(`! forked: the events above came from session ${event.from}`))]
      case "transcript.seeded":
        return this.aside(`began from ${counted(event.entries.length, "message")} of its parent`)
      case "header.set":
        return this.aside(`model ${event.model.id} (${event.model.provider}), ${counted(event.tools.length, "tool")}`)
      case "limits.set": {
        const limits = Object.entries(event.limits).map(([name, value]) => `${name} ${value}`)
        return this.aside(`limits of a turn: ${limits.join(", ") || "none"}`)
      }

      case "message.queued": {
        const arrives = event.at === undefined ? "arrives" : `is set for ${describeTime(event.at)}`
        return [
          style.green(`› ${describeMessage(event)} ${arrives}`),
          ...this.quote(describeContent(event.content), 40),
        ]
      }
      case "message.due":
        return [style.green(`› ${this.message(event.id)} is due`)]
      case "message.edited":
        return [style.green(`› ${this.message(event.id)} is edited`), ...this.quote(describeContent(event.content), 40)]
      case "message.delivered":
        return [style.green(`› ${this.message(event.id)} is delivered`)]
      case "message.dropped":
        return [style.green(`› ${this.message(event.id)} is ${event.reason}`)]
      case "cancel.requested":
        return [style.yellow("! cancel: the turn is to end, and the inbox is parked")]
      case "inbox.woken":
        return this.aside("the inbox is woken")
      case "context.projected":
        return this.aside(
          event.text ? `context "${event.name}": ${event.text}` : `context "${event.name}" is retracted`,
        )

      case "turn.started":
        this.turnStart = event.time
        return [style.bold(`── turn ${event.turn} ──`)]
      case "turn.ended": {
        const paint = event.reason === "completed" ? style.bold : style.red
        const reason = event.reason === "limit" ? "reached a limit" : event.reason
        const spent = `${describeDuration(event.time - this.turnStart)}, ${describeUsage(event.usage)}`
        const error = event.error ? whole(event.error).map(style.red) : []
        return [`${paint(`── turn ${event.turn} ${reason} ──`)} ${style.dim(spent)}`, ...error]
      }

      case "model.requested":
        return this.aside(`request ${++this.requests}`)
      case "compaction.started":
        return [...this.aside(`request ${++this.requests}`), describeIncident(event, style) ?? ""]
      case "model.replied":
        return [...event.content.flatMap((block) => this.replyBlock(block)), ...this.unusualStop(event)]
      case "model.failed":
        return [style.red(plain(`! the request failed (${event.kind}): ${event.error}`))]

      case "ask.opened":
        return [style.yellow(plain(`? ${event.kind} for ${event.tool}: ${event.text}`))]
      case "ask.answered":
        return [style.green(plain(`› answered: ${event.answer === true ? "yes" : event.answer || "no"}`))]

      case "tool.stepped":
        return this.aside(`step "${event.name}" ${event.error === undefined ? "is done" : `failed: ${event.error}`}`)
      case "wait.ended":
        return this.aside(`the wait "${event.name}" ${event.signal === undefined ? "is over" : "took its signal"}`)

      case "compaction.requested":
        return this.aside("the host asks for a compaction")
      case "child.opened":
        return [style.cyan(plain(`↳ child ${event.child} opens`))]
      case "child.closed":
        return this.aside(`↲ child ${event.child} closes`)
      case "custom": {
        const warning = describeIncident(event, style)
        if (warning) return [warning]
        if (event.name === "acp") return describeAcp(event, room, style)
        // The file tools' results show their changes as diffs, and `wakeline diff` shows the others.
        return ["file.changed", "checkpoint", "call.changed"].includes(event.name)
          ? []
          : this.aside(`${event.name} ${JSON.stringify(event.data)}`)
      }

      default: {
        const timing = timingOf(event)
        if (timing) return [style.cyan(plain(`◷ ${timing}`))]
        const incident = describeIncident(event, style)
        const summary = event.type === "compaction.finished" ? this.quote(event.summary, 8).map(style.dim) : []
        return incident ? [incident, ...summary] : []
      }
    }
  }

  private callLines(change: Change): Lines {
    if (!("call" in change) || change.outer !== undefined) return []
    const { style, room } = this
    const { call } = change

    if (change.type === "call.started") {
      this.lastCall = call.id
      return [describeCall(call.name, call.input, room, style)]
    }
    if (change.type !== "call.finished") return []
    const { result } = change
    const heading = this.lastCall === call.id ? [] : [resultHeading(call, room, style)]
    const hook = result.hook ? indented(this.aside(`${result.hook} by a hook`)) : []
    return [...heading, ...describeResult(result, room, style), ...hook]
  }

  private aside(text: string): Lines {
    return [this.style.dim(oneLine(text, this.room.width))]
  }

  private quote(text: string, maxLines: number): Lines {
    return indented(excerpt(text, Math.max(maxLines, this.room.resultLines), Infinity))
  }

  private message(id: string): string {
    const queued = this.conversation.inbox.get(id)
    return queued ? `the ${queued.kind} of event ${queued.seq}` : plain(`message ${id}`)
  }

  private replyBlock(block: EventOf<"model.replied">["content"][number]): Lines {
    if (block.type === "call" || !/\S/.test(block.text)) return []
    return block.type === "text" ? whole(block.text) : this.aside(`thinking: ${block.text}`)
  }

  private unusualStop({ stop, explanation }: EventOf<"model.replied">): Lines {
    if (stop === "end") return []
    return [this.style.yellow(plain(`! the reply stopped early (${stop}) ${explanation ?? ""}`).trimEnd())]
  }
}
