// What a person sees while an agent works.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type CallPart, type Change, Conversation } from "wakeline/conversation"
import {
  type AgentContext,
  type Delta,
  type Extension,
  type SessionEvent,
  textOf,
  type WakelineError,
} from "wakeline/effect"
import { describeAcp, describeCall, describeChild, describeResult, type Room, resultHeading } from "./calls.ts"
import { describeIncident, describeStoreFailure } from "./incidents.ts"
import { describeContent, describeMessage } from "./messages.ts"
import { type Style, styleFor, widthOf } from "./style.ts"
import { oneLine, plain } from "./text.ts"
import { timingOf } from "./time.ts"

const CHILD_MARGIN = "  │ "
const NEEDS_APPROVAL = /needs approval/
const PERMISSIONS_HINT =
  "! bash needs approval here, and `run` has nobody to ask. --permissions full lets commands run unconfined."

/** Turns what the agents of one tree do into text to append to a terminal. */
export class Progress {
  private readonly conversations = new Map<string, Conversation>()
  /** What a session's last request failed with, in case a fallback model takes over. */
  private readonly failures = new Map<string, string>()
  /** What each child is called, by its session. */
  private readonly labels = new Map<string, string>()
  /** The call on the last line, whose result needs no heading. */
  private lastCall: CallPart | undefined
  private streaming: Delta["type"] | undefined
  private midLine = false
  private hinted = false

  constructor(
    private readonly style: Style,
    private readonly width: number,
  ) {}

  /** The text for an event of an agent at this depth. Of a child, only calls and incidents are shown, by its label. */
  show(event: SessionEvent | Delta, depth: number): string {
    const conversation = this.conversations.get(event.session) ?? new Conversation()
    this.conversations.set(event.session, conversation)
    const changes = conversation.push(event)
    if (event.type === "tool.progress") return ""
    if (event.type === "text.delta" || event.type === "thinking.delta") return depth === 0 ? this.stream(event) : ""

    const label = this.labels.get(event.session)
    const margin = CHILD_MARGIN.repeat(depth) + (label ? `[${label}] ` : "")
    const room: Room = { width: Math.max(40, this.width - margin.length), resultLines: 3, diffLines: 12 }
    const said = changes.flatMap((change) => this.changeLines(change, depth, room))
    const lines = [...said, ...this.eventLines(event, depth, room)].map((line) => `${this.style.dim(margin)}${line}\n`)
    const endsReply = depth === 0 && (event.type === "model.replied" || event.type === "turn.ended")
    if (lines.length === 0 && !endsReply) return ""

    if (lines.length > 0 && event.type !== "tool.started") this.lastCall = undefined
    const lineBreak = this.midLine ? "\n" : ""
    this.midLine = false
    this.streaming = undefined
    return lineBreak + lines.join("")
  }

  private stream({ type, text }: Delta): string {
    const continues = this.streaming === type
    const shown = continues ? plain(text) : plain(text).trimStart()
    if (shown === "") return ""

    const lineBreak = this.midLine && !continues ? "\n" : ""
    this.streaming = type
    this.midLine = !shown.endsWith("\n")
    this.lastCall = undefined
    return lineBreak + (type === "text.delta" ? shown : this.style.dim(shown))
  }

  private changeLines(change: Change, depth: number, room: Room): ReadonlyArray<string> {
    const { style } = this
    if ("call" in change && change.outer !== undefined) return []

    switch (change.type) {
      case "text.settled": {
        const texts = change.parts.flatMap(({ type, text }) => (type === "text" ? text : []))
        const text = depth === 0 && !/\S/.test(change.streamed.text) ? plain(texts.join("\n")).trim() : ""
        return text ? [text] : []
      }

      case "call.started":
        this.lastCall = change.call
        return [describeCall(change.call.name, change.call.input, room, style)]

      case "call.finished": {
        const { call, result } = change
        const refused = !call.started && call.name === "bash" && NEEDS_APPROVAL.test(textOf(result.content))
        const hint = refused && !this.hinted ? [style.yellow(PERMISSIONS_HINT)] : []
        this.hinted ||= refused

        const heading = this.lastCall === call ? [] : [resultHeading(call, room, style)]
        return [...heading, ...describeResult(result, room, style), ...hint]
      }

      case "message.added": {
        const { message } = change
        if (depth > 0 || message.role === "assistant" || message.kind === "followup") return []
        const line = oneLine(`${describeMessage(message)}: ${describeContent(message.parts)}`, room.width - 2)
        return [style.green(`› ${line}`)]
      }

      default:
        return []
    }
  }

  /** For what is no part of the conversation. */
  private eventLines(event: SessionEvent | Delta, depth: number, room: Room): ReadonlyArray<string> {
    const { style } = this
    if (!("seq" in event)) return depth === 0 ? [style.red(`! ${describeStoreFailure(plain(event.text))}`)] : []

    switch (event.type) {
      case "model.failed":
        if (event.kind === "transient" || event.kind === "rejected") this.failures.set(event.session, event.error)
        return []

      case "header.set": {
        const error = this.failures.get(event.session)
        this.failures.delete(event.session)
        return error ? [style.yellow(plain(`! falling back to ${event.model.id}: ${error}`))] : []
      }

      case "turn.started":
      case "turn.ended":
        this.failures.delete(event.session)
        return []

      case "child.opened": {
        const input = this.conversations.get(event.session)?.calls.get(event.call)?.input
        if (!this.labels.has(event.child)) this.labels.set(event.child, describeChild(this.labels.size + 1, input))
        return []
      }

      default: {
        const timing = timingOf(event)
        if (timing) return [style.dim(plain(`◷ ${timing}`))]
        const incident = describeIncident(event, style)
        return incident ? [incident] : describeAcp(event, room, style)
      }
    }
  }
}

/** Shows the work of an agent and its descendants on a stream. */
export const showProgress = (stream: NodeJS.WriteStream): Extension => {
  const progress = new Progress(styleFor(stream), widthOf(stream))

  const listen = Effect.fnUntraced(function* ({ agent, on }: AgentContext): Effect.fn.Return<void, WakelineError> {
    // A recovered turn begins with the calls of a reply that an earlier process has shown.
    const last = (yield* agent.transcript()).at(-1)
    if (last?.role === "assistant" && last.content.some(({ type }) => type === "call")) {
      const shown = agent.events({ after: last.seq - 1, follow: false })
      yield* Stream.runForEach(shown, (event) => Effect.sync(() => progress.show(event, agent.depth)))
    }

    on((event) => {
      const text = progress.show(event, agent.depth)
      if (text) stream.write(text)
    })
  })

  return (ctx) => {
    ctx.descendants(listen)
    return listen(ctx)
  }
}
