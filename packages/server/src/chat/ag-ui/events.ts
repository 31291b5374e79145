// Messages and updates as AG-UI events.
import type { Block } from "wakeline/effect"
import { type ChatMessage, outcomeOf, stepsOf } from "../transcript.ts"
import { FAILURES, type ShownAsk, type Update } from "../updates.ts"

type Events = ReadonlyArray<object>

const resultId = (call: string): string => `result-${call}`

const userPart = (block: Block): object =>
  block.type === "text"
    ? { type: "text", text: block.text }
    : {
        type: block.type === "image" ? "image" : "document",
        source: { type: "data", value: block.data, mimeType: block.mediaType },
      }

const messagesOf = (message: ChatMessage): Events => {
  const { id, role } = message
  if (message.role === "user") {
    const [first, second] = message.parts
    return [{ id, role, content: first?.type === "text" && !second ? first.text : message.parts.map(userPart) }]
  }

  const steps = stepsOf(message)
  if (steps.length === 0) return []
  const calls = steps.flatMap(({ calls }) => calls)
  const toolCalls = calls.map(({ id, name, input }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }))
  const results = calls.flatMap((call) => {
    const outcome = outcomeOf(call)
    return outcome ? [{ id: resultId(call.id), role: "tool", toolCallId: call.id, content: outcome.text }] : []
  })
  return [
    { id, role, content: steps.map(({ text }) => text).join(""), ...(calls.length > 0 && { toolCalls }) },
    ...results,
  ]
}

/** Replaces all the messages that the client has. */
export const snapshot = (messages: ReadonlyArray<ChatMessage>): object => ({
  type: "MESSAGES_SNAPSHOT",
  messages: messages.flatMap(messagesOf),
})

const interruptOf = ({ id, kind, text, toolCallId, options }: ShownAsk): object => ({
  id,
  reason: kind === "approval" ? "tool_call" : "input_required",
  message: text,
  toolCallId,
  ...(options && { metadata: { options } }),
})

/** Turns the updates of one run into its events. Taking text back needs a snapshot, which is the caller's to add. */
export class RunEncoder {
  private messageId = ""
  private inText = false

  constructor(private readonly run: { readonly threadId: string; readonly runId: string }) {}

  encode(update: Exclude<Update, { type: "keep-alive" }>): Events {
    const { messageId, inText } = this
    this.inText = update.type === "text"
    if (update.type !== "text") {
      return [...(inText ? [{ type: "TEXT_MESSAGE_END", messageId }] : []), ...this.eventsOf(update)]
    }
    const started = inText ? [] : [{ type: "TEXT_MESSAGE_START", messageId, role: "assistant" }]
    return [...started, { type: "TEXT_MESSAGE_CONTENT", messageId, delta: update.text }]
  }

  private eventsOf(update: Update): Events {
    switch (update.type) {
      case "start":
        this.messageId = update.id
        return []
      case "call": {
        const { id: toolCallId, name, input } = update.call
        return [
          { type: "TOOL_CALL_START", toolCallId, toolCallName: name, parentMessageId: this.messageId },
          { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(input) },
          { type: "TOOL_CALL_END", toolCallId },
        ]
      }
      case "ask":
        return [{ type: "CUSTOM", name: "ask", value: update.ask }]
      case "outcome": {
        const { id } = update.call
        return [{ type: "TOOL_CALL_RESULT", messageId: resultId(id), toolCallId: id, content: update.outcome.text }]
      }
      case "end": {
        const message = FAILURES[update.ending]
        if (message) return [{ type: "RUN_ERROR", message }]
        const interrupts = update.asks.filter(({ mayAnswer }) => mayAnswer).map(interruptOf)
        const ended = { type: update.ending === "cancelled" ? "cancelled" : "success" }
        const outcome = interrupts.length > 0 ? { type: "interrupt", interrupts } : ended
        return [{ type: "RUN_FINISHED", ...this.run, outcome }]
      }
      case "error":
        return [{ type: "RUN_ERROR", message: update.message }]
      default:
        return []
    }
  }
}
