import type { Block, Json, JsonObject, Message, Usage } from "wakeline"

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 })

/** "950", "12.4K". */
export const tokens = (count: number): string => compact.format(count)

/** "1 turn", "1,200 turns". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`

/** "$0.0026", "$12.50". */
export const dollars = (cost: number): string => `$${cost.toFixed(cost < 1 ? 4 : 2)}`

/** A cost that leaves out `unpriced` requests, and says so. */
export const costOf = (cost: number, unpriced: number): string => {
  if (unpriced === 0) return dollars(cost)
  return cost === 0 ? "no price" : `${dollars(cost)} + ${counted(unpriced, "request")} with no price`
}

/** "42%". A part of nothing is "0%". */
export const percent = (part: number, whole: number): string => `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`

/** "40 ms", "1.5 s", "3 min". A clock that was set back gives "0 ms". */
export const duration = (ms: number): string => {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`
  if (ms < 120_000) return `${(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`
  if (ms < 7_200_000) return `${Math.round(ms / 60_000)} min`
  return ms < 172_800_000 ? `${Math.round(ms / 3_600_000)} h` : `${Math.round(ms / 86_400_000)} days`
}

/** The local time of day, as "14:03:27". */
export const clock = (time: number): string => new Date(time).toTimeString().slice(0, 8)

/** The local date, as "Jan 31". Another year's is "Jan 31 2030". */
export const day = (time: number): string =>
  new Date(time).toDateString().slice(4).replace(` ${new Date().getFullYear()}`, "")

/** The local date and time, as "Jan 31 14:03". */
export const moment = (time: number): string => `${day(time)} ${clock(time).slice(0, 5)}`

/** The size of a request: all that the model read, cached or not. */
export const promptTokens = ({ inputTokens, cacheReadTokens, cacheWriteTokens }: Usage): number =>
  inputTokens + cacheReadTokens + cacheWriteTokens

/** The start of a text on one line. It costs the same for a text of any size. */
export const oneLine = (text: string): string => text.trimStart().slice(0, 300).replace(/\s+/g, " ").toWellFormed()

/** Text in which the marks that are invisible, or that reorder what follows, stand as escapes. */
export const spelledOut = (text: string): string =>
  text.replace(/[^\P{Cc}\t\n]|\p{Bidi_Control}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)

/** Content as text, with a placeholder for each image. */
export const plain = (blocks: ReadonlyArray<Block>): string =>
  blocks.map((block) => (block.type === "text" ? block.text : `[${block.mediaType}]`)).join("\n")

/** "user", "extension files". */
export const sender = ({ sender: { kind, name } }: Pick<Message, "sender">): string =>
  name === undefined ? kind : `${kind} ${name}`

/** A call's arguments in brief: a lone or leading text as it is, and anything else as JSON. */
export const gist = (input: JsonObject = {}): string => {
  const [first] = Object.values(input)
  if (first === undefined) return ""
  return typeof first === "string" ? first : JSON.stringify(input)
}

/** Whether a value is an object, and no array. */
export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/** The diff that a file tool put in its result's details. */
export const diffIn = (details: Json | undefined): string | undefined =>
  isObject(details) && typeof details.diff === "string" ? details.diff : undefined

/** An ask's words without the long arguments that they quote, since the arguments are shown beside them. */
export const withoutArguments = (text: string, input: JsonObject): string =>
  Object.entries(input).reduce((rest, [name, value]) => {
    if (typeof value !== "string" || value === "") return rest
    if (rest.endsWith(`\n${value}`)) return rest.slice(0, -value.length - 1)
    return value.length > 80 ? rest.replaceAll(value, () => `‹${name}›`) : rest
  }, text)
