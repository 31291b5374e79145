import { createHash } from "node:crypto"
import { type Conversation, sequence, tokensIn } from "../conversation.ts"
import { type Body, blocksOf } from "./read.ts"

const LOOK_BACK = 20

export interface PromptUsage {
  readonly input_tokens: number
  readonly cache_read_input_tokens: number
  readonly cache_creation_input_tokens: number
}

/** The marked places in a prompt's `sequence`. */
const marksIn = (body: Body): ReadonlyArray<number> => {
  const places = [
    [...(body.tools ?? []), ...blocksOf(body.system)],
    ...body.messages.flatMap(({ content }) => blocksOf(content).map((block) => [block])),
  ]
  const marks = places.flatMap((items, at) => (items.some((item) => "cache_control" in item) ? at : []))
  return body.cache_control ? [...marks, places.length - 1] : marks
}

/** A prompt cache that never expires: a prefix is written at each mark, and found up to 20 blocks before one. */
export const promptCache = (): ((body: Body, conversation: Conversation) => PromptUsage) => {
  const written = new Set<string>()

  return (body, conversation) => {
    const hash = createHash("sha256").update(body.model)
    let total = 0
    const prefixes = sequence(conversation).map((item) => {
      total += tokensIn(item)
      return { key: hash.update(JSON.stringify(item)).copy().digest("hex"), tokens: total }
    })

    const marks = marksIn(body)
    const reachable = marks.flatMap((mark) => prefixes.slice(Math.max(0, mark + 1 - LOOK_BACK), mark + 1))
    const read = Math.max(0, ...reachable.filter(({ key }) => written.has(key)).map(({ tokens }) => tokens))

    const marked = prefixes.filter((_, at) => marks.includes(at))
    for (const { key } of marked) written.add(key)
    const cached = marked.at(-1)?.tokens ?? 0
    return { input_tokens: total - cached, cache_read_input_tokens: read, cache_creation_input_tokens: cached - read }
  }
}
