// A request in no provider's dialect.

export interface ToolResult {
  readonly type: "result"
  readonly id: string
  readonly text: string
  readonly images: ReadonlyArray<Image>
  readonly isError: boolean
}

export interface Image {
  readonly type: "image"
  readonly mediaType: string
  readonly data: string
}

export type Part =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "thinking"; readonly text: string; readonly signature: string | undefined }
  | { readonly type: "call"; readonly id: string; readonly name: string; readonly input: unknown }
  | Image
  | ToolResult

export interface Message {
  readonly role: string
  readonly parts: ReadonlyArray<Part>
}

export interface Tool {
  readonly name: string
  readonly description: string | undefined
  readonly schema: Readonly<Record<string, unknown>> | undefined
}

export interface Conversation {
  readonly system: string
  readonly tools: ReadonlyArray<Tool>
  /** Neighbours of one role are merged, so roles alternate. */
  readonly messages: ReadonlyArray<Message>
}

/** What most tests ask of a request. */
export interface Overview {
  readonly system: string
  readonly toolNames: ReadonlyArray<string>
  /** The replies that the request holds. */
  readonly step: number
  /** The text and results of all messages, of the first, and of the last. */
  readonly text: string
  readonly first: string
  readonly latest: string
  /** The results in the last message. */
  readonly results: ReadonlyArray<ToolResult>
}

export const partsOf = <T extends Part["type"]>(message: Message | undefined, type: T) =>
  (message?.parts ?? []).filter((part): part is Extract<Part, { type: T }> => part.type === type)

export const alternating = (messages: ReadonlyArray<Message>): ReadonlyArray<Message> => {
  const merged: Array<{ role: string; parts: Array<Part> }> = []
  for (const { role, parts } of messages) {
    const last = merged.at(-1)
    if (last?.role === role) last.parts.push(...parts)
    else merged.push({ role, parts: [...parts] })
  }
  return merged
}

const prose = (messages: ReadonlyArray<Message>): string =>
  messages
    .flatMap(({ parts }) => parts.flatMap((part) => (part.type === "text" || part.type === "result" ? part.text : [])))
    .join("\n")

export const overview = ({ system, tools, messages }: Conversation): Overview => ({
  system,
  toolNames: tools.map((tool) => tool.name),
  step: messages.filter((message) => message.role === "assistant").length,
  text: prose(messages),
  first: prose(messages.slice(0, 1)),
  latest: prose(messages.slice(-1)),
  results: partsOf(messages.at(-1), "result"),
})

const IMAGE_TOKENS = 1500

/** Four characters make a token, and an image costs the same whatever its bytes. */
export const tokensIn = (value: unknown): number => {
  let images = 0
  const json = JSON.stringify(value, (_, item) => {
    if (item?.type !== "image") return item
    images += 1
    return null
  })
  return Math.ceil(json.length / 4) + images * IMAGE_TOKENS
}

/** The system prompt and tools, then each part with its role: the order in which a provider reads a prompt. */
export const sequence = ({ system, tools, messages }: Conversation): ReadonlyArray<unknown> => [
  { system, tools },
  ...messages.flatMap(({ role, parts }) => parts.map((part) => ({ role, part }))),
]

/** Whether each request is the one before it plus new parts. Its last text may go on, as when messages are joined. */
export const onlyGrows = (requests: ReadonlyArray<{ readonly conversation: Conversation }>): boolean => {
  const prompts = requests.map(({ conversation }) => JSON.stringify(sequence(conversation)))
  const withoutItsEnd = (prompt = ""): string => prompt.replace(/("\}\})?\]$/, "")
  return prompts.slice(1).every((prompt, index) => prompt.startsWith(withoutItsEnd(prompts[index])))
}
