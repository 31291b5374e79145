// Limits on tokens and cost across a tree. What a child spends counts against each of its ancestors too.
import type { Usage } from "../log/records.ts"
import { addUsage, noUsage, overBudget } from "../session/usage.ts"
import type { LiveAgent } from "./live-agent.ts"

/**
 * The message for an ancestor's limit that is reached, if one is. It is held against the turn that the work is for: the
 * ancestor's own for delegated work, and otherwise that of the child which the host sent to.
 */
export const ancestorsLimit = (agent: LiveAgent, more = noUsage, spender = agent): string | undefined => {
  const { parent } = agent
  if (parent === undefined) return undefined
  const counted = spender === agent && agent.isDelegated() ? parent : spender
  return overBudget(parent.state.limits, addUsage(counted.state.spent, more)) ?? ancestorsLimit(parent, more, counted)
}

/** The budget, the agent's own or an ancestor's, that its turn has used up once it has spent `more`. */
export const budgetReached = (agent: LiveAgent, more = noUsage): string | undefined => {
  const { turn, limits, spent } = agent.state
  return turn && (overBudget(limits, addUsage(spent, more)) ?? ancestorsLimit(agent, more))
}

/** Logs a child's usage in each of its ancestors. */
export const chargeAncestors = (agent: LiveAgent, usage: Usage | undefined): void => {
  if (usage) for (const ancestor of agent.ancestors) ancestor.log({ type: "child.spent", child: agent.id, usage })
}
