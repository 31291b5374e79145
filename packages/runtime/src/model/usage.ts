// A reply's usage, for providers whose count of the prompt includes the cache: OpenAI's APIs and the AI SDK.
import type { ReplyBlock } from "../log/content.ts"
import type { Stop } from "../log/records.ts"
import { promptTokens } from "./failures.ts"
import type { ModelRequest, Reply } from "./model.ts"
import { isTokenCount } from "./options.ts"
import { tokensIn } from "./tokens.ts"

/** Tokens as a server counted them. The prompt includes what was read from the cache and written to it. */
export type Counts = Readonly<Partial<Record<"prompt" | "cached" | "written" | "output", unknown>>>

/** Some servers count nothing. Limits must hold all the same, so the tokens are then estimated. */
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

/** What a stream has given, once it is whole. */
interface Ending {
  readonly content: ReadonlyArray<ReplyBlock>
  readonly stop: Stop
  /** The model's own words, if it declined. */
  readonly refusal: string
  readonly counts: Counts
}

/** A whole reply with its usage. A refusal loses its calls, so that none runs. */
export const replyOf = (request: ModelRequest, { content, stop, refusal, counts }: Ending): Reply => {
  const usage = usageOf(counts, request, content)
  if (stop !== "refusal" && !refusal) return { content, stop, usage }

  const explanation = refusal || "the provider's content filter stopped the reply"
  return { content: content.filter((block) => block.type !== "call"), stop: "refusal", explanation, usage }
}
