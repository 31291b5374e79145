import type { Agent, AgentContext } from "wakeline/effect"

/** Sets something up for this agent, and for each descendant in its own scope. */
export const forTree = (ctx: AgentContext, setUp: (ctx: AgentContext) => void): void => {
  setUp(ctx)
  ctx.descendants(setUp)
}

/** The agent at the top of this one's tree, which may be itself. */
export const rootOf = (agent: Agent): Agent => (agent.parent ? rootOf(agent.parent) : agent)
