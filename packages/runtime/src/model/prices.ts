import type { Usage } from "../log/records.ts"

/** US dollars for a million tokens. The cache prices default to `input`. */
export interface Price {
  readonly input: number
  readonly output: number
  readonly cacheRead?: number | undefined
  readonly cacheWrite?: number | undefined
}

export type Prices = ReadonlyMap<string, Price>

const BUILT_IN: Readonly<Record<string, Price>> = {
  "claude-opus-5-6": { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 },
  "claude-opus-5-5": { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 },
  "claude-sonnet-5-6": { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 },
}

export const priceTable = (overrides: Readonly<Record<string, Price>> = {}): Prices =>
  new Map(Object.entries({ ...BUILT_IN, ...overrides }))

export const withCost = (tokens: Omit<Usage, "costUsd">, price: Price | undefined): Usage => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = tokens
  const perMillion =
    price &&
    inputTokens * price.input +
      cacheReadTokens * (price.cacheRead ?? price.input) +
      cacheWriteTokens * (price.cacheWrite ?? price.input) +
      outputTokens * price.output
  const costUsd = perMillion === undefined ? null : perMillion / 1e6
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd }
}
