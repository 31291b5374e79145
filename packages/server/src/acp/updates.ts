// A session's events as ACP updates.
import type { SessionUpdate } from "@agentclientprotocol/sdk"
import * as Predicate from "effect/Predicate"
import type { Block, Delta, EventOf, JsonObject, SessionEvent, Status } from "wakeline/effect"
import { describeCall, describeResult, type Finished, planOf } from "./calls.ts"
import { toAcp } from "./content.ts"

type Updates = ReadonlyArray<SessionUpdate>

/** What the updates are for. */
export interface Audience {
  readonly root: string
  readonly cwd: string
  /** Whether the client shows notices. Without them, an incident is shown as a thought. */
  readonly notices: boolean
}

// Each update replaces a call's content, so only the end of its output is sent.
const PROGRESS_CHARS = 4000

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
export class Narrator {
  private readonly output = new Map<string, string>()
  private readonly waiting = new Map<string, ReadonlyArray<Block>>()
  /** A retry begins a new message, since what the failed attempt streamed cannot be taken back. */
  private messageId = ""

  constructor(private readonly audience: Audience) {}

  /** For an event as it happens. The client knows its own messages, and replies come as deltas. */
  live(event: SessionEvent | Delta): Updates {
    const isRoot = event.session === this.audience.root
    if (isRoot && (event.type === "model.requested" || event.type === "model.retried")) this.messageId = `${event.seq}`

    switch (event.type) {
      case "text.delta":
      case "thinking.delta":
        return isRoot ? [say(event.type === "text.delta" ? "text" : "thinking", event.text, this.messageId)] : []
      case "tool.progress": {
        const toolCallId = this.idOf(event)
        const text = `${this.output.get(toolCallId) ?? ""}${event.text}`.slice(-PROGRESS_CHARS).toWellFormed()
        this.output.set(toolCallId, text)
        return [
          {
            sessionUpdate: "tool_call_update",
            toolCallId,
            content: [{ type: "content", content: { type: "text", text } }],
          },
        ]
      }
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
        return this.calls(event)
    }
  }

  /** For a stored event of the root. */
  past(event: SessionEvent): Updates {
    const messageId = `${event.seq}`
    switch (event.type) {
      case "message.queued":
        if (event.sender.kind === "user") this.waiting.set(event.id, event.content)
        return []
      case "message.edited":
        if (this.waiting.has(event.id)) this.waiting.set(event.id, event.content)
        return []
      case "message.delivered": {
        const blocks = this.waiting.get(event.id) ?? []
        this.waiting.delete(event.id)
        return blocks.map((block) => ({ sessionUpdate: "user_message_chunk", content: toAcp(block), messageId }))
      }
      case "model.replied":
        return [
          ...event.content.flatMap((block) =>
            block.type === "call" || !block.text ? [] : say(block.type, block.text, messageId),
          ),
          ...this.calls(event),
        ]
      default:
        return this.calls(event)
    }
  }

  private calls(event: SessionEvent): Updates {
    switch (event.type) {
      case "model.replied":
        return event.content.flatMap((block) => (block.type === "call" ? this.call(event.session, block) : []))
      case "inner.started":
        return [this.call(event.session, { ...event, id: event.call }), this.start(event)]
      case "tool.started":
        return [this.start(event)]
      case "tool.finished":
      case "inner.finished":
        return this.result(event)
      default:
        return []
    }
  }

  private call(session: string, { id, name, input }: { id: string; name: string; input: JsonObject }): SessionUpdate {
    const call = describeCall(this.idOf({ session, call: id }), name, input, this.audience.cwd)
    return { sessionUpdate: "tool_call", ...call, title: `${session === this.audience.root ? "" : "↳ "}${call.title}` }
  }

  private start(event: EventOf<"tool.started" | "inner.started">): SessionUpdate {
    return { sessionUpdate: "tool_call_update", toolCallId: this.idOf(event), status: "in_progress" }
  }

  private result(event: Finished): Updates {
    const toolCallId = this.idOf(event)
    this.output.delete(toolCallId)

    const status = event.isError ? "failed" : "completed"
    const entries = event.session === this.audience.root ? planOf(event) : undefined
    return [
      { sessionUpdate: "tool_call_update", toolCallId, status, content: describeResult(event, this.audience.cwd) },
      ...(entries ? [{ sessionUpdate: "plan" as const, entries }] : []),
    ]
  }

  private incident(title: string): Updates {
    return [
      this.audience.notices ? { sessionUpdate: "notice", severity: "warning", title } : say("thinking", `${title}\n`),
    ]
  }

  private idOf({ session, call }: { readonly session: string; readonly call: string }): string {
    return callIdOf(this.audience.root, session, call)
  }
}

const say = (kind: "text" | "thinking", text: string, messageId?: string): SessionUpdate => ({
  sessionUpdate: kind === "text" ? "agent_message_chunk" : "agent_thought_chunk",
  content: { type: "text", text },
  messageId: messageId && `${kind}-${messageId}`,
})
