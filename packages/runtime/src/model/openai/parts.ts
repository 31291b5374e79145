// What both of OpenAI's APIs write and read alike.
import {
  type FileBlock,
  type ImageBlock,
  isMedia,
  type JsonObject,
  type ReplyBlock,
  textOf,
} from "../../log/content.ts"
import type { Entry, Stop, ToolSpec } from "../../log/records.ts"
import { broken, promptTokens, unknownStop } from "../failures.ts"
import type { ModelRequest, Reply } from "../model.ts"
import { isTokenCount } from "../options.ts"
import { GAVE_UP, OPENAI_STOPS } from "../quirks/wording.ts"
import { tokensIn } from "../tokens.ts"

export type Result = Entry & { readonly role: "tool" }

export const mediaOf = ({ content }: Result): ReadonlyArray<ImageBlock | FileBlock> => content.filter(isMedia)

export const dataUrl = ({ mediaType, data }: ImageBlock | FileBlock): string => `data:${mediaType};base64,${data}`

/** OpenAI refuses a file that has no name. */
export const fileOf = (block: FileBlock): { filename: string; file_data: string } => ({
  filename: block.name ?? "attachment.pdf",
  file_data: dataUrl(block),
})

/** Neither API has a flag for a failed call, and some servers refuse an empty result. */
export const resultText = ({ content, isError }: Result): string =>
  `${isError ? "Error: " : ""}${textOf(content) || "(no text)"}`

/** OpenAI refuses an object schema that has no `properties`. */
export const functionOf = ({
  name,
  description,
  schema,
}: ToolSpec): { name: string; description: string; parameters: JsonObject } => ({
  name,
  description,
  parameters: { ...schema, type: "object", properties: schema.properties ?? {} },
})

/** Tokens as a server counted them. The prompt includes what was read from the cache and written to it. */
export type Counts = Readonly<Partial<Record<"prompt" | "cached" | "written" | "output", unknown>>>

/** Some servers count nothing. Limits must hold all the same, so an estimate stands in. */
export const usageOf = (counts: Counts, request: ModelRequest, content: ReadonlyArray<ReplyBlock>): Reply["usage"] => {
  const [prompt, cached = 0, written = 0, output] = [counts.prompt, counts.cached, counts.written, counts.output].map(
    (count) => (isTokenCount(count) ? count : undefined),
  )

  return {
    inputTokens: Math.max(0, (prompt ?? promptTokens(request)) - cached - written),
    cacheReadTokens: cached,
    cacheWriteTokens: written,
    outputTokens: output ?? tokensIn(content),
  }
}

/** Throws a `ModelError` for a reason that leaves no reply to use. */
export const stopOf = (reason: string): Stop => {
  const [stop] = OPENAI_STOPS.find(([, reasons]) => reasons.includes(reason)) ?? []
  if (stop) return stop
  throw GAVE_UP.test(reason) ? broken(`The server gave up on the reply (${reason}).`) : unknownStop(reason)
}

/** What a stream has given, once it is whole. */
interface Ending {
  readonly content: ReadonlyArray<ReplyBlock>
  readonly stop: Stop
  /** The model's own words, if it declined. */
  readonly refusal: string
  readonly counts: Counts
}

export const replyOf = (request: ModelRequest, { content, stop, refusal, counts }: Ending): Reply => {
  const usage = usageOf(counts, request, content)
  if (stop !== "refusal" && !refusal) return { content, stop, usage }

  const explanation = refusal || "the provider's content filter stopped the reply"
  return { content: content.filter((block) => block.type !== "call"), stop: "refusal", explanation, usage }
}
