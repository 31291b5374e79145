// A long result shows the model its head and tail. The store keeps the rest.
import { messageOf } from "../errors.ts"
import { MAX_ERROR_LENGTH } from "../limits.ts"
import { type Block, isMedia, textOf, toBlocks } from "../log/content.ts"

export const DEFAULT_MAX_OUTPUT_CHARS = 50_000
export const READ_OUTPUT = "read_output"

const MAX_KEPT_BYTES = 10 * 1024 * 1024

const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff

/** The first three quarters and the last quarter of `chars`, around a note. No character is cut in half. */
export const headAndTail = (text: string, chars: number, note: (omitted: number, from: number) => string): string => {
  if (text.length <= chars) return text
  const [head, tail] = [Math.floor(chars * 0.75), text.length - Math.floor(chars * 0.25)]
  const from = splitsPair(text, head) ? head - 1 : head
  const to = splitsPair(text, tail) ? tail + 1 : tail
  return `${text.slice(0, from)}\n${note(to - from, from)}\n${text.slice(to)}`
}

/** The words of a failure, at a length that is fit for the log. */
export const brief = (error: unknown): string =>
  headAndTail(messageOf(error), MAX_ERROR_LENGTH, (omitted) => `[${omitted} characters omitted.]`)

interface Spilled {
  readonly content: ReadonlyArray<Block>
  /** What to store, when `content` is not all of it. */
  readonly kept?: Uint8Array
}

/** `callId` is given when the model has a tool to read the rest with. */
export const spill = (content: ReadonlyArray<Block>, maxChars: number, callId: string | undefined): Spilled => {
  const text = textOf(content)
  if (text.length <= maxChars) return { content }

  const shown = headAndTail(text, maxChars, (omitted, from) => {
    const remedy = callId === undefined ? "" : ` ${READ_OUTPUT} has them: id "${callId}", offset ${from}.`
    return `[${omitted} characters omitted.${remedy}]`
  })
  const keptChars = (text.length * MAX_KEPT_BYTES) / Buffer.byteLength(text)
  const kept = headAndTail(text, keptChars, (omitted) => `[${omitted} characters were not kept.]`)
  return { content: [...toBlocks(shown), ...content.filter(isMedia)], kept: Buffer.from(kept) }
}
