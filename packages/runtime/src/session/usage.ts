import type { Limits, Usage } from "../log/records.ts"

export const noUsage: Usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0, costUsd: 0 }

export const addUsage = (a: Usage, b: Usage): Usage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
  cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
})

export const totalTokens = (usage: Usage): number =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens

/** Which budget is used up, if one is. */
export const overBudget = ({ tokens, costUsd }: Limits, spent: Usage): string | undefined => {
  if (tokens !== undefined && totalTokens(spent) >= tokens) return `The limit of ${tokens} tokens was reached.`
  if (costUsd === undefined) return undefined
  if (spent.costUsd === null) return `The limit of $${costUsd} cannot be kept, because a model's price is unknown.`
  return spent.costUsd >= costUsd ? `The limit of $${costUsd} was reached.` : undefined
}
