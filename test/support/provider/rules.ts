// What every provider refuses.
import { type Conversation, type Message, partsOf, type Tool } from "./conversation.ts"

const repeated = (names: ReadonlyArray<string>): string | undefined => {
  const seen = new Set<string>()
  return names.find((name) => seen.size === seen.add(name).size)
}

/** `JSON.stringify` escapes a surrogate only when it is alone. */
const hasLoneSurrogate = (body: unknown): boolean => /\\ud[89a-f]/.test(JSON.stringify(body).replaceAll("\\\\", ""))

function* pairing(messages: ReadonlyArray<Message>): Iterable<string> {
  for (const [index, message] of messages.entries()) {
    const next = messages[index + 1]?.parts ?? []
    const firstOther = next.findIndex((part) => part.type !== "result")
    const answers = firstOther < 0 ? next : next.slice(0, firstOther)
    for (const { id } of partsOf(message, "call")) {
      if (answers.some((part) => part.type === "result" && part.id === id)) continue
      yield `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${id}`
    }

    const asked = new Set(partsOf(messages[index - 1], "call").map((call) => call.id))
    const answered = partsOf(message, "result").map((result) => result.id)
    for (const id of answered) if (!asked.has(id)) yield `messages.${index}: unexpected \`tool_use_id\` found: ${id}`
    if (repeated(answered)) yield `messages.${index}: each tool_use must have a single result`
  }

  const reused = repeated(messages.flatMap((message) => partsOf(message, "call").map((call) => call.id)))
  if (reused) yield `messages: \`tool_use\` ids must be unique: ${reused}`
}

function* toolList(tools: ReadonlyArray<Tool>): Iterable<string> {
  if (repeated(tools.map((tool) => tool.name))) yield "tools: Tool names must be unique."
  for (const [index, { name, schema }] of tools.entries()) {
    if (!/^[\w-]{1,128}$/.test(name)) yield `tools.${index}.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'`
    if (schema?.type !== "object") yield `tools.${index}.input_schema.type: Input should be 'object'`
    for (const keyword of ["oneOf", "anyOf", "allOf"]) {
      if (schema && keyword in schema) yield `tools.${index}.input_schema: does not support ${keyword} at the top level`
    }
  }
}

export function* violations(body: unknown, { tools, messages }: Conversation): Iterable<string> {
  if (hasLoneSurrogate(body)) yield "The request body is not valid JSON: no low surrogate in string"
  if (messages.length === 0) yield "messages: at least one message is required"
  yield* toolList(tools)
  yield* pairing(messages)
  if (messages.at(-1)?.role === "assistant") yield "This model does not support assistant message prefill."
}
