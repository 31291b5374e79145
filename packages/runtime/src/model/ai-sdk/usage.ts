import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Counts } from "../usage.ts"
import type { Finish } from "./parts.ts"

const Written = Schema.Union(
  Schema.Struct({ anthropic: Schema.Struct({ cacheCreationInputTokens: Schema.Number }) }),
  Schema.Struct({ bedrock: Schema.Struct({ usage: Schema.Struct({ cacheWriteInputTokens: Schema.Number }) }) }),
)

/** Specification v2 has no field for what was written to the cache. */
const writtenIn = (providerMetadata: unknown): number =>
  Option.match(Schema.decodeUnknownOption(Written)(providerMetadata), {
    onNone: () => 0,
    onSome: (said) =>
      "anthropic" in said ? said.anthropic.cacheCreationInputTokens : said.bedrock.usage.cacheWriteInputTokens,
  })

/** The tokens that a stream's last part reports. */
export const countsOf = ({ usage = {}, providerMetadata }: Finish, provider: string): Counts => {
  const { inputTokens: input, outputTokens } = usage
  const output = typeof outputTokens === "object" ? outputTokens?.total : outputTokens
  if (typeof input === "object" && input !== null) {
    const [cached, written] = [input.cacheRead ?? 0, input.cacheWrite ?? 0]
    return { prompt: input.total ?? (input.noCache ?? 0) + cached + written, cached, written, output }
  }

  // In v2, these two providers leave the cache out of the input, and the others count it in.
  const [cached, written] = [usage.cachedInputTokens ?? 0, writtenIn(providerMetadata)]
  const apart = /anthropic|bedrock/.test(provider) ? cached + written : 0
  return { prompt: (input ?? 0) + apart, cached, written, output }
}
