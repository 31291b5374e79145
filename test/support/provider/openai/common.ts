// What OpenAI's two APIs share.
import { type Conversation, type Image, type Part, sequence, tokensIn } from "../conversation.ts"
import type { ScriptedCall, ScriptedError } from "../script.ts"

/** One server-sent event without a name. */
export const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`

export const errorBody = ({ status, message, type, code }: ScriptedError): object => ({
  error: { message, type: type ?? (status < 500 ? "invalid_request_error" : "server_error"), code: code ?? null },
})

export const overflow = (tokens: number, window: number): ScriptedError => ({
  status: 400,
  code: "context_length_exceeded",
  message: `This model's maximum context length is ${window} tokens. Your messages have ${tokens} tokens.`,
})

export const readImage = (url: string): Image => {
  const [, mediaType, data] = /^data:(.+?);base64,(.*)$/s.exec(url) ?? []
  if (mediaType === undefined || data === undefined) throw new Error("this provider takes only data URLs")
  return { type: "image", mediaType, data }
}

export const readCall = (id: string, name: string, json: string): Part => ({
  type: "call",
  id,
  name,
  input: JSON.parse(json),
})

export const callId = (call: ScriptedCall, n: number, index: number): string => call.id ?? `call_${n}_${index}`

export function* unknownFields(body: object, known: string): Iterable<string> {
  for (const key of Object.keys(body)) if (!known.split(" ").includes(key)) yield `Unknown parameter: '${key}'.`
}

export function* sharedViolations(
  body: { stream?: unknown; tools?: Array<unknown> },
  { tools, messages }: Conversation,
  issued: ReadonlySet<string> = new Set(),
): Iterable<string> {
  if (body.stream !== true) yield "stream: this provider only streams"
  if (body.tools?.length === 0) yield "Invalid 'tools': empty array."

  for (const { name, schema } of tools) {
    if (name.length > 64) yield `Invalid 'tools': the name ${name} is too long.`
    if (!schema?.properties) yield `Invalid schema for function '${name}': object schema missing properties.`
  }
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type === "call" && !/^.{1,40}$/.test(part.id) && !issued.has(part.id)) {
      yield "Invalid call id: it must have 1 to 40 characters."
    }
    if (part.type === "result" && part.text === "") yield "Invalid tool output: it is empty."
  }
}

/** A cache that needs no marks: it gives the tokens of the longest earlier prompt that this one begins with. */
export const prefixCache = (): ((conversation: Conversation) => number) => {
  const prompts = new Set<string>()

  return (conversation) => {
    let prompt = ""
    let tokens = 0
    let cached = 0
    for (const item of sequence(conversation)) {
      prompt += JSON.stringify(item)
      tokens += tokensIn(item)
      if (prompts.has(prompt)) cached = tokens
    }
    prompts.add(prompt)
    return cached
  }
}
