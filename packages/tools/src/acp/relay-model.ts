// The model of a child whose work another program does. It only passes messages on and the answer back.
import * as Effect from "effect/Effect"
import { type Entry, type Model, ModelError, type ModelRequest, textOf } from "wakeline/effect"

/** The tool that the relay calls. A call is one prompt to the agent, and its result is the agent's answer. */
export const PROMPT_TOOL = "acp_prompt"

type Reply = Effect.Effect.Success<ReturnType<Model["generate"]>>

// ACP does not tell how many tokens an agent used.
const NO_TOKENS = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }

/** A model that hands each followup and steer to `command`. */
export const relay = (command: string): Model => ({
  provider: "acp",
  id: "acp",
  // The agent keeps its own context, so this transcript is never compacted.
  options: { contextWindow: Number.MAX_SAFE_INTEGER },
  discover: Effect.succeed({}),
  withId: () => relay(command),
  generate: (request) =>
    Effect.map(respond(request, command), (content) => ({ content, stop: "end", usage: NO_TOKENS })),
})

/** Context and notices are about wakeline's own tools, which the agent does not have. */
const isMessage = (entry: Entry): boolean =>
  entry.role === "user" && (entry.source === "followup" || entry.source === "steer")

const respond = ({ latest }: ModelRequest, command: string): Effect.Effect<Reply["content"], ModelError> => {
  const result = latest.find((entry) => entry.role === "tool" && entry.name === PROMPT_TOOL)
  const outcome = textOf(result?.content ?? [])
  const messages = latest.filter(isMessage).map(({ content }) => textOf(content))

  // After a failure only a new assignment goes on, since only the parent can tell whether to repeat the work.
  const isAssigned = latest.some((entry) => entry.role === "user" && entry.source === "followup")
  if (result?.role === "tool" && result.isError && !isAssigned) {
    const unread = messages.map((message) => `It ended before it read: ${message}`)
    return new ModelError({ kind: "rejected", message: [outcome, ...unread].join("\n\n") })
  }

  if (messages.length === 0) return Effect.succeed([{ type: "text", text: outcome }])
  return Effect.succeed([
    { type: "call", id: "", name: PROMPT_TOOL, input: { command, prompt: messages.join("\n\n") } },
  ])
}

/** What came before the running prompt, for an agent that does not know it: a fork's source, or earlier work. */
export const recap = (transcript: ReadonlyArray<Entry>): string | undefined => {
  const replies = transcript.flatMap(({ role }, index) => (role === "assistant" ? [index] : []))
  const [previous = -1, current = 0] = [replies.at(-2), replies.at(-1)]
  const earlier = transcript.slice(0, current).filter((entry, index) => index <= previous || entry.role === "tool")

  const lines = earlier.flatMap((entry) => {
    const text = textOf(entry.content).trim()
    if (entry.role === "tool") return entry.name === PROMPT_TOOL && !entry.isError ? [] : `[${entry.name}] ${text}`
    return text === "" || (entry.role === "user" && entry.source === "context") ? [] : `[${entry.role}] ${text}`
  })
  return lines.length === 0 ? undefined : ["The conversation so far:", ...lines, "Now:"].join("\n\n")
}
