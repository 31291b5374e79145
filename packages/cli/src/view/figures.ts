// Costs, tokens and spans of time, in words.
import type { Usage } from "wakeline/effect"
import { counted, withCommas } from "./text.ts"

/** "$0.0026", "$12.50". */
export const describeCost = (usd: number): string => `$${usd.toFixed(usd < 1 ? 4 : 2)}`

/** "1,200 tokens in (1,000 cached), 80 out, cost $0.0026". */
export const describeUsage = (usage: Usage): string => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd } = usage
  const cached = cacheReadTokens > 0 ? ` (${withCommas(cacheReadTokens)} cached)` : ""
  const cost = costUsd === null ? "unknown" : describeCost(costUsd)
  const input = counted(inputTokens + cacheReadTokens + cacheWriteTokens, "token")
  return `${input} in${cached}, ${withCommas(outputTokens)} out, cost ${cost}`
}

/** "0.5 s", "12 s", "3 min". */
export const describeDuration = (ms: number): string => {
  if (ms >= 172_800_000) return `${Math.round(ms / 86_400_000)} days`
  if (ms >= 7_200_000) return `${Math.round(ms / 3_600_000)} h`
  return ms >= 120_000 ? `${Math.round(ms / 60_000)} min` : `${Number((ms / 1000).toFixed(ms < 10_000 ? 1 : 0))} s`
}

/** "3 min ago". */
export const describeAge = (time: number, now: number): string => `${describeDuration(Math.max(0, now - time))} ago`
