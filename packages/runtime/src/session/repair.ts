// What to take out of the transcript when a provider refuses it. A refusal seldom says which block is at fault, so the
// likeliest go first and the rest only if it comes again. Each repair removes something, so repairs come to an end.
import { type Block, hasMeta, isMedia, type ReplyBlock, toBlocks } from "../log/content.ts"
import type { Entry, FailureKind, Removal } from "../log/records.ts"
import { withoutMeta } from "./for-model.ts"
import { framed, isSigned } from "./transcript.ts"

/** `isNew` says that the model has not yet replied to a request that held the block. */
type Selector = (block: Block | ReplyBlock, isNew: boolean) => boolean

const SELECTORS: Readonly<Record<Removal, Selector>> = {
  "signed thinking": isSigned,
  thinking: ({ type }) => type === "thinking",
  "new images": (block, isNew) => isMedia(block) && isNew,
  "old images": (block, isNew) => isMedia(block) && !isNew,
  images: isMedia,
  "provider data": hasMeta,
  "latest input": (_, isNew) => isNew,
}

/** In the order they are tried. A bad image is likely a new one. To save size, those that the model has seen go first. */
const REPAIRS: Readonly<Partial<Record<FailureKind, ReadonlyArray<Removal>>>> = {
  thinking: ["signed thinking", "thinking", "provider data"],
  image: ["new images", "images"],
  size: ["old images", "images"],
}

const noteFor = ({ type }: Block): Block => ({
  type: "text",
  text: `(${type === "file" ? "A file" : "An image"} was removed here, because the provider refused it.)`,
})

const lastReplyIn = (entries: ReadonlyArray<Entry>): number => entries.findLastIndex(({ role }) => role === "assistant")

/** The next repair for a failure, if there is one that would change anything. */
export const repairFor = (failure: FailureKind, entries: ReadonlyArray<Entry>): Removal | undefined => {
  const lastReply = lastReplyIn(entries)
  return REPAIRS[failure]?.find((removal) =>
    entries.some(({ content }, index) => content.some((block) => SELECTORS[removal](block, index > lastReply))),
  )
}

const REFUSED_RESULT = toBlocks("(This result was removed, because the model refused the request that held it.)")
const REFUSED_MESSAGE = framed(
  { tag: "notice", from: "runtime" },
  toBlocks("A message was removed here, because the model refused the request that held it."),
)

/** Each call keeps a result. A summary stands for all the history, and context would only be projected again. */
const withoutLatestInput = (entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  const start = lastReplyIn(entries) + 1
  const isMessage = (entry: Entry): boolean =>
    entry.role === "user" && entry.source !== "summary" && entry.source !== "context"
  const lastMessage = entries.findLastIndex(isMessage)

  return entries.flatMap((entry, index): Entry | [] => {
    if (index < start) return entry
    if (entry.role === "tool") return { ...entry, content: REFUSED_RESULT }
    if (index === lastMessage) return { role: "user", seq: entry.seq, source: "nudge", content: REFUSED_MESSAGE }
    return isMessage(entry) ? [] : entry
  })
}

/** The entries after a repair. An image or a file leaves a note in its place. */
export const repaired = (removal: Removal, entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  if (removal === "latest input") return withoutLatestInput(entries)
  if (removal === "provider data") return entries.map(withoutMeta)

  const lastReply = lastReplyIn(entries)
  return entries.map((entry, index) => {
    const goes = (block: Block | ReplyBlock): boolean => SELECTORS[removal](block, index > lastReply)
    return entry.role === "assistant"
      ? { ...entry, content: entry.content.filter((block) => !goes(block)) }
      : { ...entry, content: entry.content.map((block) => (goes(block) ? noteFor(block) : block)) }
  })
}
