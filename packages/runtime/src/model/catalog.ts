// What is known of each model without asking its server. `scripts/catalog.mjs` writes the data.
import catalog from "./catalog.json" with { type: "json" }

/** US dollars for a million tokens. The cache prices default to `input`. */
export interface Price {
  readonly input: number
  readonly output: number
  readonly cacheRead?: number | undefined
  readonly cacheWrite?: number | undefined
}

/** A price, and the higher ones for a request whose prompt has more than `above` tokens, in rising order. */
export interface Tariff extends Price {
  readonly tiers?: ReadonlyArray<Price & { readonly above: number }> | undefined
}

/** What the catalog says of one model. */
interface CatalogEntry extends Tariff {
  readonly contextWindow: number
  readonly maxTokens: number
}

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

/** The catalog's context window, for a server that tells none. */
export const catalogWindow = (id: string): { readonly contextWindow?: number } => {
  const entry = catalogEntry(id)
  return entry ? { contextWindow: entry.contextWindow } : {}
}
