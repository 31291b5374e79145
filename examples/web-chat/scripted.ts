// A scripted model, so that the example runs without a key. It writes slowly, to leave time for a reload or a kill.
import { setTimeout as sleep } from "node:timers/promises"
import { defineModel, type Model, textOf } from "wakeline"

const WORD_MS = Number(process.env.WORD_MS ?? 120)

const GREETING =
  "Hello! I am a scripted model, and I write slowly on purpose. Reload this page while I do, or kill the server and " +
  "start it again, and you will still get this reply whole and only once. Ask me to book a table to see an approval."

/** Calls `book` when it is asked to, and else greets. */
export const scripted: Model = defineModel({
  provider: "scripted",
  id: "web-chat",
  contextWindow: 1_000_000,
  generate: async ({ latest }, { signal, onDelta }) => {
    const last = latest.at(-1)
    const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }
    if (last?.role === "user" && /book/i.test(textOf(last.content))) {
      return {
        content: [{ type: "call", id: "", name: "book", input: { day: "Friday", guests: 2 } }],
        stop: "end",
        usage,
      }
    }

    const text = last?.role !== "tool" ? GREETING : last.isError ? "I have booked nothing." : "See you on Friday!"
    for (const word of text.split(/(?<= )/)) {
      onDelta("text.delta", word)
      await sleep(WORD_MS, undefined, { signal })
    }
    return { content: [{ type: "text", text }], stop: "end", usage }
  },
})
