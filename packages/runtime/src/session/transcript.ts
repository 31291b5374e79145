// What the model can still see. Every entry is made valid on its way in, so a request needs no further mending.
import * as List from "effect/List"
import { type Block, hasMeta, isBlank, type ReplyBlock } from "../log/content.ts"
import type { Entry, Frame, Header } from "../log/records.ts"
import { estimate, type TokenRates, tokensIn } from "../model/tokens.ts"

export interface Transcript {
  /** Newest first, so that a step costs the same however long the history is. */
  readonly entries: List.List<Entry>
  /** The size of the next request: the provider's last count, plus an estimate of what came since. */
  readonly tokens: number
  /** The last request's digest in this epoch, and how many entries have come since. */
  readonly digest: string
  readonly unsent: number
}

export const emptyTranscript: Transcript = { entries: List.empty(), tokens: 0, digest: "", unsent: 0 }

export const entriesOf = ({ entries }: Transcript): ReadonlyArray<Entry> => List.toArray(entries).reverse()

/** The newest entries, oldest first, as far back as `holds`. */
export const newest = (
  { entries }: Transcript,
  holds: (entry: Entry, count: number) => boolean,
): ReadonlyArray<Entry> => {
  const found: Array<Entry> = []
  for (let rest = entries; List.isCons(rest) && holds(rest.head, found.length); rest = rest.tail) found.push(rest.head)
  return found.reverse()
}

export const append = (transcript: Transcript, raw: Entry, rates: TokenRates): Transcript => {
  const entry = valid(raw)
  if (entry === undefined) return transcript
  return {
    entries: List.cons(entry, transcript.entries),
    tokens: transcript.tokens + tokensIn(entry.content, rates),
    digest: transcript.digest,
    unsent: transcript.unsent + 1,
  }
}

/** The transcript after a request with this digest. */
export const sent = ({ entries, tokens }: Transcript, digest: string): Transcript => ({
  entries,
  tokens,
  digest,
  unsent: 0,
})

/** Starts an epoch with these entries. Their signed thinking is left out, as it is bound to the old prefix. */
export const newEpoch = (header: Header, entries: ReadonlyArray<Entry>, rates: TokenRates): Transcript =>
  entries.reduce((transcript, entry) => append(transcript, withoutSignedThinking(entry), rates), {
    ...emptyTranscript,
    tokens: headerTokens(header, rates),
  })

export const isSigned = (block: Block | ReplyBlock): boolean =>
  block.type === "thinking" && (!!block.signature || hasMeta(block))

const withoutSignedThinking = (entry: Entry): Entry =>
  entry.role === "assistant" ? { ...entry, content: entry.content.filter((block) => !isSigned(block)) } : entry

export const hasBlock = ({ entries }: Transcript, holds: (block: Block | ReplyBlock) => boolean): boolean =>
  List.some(entries, (entry) => entry.content.some(holds))

/** Wraps content in tags that its own text cannot close. */
export const framed = ({ tag, from }: Frame, content: ReadonlyArray<Block>): ReadonlyArray<Block> => {
  const closers = new RegExp(`<(?=\\s*/\\s*${tag})`, "gi")
  const open = `<${tag} from="${from.replace(/["<>\n]/g, "_")}">`
  const inner = content.map((block) =>
    block.type === "text" ? { ...block, text: block.text.replace(closers, "&lt;") } : block,
  )
  const [only] = inner
  return inner.length === 1 && only?.type === "text"
    ? [{ type: "text", text: `${open}\n${only.text}\n</${tag}>` }]
    : [{ type: "text", text: open }, ...inner, { type: "text", text: `</${tag}>` }]
}

const valid = (entry: Entry): Entry | undefined => {
  if (entry.content.every(isSound) && (entry.content.at(-1)?.type ?? "thinking") !== "thinking") return entry
  if (entry.role === "assistant") {
    const blocks = validBlocks(entry.content)
    const end = blocks.findLastIndex((block) => block.type !== "thinking" && !isBlank(block))
    const content = blocks.filter(({ type }, index) => index <= end || type !== "thinking")
    return end === -1 ? undefined : { ...entry, content }
  }
  const content = validBlocks(entry.content)
  if (content.length > 0) return { ...entry, content }
  return entry.role === "tool" ? { ...entry, content: [{ type: "text", text: "(no output)" }] } : undefined
}

const isSound = (block: Block | ReplyBlock): boolean =>
  !("text" in block) || (!isBlank(block) && block.text.isWellFormed())

const validBlocks = <B extends Block | ReplyBlock>(blocks: ReadonlyArray<B>): ReadonlyArray<B> =>
  blocks
    .filter((block) => !isBlank(block) || hasMeta(block))
    .map((block) =>
      "text" in block && !block.text.isWellFormed() ? { ...block, text: block.text.toWellFormed() } : block,
    )

export const headerTokens = ({ system, sections, tools }: Header, rates: TokenRates): number =>
  estimate(JSON.stringify([system, sections, tools]), rates)
