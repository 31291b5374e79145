// What tokens cost.
import type { ModelSpec, Usage } from "../log/records.ts"
import { catalogEntry, type Price, type Tariff } from "./catalog.ts"

export type { Price }

/** The host's own prices, by model id. They come before the catalog's. */
export type Prices = ReadonlyMap<string, Price>

/** The `prices` option as a table. */
export const priceTable = (overrides: Readonly<Record<string, Price>> = {}): Prices =>
  new Map(Object.entries(overrides))

/** A model's price, if the host or the catalog has one. */
export const priceOf = (prices: Prices, id: string): Tariff | undefined => prices.get(id) ?? catalogEntry(id)

/** Anthropic's price for a write to the one-hour cache, as a multiple of the price of input. */
const LONG_CACHE_WRITE = 2

/** The tokens of one request, with what they cost. */
export const withCost = (tokens: Omit<Usage, "costUsd">, prices: Prices, { id, options }: ModelSpec): Usage => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = tokens
  const tariff = priceOf(prices, id)
  if (!tariff) return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd: null }

  const prompt = inputTokens + cacheReadTokens + cacheWriteTokens
  const price = tariff.tiers?.findLast(({ above }) => prompt > above) ?? tariff
  const { input, output, cacheRead = input, cacheWrite = input } = price
  const write = options.cacheTtl === "1h" ? Math.max(cacheWrite, LONG_CACHE_WRITE * input) : cacheWrite
  const perMillion =
    inputTokens * input + cacheReadTokens * cacheRead + cacheWriteTokens * write + outputTokens * output
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd: perMillion / 1e6 }
}
