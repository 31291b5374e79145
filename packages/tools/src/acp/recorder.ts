// Turns an agent's stream of updates into a few whole notes, and finds its answer in them.

import { isDeepStrictEqual } from "node:util"
import type { ContentBlock, SessionUpdate, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk"
import { commandInInput } from "./command.ts"

/** The data of the `acp` events in a child's log. */
export interface Note {
  readonly kind: "text" | "thinking" | "call" | "result" | "error" | "plan" | "permission" | "steer"
  readonly text: string
}

const textIn = (block: ContentBlock): string => (block.type === "text" ? block.text : `[${block.type}]`)

const outputIn = (item: ToolCallContent): string => {
  if (item.type === "diff") return `changed ${item.path}`
  return item.type === "content" ? textIn(item.content) : `[${item.type}]`
}

/** A call's title, and its command if the title does not have that. */
export const describe = (call: ToolCallUpdate): string => {
  const title = call.title ?? "an earlier call"
  const command = commandInInput(call)
  return command === undefined || title.includes(command) ? title : `${title}: ${command}`
}

/** Records what the agent does for one prompt. */
export class Recorder {
  private readonly calls = new Map<string, ToolCallUpdate>()
  private readonly noted = new Map<string, string>()
  private open: { kind: "text" | "thinking"; text: string; id: string | null | undefined } | undefined
  private lastText = ""
  /** The last request for permission that was refused, and why. */
  refusal: string | undefined

  constructor(private readonly write: (note: Note) => void) {}

  hear(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
      case "agent_thought_chunk": {
        const kind = update.sessionUpdate === "agent_message_chunk" ? "text" : "thinking"
        if (this.open?.kind !== kind || this.open.id !== update.messageId) this.flush()
        this.open ??= { kind, text: "", id: update.messageId }
        this.open.text += textIn(update.content)
        break
      }
      case "tool_call":
      case "tool_call_update": {
        const before = this.calls.get(update.toolCallId)
        const call = this.merge(update)
        const { status, content } = call
        this.noteCall(call)
        if (status !== before?.status && (status === "completed" || status === "failed")) {
          const text = (content ?? []).map(outputIn).join("\n") || status
          this.note({ kind: status === "failed" ? "error" : "result", text })
        }
        break
      }
      case "plan":
        this.note({ kind: "plan", text: update.entries.map((step) => `[${step.status}] ${step.content}`).join("\n") })
    }
  }

  /** All that is known of a call. An update, like a request for permission, need only have what is new. */
  merge(update: ToolCallUpdate): ToolCallUpdate {
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined)
    const call = { ...this.calls.get(update.toolCallId), ...Object.fromEntries(given), toolCallId: update.toolCallId }
    this.calls.set(call.toolCallId, call)
    return call
  }

  /** Claude Code announces a call with an empty input, and says what it is in an update. */
  private noteCall(call: ToolCallUpdate): void {
    const isAnnouncement = (call.status ?? "pending") === "pending" && isDeepStrictEqual(call.rawInput, {})
    const text = describe(call)
    if (isAnnouncement || this.noted.get(call.toolCallId) === text) return
    this.noted.set(call.toolCallId, text)
    this.note({ kind: "call", text })
  }

  note(note: Note): void {
    this.flush()
    this.write(note)
  }

  /** Writes down the text that has been streaming. */
  flush(): void {
    const { open } = this
    this.open = undefined
    if (open === undefined || open.text.trim() === "") return
    if (open.kind === "text") this.lastText = open.text
    this.write({ kind: open.kind, text: open.text })
  }

  /** The agent's last message. If that is still open it gets no note, as it becomes the call's result. */
  answer(): string {
    if (this.open?.kind === "text" && this.open.text.trim() !== "") {
      this.lastText = this.open.text
      this.open = undefined
    }
    return this.lastText
  }
}
