// Updates as the AI SDK's UI message stream.
import * as Stream from "effect/Stream"
import { frame, KEEP_ALIVE, sseResponse } from "../sse.ts"
import { FAILURES, type ShownCall, type Update } from "../updates.ts"
import { askPart } from "./history.ts"

type Chunks = ReadonlyArray<object>

const inputChunk = ({ id, name, input }: ShownCall): object => ({
  type: "tool-input-available",
  toolCallId: id,
  toolName: name,
  input,
})

class Encoder {
  private texts = 0
  private inText = false
  private inStep = false

  constructor(private readonly canReset: boolean) {}

  encode(update: Update): string {
    if (update.type === "keep-alive") return KEEP_ALIVE
    const chunks = update.type === "text" ? this.write(update.text) : [...this.endText(), ...this.chunksOf(update)]
    return chunks.map(frame).join("")
  }

  private chunksOf(update: Exclude<Update, { type: "text" | "keep-alive" }>): Chunks {
    switch (update.type) {
      case "start":
        return [{ type: "start", messageId: update.id }]
      case "step": {
        const ended = this.endStep()
        this.inStep = true
        return [...ended, { type: "start-step" }]
      }
      case "void":
        return this.canReset ? [{ type: "reset-step" }] : []
      case "call":
        return [inputChunk(update.call)]
      case "ask": {
        const { ask, call } = update
        if (ask.mayAnswer && ask.kind === "approval") {
          return [{ type: "tool-approval-request", approvalId: ask.id, toolCallId: call.id }, askPart(ask)]
        }
        // A call that stayed `approval-responded` while it waits again would have the client send its answer for ever.
        return ask.open && !this.inStep ? [inputChunk(call), askPart(ask)] : [askPart(ask)]
      }
      case "outcome": {
        const { state, text } = update.outcome
        // Without `providerExecuted`, a client that sends its tools' outputs by itself would send these.
        const call = { toolCallId: update.call.id, providerExecuted: true }
        if (state === "denied") return [{ type: "tool-output-denied", toolCallId: call.toolCallId }]
        if (state === "failed") return [{ type: "tool-output-error", ...call, errorText: text }]
        return [{ type: "tool-output-available", ...call, output: text }]
      }
      case "end": {
        const errorText = FAILURES[update.ending]
        return [...this.endStep(), errorText ? { type: "error", errorText } : { type: "finish" }]
      }
      case "error":
        return [{ type: "error", errorText: update.message }]
    }
  }

  private write(delta: string): Chunks {
    const started = this.inText ? [] : [{ type: "text-start", id: `text-${++this.texts}` }]
    this.inText = true
    return [...started, { type: "text-delta", id: `text-${this.texts}`, delta }]
  }

  private endText(): Chunks {
    const ended = this.inText ? [{ type: "text-end", id: `text-${this.texts}` }] : []
    this.inText = false
    return ended
  }

  private endStep(): Chunks {
    return this.inStep ? [{ type: "finish-step" }] : []
  }
}

/** `ai` 6 fails on a `reset-step`, and so keeps text that was voided. */
export const uiStream = (updates: Stream.Stream<Update>, sdk = 7): Response => {
  const encoder = new Encoder(sdk > 6)
  const frames = Stream.map(updates, (update) => encoder.encode(update))
  return sseResponse(Stream.concat(frames, Stream.succeed("data: [DONE]\n\n")), {
    "x-vercel-ai-ui-message-stream": "v1",
  })
}
