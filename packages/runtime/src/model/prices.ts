// What tokens cost, and what else the catalog knows of a model.
import type { ModelSpec, Usage } from "../log/records.ts"
import catalog from "./catalog.json" with { type: "json" }

/** US dollars for a million tokens. The cache prices default to `input`. */
export interface Price {
  readonly input: number
  readonly output: number
  readonly cacheRead?: number | undefined
  readonly cacheWrite?: number | undefined
}

/** A price, and the higher ones for a request whose prompt has more than `above` tokens, in rising order. */
interface Tariff extends Price {
  readonly tiers?: ReadonlyArray<Price & { readonly above: number }> | undefined
}

/** What the catalog says of one model. */
interface CatalogEntry extends Tariff {
  readonly contextWindow: number
  readonly maxTokens: number
}

/** The host's own prices, by model id. They come before the catalog's. */
export type Prices = ReadonlyMap<string, Price>

const ENTRIES: ReadonlyMap<string, CatalogEntry> = new Map(Object.entries(catalog.models))

/** A gateway's or Bedrock's prefix, and a date or version at the end. */
const AFFIXES = /^.*(\/|anthropic\.)|([-@]\d{8}|-\d{4}-\d\d-\d\d)?(-v\d+(:\d+)?)?$/g

/** The catalog's entry for a model, under its maker's id or as a gateway or cloud spells it. */
export const catalogEntry = (id: string): CatalogEntry | undefined => {
  const plain = id.toLowerCase().replace(AFFIXES, "")
  return (
    ENTRIES.get(id) ?? ENTRIES.get(plain) ?? ENTRIES.get(plain.replace(".", "-")) ?? ENTRIES.get(`${plain}-preview`)
  )
}

/** The id with the highest version among those in the catalog that begin so. */
export const newestModel = (prefix: string): string | undefined =>
  [...ENTRIES.keys()]
    .filter((id) => id.startsWith(prefix))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .at(-1)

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
