// A request as the options of `doStream`. They depend on nothing but the request, so the log can rebuild them.
import type { SharedV4ProviderOptions } from "@ai-sdk/provider"
import { type Block, isMedia, type ReplyBlock, textOf } from "../../log/content.ts"
import { copyOf } from "../../log/json.ts"
import type { Entry, ModelSpec } from "../../log/records.ts"
import type { ModelRequest } from "../model.ts"

type Result = Entry & { readonly role: "tool" }

interface Message {
  readonly role: "system" | Entry["role"]
  readonly content: string | Array<object>
  providerOptions?: SharedV4ProviderOptions
}

const userPart = (block: Block, version: string): object =>
  block.type === "text"
    ? { type: "text", text: block.text }
    : {
        type: "file",
        mediaType: block.mediaType,
        data: version === "v4" ? { type: "data", data: block.data } : block.data,
        ...(block.type === "file" && block.name && { filename: block.name }),
      }

const replyPart = (block: ReplyBlock): object => ({
  ...(block.type === "call"
    ? { type: "tool-call", toolCallId: block.id, toolName: block.name, input: copyOf(block.input) }
    : { type: block.type === "text" ? "text" : "reasoning", text: block.text }),
  ...(block.meta && { providerOptions: copyOf(block.meta) }),
})

const resultPart = ({ call, name, content, isError }: Result): object => ({
  type: "tool-result",
  toolCallId: call,
  toolName: name,
  output: { type: isError ? "error-text" : "text", value: textOf(content) || "(no text)" },
})

/** Some providers would send a result's media as base64 text, so they follow the results, where all can read them. */
const labelledMedia = ({ call, content }: Result): ReadonlyArray<Block> =>
  content.filter(isMedia).flatMap((block) => [{ type: "text", text: `In the result of call ${call}:` }, block])

/** Neighbours of one role are joined, since some models want roles that alternate. */
const messagesOf = (entries: ReadonlyArray<Entry>, version: string): Array<Message> => {
  const messages: Array<Message & { readonly content: Array<object> }> = []
  const add = (role: Entry["role"], content: Array<object>): void => {
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...content)
    else messages.push({ role, content })
  }
  const say = (blocks: ReadonlyArray<Block>): void =>
    add(
      "user",
      blocks.map((block) => userPart(block, version)),
    )

  const media: Array<Block> = []
  for (const [index, entry] of entries.entries()) {
    if (entry.role === "user") {
      say(entry.content)
    } else if (entry.role === "assistant") {
      add("assistant", entry.content.map(replyPart))
    } else {
      add("tool", [resultPart(entry)])
      media.push(...labelledMedia(entry))
      if (media.length > 0 && entries[index + 1]?.role !== "tool") say(media.splice(0))
    }
  }
  return messages
}

/** A provider ignores the options of others. Bedrock refuses a cache point for a model that has no cache. */
const cacheMark = ({ provider, id }: ModelSpec): SharedV4ProviderOptions => ({
  anthropic: { cacheControl: { type: "ephemeral" } },
  ...((!provider.includes("bedrock") || /claude|nova/i.test(id)) && { bedrock: { cachePoint: { type: "default" } } }),
})

/** What `doStream` is given in a `version` of the specification, but for the host's `providerOptions` and headers. */
export const callOptions = ({ model, system, tools, messages, purpose }: ModelRequest, version: string): object => {
  const instructions: Array<Message> = /\S/.test(system) ? [{ role: "system", content: system }] : []
  const history = messagesOf(messages, version)

  // The prefix that sessions share, the end of the previous request, and the end of this one if another will follow.
  const previousEnd = history[history.findLastIndex(({ role }) => role === "assistant") - 1]
  for (const message of [instructions[0], previousEnd, purpose === "reply" ? history.at(-1) : undefined]) {
    if (message) message.providerOptions = cacheMark(model)
  }

  return {
    prompt: [...instructions, ...history],
    maxOutputTokens: model.options.maxTokens,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, schema }) => ({
        type: "function",
        name,
        description,
        inputSchema: copyOf({ ...schema, properties: schema.properties ?? {} }),
      })),
    }),
  }
}
