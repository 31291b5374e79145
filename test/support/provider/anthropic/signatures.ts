// A signature is "<proof>.<proof of the thinking before it>", so that a gap in a run of thinking shows.
import { createHash, type Hash } from "node:crypto"
import { type Conversation, type Message, partsOf } from "../conversation.ts"

const withSortedKeys = (_: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

const canonical = (value: unknown): string => JSON.stringify(value, withSortedKeys)

const begin = ({ system, tools }: Conversation): Hash =>
  createHash("sha256").update(canonical([system, tools.map(canonical).sort()]))

const absorb = (prefix: Hash, { role, parts }: Message): Hash =>
  prefix.update(canonical([role, parts.filter((part) => part.type !== "thinking")]))

const prove = (prefix: Hash, text: string): string => prefix.copy().update(text).digest("hex").slice(0, 24)

/** Signs the thinking blocks of the reply to a conversation, in order. */
export const signer = (conversation: Conversation): ((text: string) => string) => {
  const prefix = conversation.messages.reduce(absorb, begin(conversation))
  const earlier = conversation.messages.flatMap((message) => partsOf(message, "thinking"))
  let last = earlier.at(-1)?.signature?.split(".")[0] ?? "first"
  return (text) => {
    const previous = last
    last = prove(prefix, text)
    return `${last}.${previous}`
  }
}

/** Thinking may be dropped from the front or the back. Any other change before a block voids its signature. */
export function* signatureViolations(conversation: Conversation): Iterable<string> {
  const prefix = begin(conversation)
  let last: string | undefined
  for (const [index, message] of conversation.messages.entries()) {
    for (const { text, signature } of partsOf(message, "thinking")) {
      const [proof, previous] = signature?.split(".") ?? []
      const invalid = `messages.${index}: Invalid \`signature\` in \`thinking\` block`
      if (previous === undefined) yield invalid
      else if (proof !== prove(prefix, text) || (last !== undefined && previous !== last)) {
        yield `${invalid}. The block is bound to a different conversation.`
      }
      last = proof
    }
    absorb(prefix, message)
  }
}
