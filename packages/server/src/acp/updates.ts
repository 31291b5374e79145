// A session's events as ACP updates.
import type { SessionUpdate } from "@agentclientprotocol/sdk"
import * as Predicate from "effect/Predicate"
import { type CallChange, Calls, Conversation } from "wakeline/conversation"
import type { Delta, SessionEvent, Status } from "wakeline/effect"
import { describeCall, describeResult, planOf } from "./calls.ts"
import { toAcp } from "./content.ts"

type Updates = ReadonlyArray<SessionUpdate>

/** What the updates are for. */
export interface Audience {
  readonly root: string
  readonly cwd: string
  /** Whether the client shows notices. Without them, an incident is shown as a thought. */
  readonly notices: boolean
}

/** A call's id for the client. Ids are unique in a session, and the client sees a whole tree. */
export const callIdOf = (root: string, session: string, call: string): string =>
  session === root ? call : `${session}/${call}`

/** How full the context is, and what the tree has cost. */
export const usageOf = ({ context, usage: { tree } }: Status): SessionUpdate => ({
  sessionUpdate: "usage_update",
  used: context.tokens,
  size: context.window,
  cost: tree.costUsd === null ? null : { amount: tree.costUsd, currency: "USD" },
})

/** Turns the events of a tree, in order, into updates. Of a child, only calls and incidents are shown. */
export class UpdateEncoder {
  /** The open calls of each session of the tree. */
  private readonly calls = new Map<string, Calls>()
  private readonly history = new Conversation()
  /** A retry begins a new message, since what the failed attempt streamed cannot be taken back. */
  private messageId = ""

  constructor(private readonly audience: Audience) {}

  /** For an event as it happens. The client knows its own messages, and replies come as deltas. */
  live(event: SessionEvent | Delta): Updates {
    const isRoot = event.session === this.audience.root
    if (isRoot && (event.type === "model.requested" || event.type === "model.retried")) this.messageId = `${event.seq}`

    const calls = this.calls.get(event.session) ?? new Calls()
    this.calls.set(event.session, calls)
    const updates = calls.push(event).flatMap((change) => this.call(event.session, change))

    switch (event.type) {
      case "text.delta":
      case "thinking.delta":
        return isRoot ? [say(event.type === "text.delta" ? "text" : "thinking", event.text, this.messageId)] : []
      case "store.failed":
        return this.incident(event.text)
      case "model.retried":
        return this.incident(`The model's reply failed, and is asked for again: ${event.error}`)
      case "compaction.started":
        return this.incident("The history is being summarized, to make room.")
      case "custom":
        return event.name === "warning" && Predicate.hasProperty(event.data, "text")
          ? this.incident(`${event.data.text}`)
          : []
      case "turn.ended":
        return isRoot && event.reason === "limit" && event.error ? this.incident(event.error) : []
      default:
        return updates
    }
  }

  /** For a stored event of the root. */
  past(event: SessionEvent): Updates {
    const messageId = `${event.seq}`
    return this.history.push(event).flatMap((change): Updates => {
      if ("call" in change) return this.call(event.session, change)
      if (change.type === "text.settled") return change.parts.map(({ type, text }) => say(type, text, messageId))

      const message = change.type === "message.added" ? change.message : undefined
      const parts = message && "sender" in message && message.sender.kind === "user" ? message.parts : []
      return parts.map(({ seq, ...block }) => ({
        sessionUpdate: "user_message_chunk",
        content: toAcp(block),
        messageId,
      }))
    })
  }

  private call(session: string, change: CallChange): Updates {
    const { root, cwd } = this.audience
    const toolCallId = callIdOf(root, session, change.call.id)
    const update = { sessionUpdate: "tool_call_update", toolCallId } as const

    switch (change.type) {
      case "call.made": {
        const call = describeCall(toolCallId, change.call.name, change.call.input, cwd)
        return [{ sessionUpdate: "tool_call", ...call, title: `${session === root ? "" : "↳ "}${call.title}` }]
      }
      case "call.started":
        return [{ ...update, status: "in_progress" }]
      case "call.progressed":
        return [{ ...update, content: [{ type: "content", content: { type: "text", text: change.output } }] }]
      case "call.finished": {
        const { result } = change
        const entries = session === root ? planOf(result) : undefined
        return [
          { ...update, status: result.isError ? "failed" : "completed", content: describeResult(result, cwd) },
          ...(entries ? [{ sessionUpdate: "plan" as const, entries }] : []),
        ]
      }
      default:
        return []
    }
  }

  private incident(title: string): Updates {
    return [
      this.audience.notices ? { sessionUpdate: "notice", severity: "warning", title } : say("thinking", `${title}\n`),
    ]
  }
}

const say = (kind: "text" | "thinking", text: string, messageId?: string): SessionUpdate => ({
  sessionUpdate: kind === "text" ? "agent_message_chunk" : "agent_thought_chunk",
  content: { type: "text", text },
  messageId: messageId && `${kind}-${messageId}`,
})
