// The fold from a session's events to its conversation. It imports only types, so that a browser can run it.
import type { Delta, EventOf, SessionEvent } from "../../log/events.ts"
import { Calls } from "./calls.ts"
import type { AssistantMessage, Change, Streamed, TextPart, WaitingMessage } from "./types.ts"

type Changes = ReadonlyArray<Change>

const SILENCE: Streamed = { text: "", thinking: "" }

/**
 * Takes one session's events and deltas, in order and each once, and says what each changed. It holds only what is
 * still open. To have the messages, keep that of each `message.added`: later events complete it in place.
 * Messages and their ids are the same for every reader that begins at or before their turn's start.
 */
export class Conversation {
  readonly calls = new Calls()
  /** The messages that wait, by id, oldest first. */
  readonly inbox = new Map<string, WaitingMessage>()
  /** The assistant message that has not ended. */
  reply: AssistantMessage | undefined
  streamed: Streamed = SILENCE

  push(event: SessionEvent | Delta): Changes {
    const calls = this.calls.push(event)

    switch (event.type) {
      case "message.queued": {
        const { session, type, time, ...message } = event
        this.inbox.set(message.id, message)
        return []
      }
      case "message.edited": {
        const message = this.inbox.get(event.id)
        if (message) this.inbox.set(event.id, { ...message, content: event.content })
        return []
      }
      case "message.due": {
        const message = this.inbox.get(event.id)
        if (message === undefined) return []
        const { at, ...due } = message
        this.inbox.delete(event.id)
        this.inbox.set(event.id, due)
        return []
      }
      case "message.dropped":
      case "message.delivered":
        return this.leave(event)

      case "text.delta":
      case "thinking.delta": {
        const kind = event.type === "text.delta" ? "text" : "thinking"
        this.streamed = { ...this.streamed, [kind]: this.streamed[kind] + event.text }
        return [{ type: "text.streamed", kind, text: event.text }]
      }
      case "model.requested":
        return [...this.discard(), ...this.begin(event)]
      case "model.replied":
        return [...this.begin(event), ...(event.stop === "refusal" ? this.discard() : this.settle(event)), ...calls]
      case "model.retried":
      case "model.failed":
      case "step.interrupted":
      case "turn.resumed":
        return [...this.discard(), ...calls]

      case "turn.ended": {
        const { session, type, turn, text, usage, messages, ...end } = event
        return [...this.discard(), ...calls, ...this.begin(event), ...this.end(end)]
      }
      default:
        return calls
    }
  }

  private leave({ type, id, seq, time }: EventOf<"message.delivered" | "message.dropped">): Changes {
    const waiting = this.inbox.get(id)
    if (waiting === undefined) return []
    this.inbox.delete(id)
    const left: Change = { type: "inbox.left", message: waiting }
    if (type === "message.dropped") return [left]

    const { kind, sender, content } = waiting
    const role = sender.kind === "user" && kind !== "inject" ? "user" : "system"
    const parts = content.map((block) => ({ ...block, seq }))
    const ended = role === "user" ? this.end({ seq, time, reason: "steered" }) : []
    return [...ended, left, { type: "message.added", message: { id, role, seq, time, kind, sender, parts } }]
  }

  private begin({ seq, time }: SessionEvent): Changes {
    if (this.reply) return []
    this.reply = { id: `reply-${seq}`, role: "assistant", seq, time, parts: [] }
    return [{ type: "message.added", message: this.reply }]
  }

  /** Blocks are copied field by field, since what else they hold is for the provider alone. */
  private settle({ content, seq }: EventOf<"model.replied">): Changes {
    const parts = content.flatMap((block): AssistantMessage["parts"] => {
      if (block.type !== "call") return block.text === "" ? [] : [{ type: block.type, seq, text: block.text }]
      const call = this.calls.get(block.id)
      return call ? [call] : []
    })
    this.reply?.parts.push(...parts)

    const { streamed } = this
    this.streamed = SILENCE
    return [{ type: "text.settled", parts: parts.filter((part): part is TextPart => part.type !== "call"), streamed }]
  }

  private discard(): Changes {
    if (this.streamed === SILENCE) return []
    this.streamed = SILENCE
    return [{ type: "text.voided" }]
  }

  private end(end: NonNullable<AssistantMessage["end"]>): Changes {
    const message = this.reply
    if (message === undefined) return []
    message.end = end
    this.reply = undefined
    return [{ type: "message.ended", message }]
  }
}
