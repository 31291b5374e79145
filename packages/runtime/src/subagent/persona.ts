// The options that a child of each role is opened with.
import * as Effect from "effect/Effect"
import type { Agent, AgentOptions } from "../api/agent.ts"
import type { InvalidInput } from "../errors.ts"
import type { Role } from "./assignment.ts"
import { type Catalog, findAgent } from "./named.ts"

const TASK_STEPS = 30
const RESEARCH_STEPS = 10

const DELEGATED = `You work for another agent, which sees only your final message, so put all that it needs there. \
You cannot ask the user. If something is missing or refused, do what you can and say what you needed.`

const TASK = `Carry out the task that you are given, and no more. End with a short account: what you found or changed, \
how you checked it, and what is left.`

const RESEARCH = `Answer the question that you are given by reading and searching. You can change nothing. You have \
${RESEARCH_STEPS} steps, the answer included, so make several calls in each. Answer in a few sentences, and give \
file:line for each claim in place of quoting code.`

/** What decides a child's options, beside its role. */
interface Sources {
  readonly catalog: Catalog
  readonly researchTools: ReadonlyArray<string>
}

/** How each agent that can delegate would open a child of some role. */
export const personas: WeakMap<Agent, (role: Role) => Effect.Effect<AgentOptions, InvalidInput>> = new WeakMap()

/** Fails for a named agent that the catalog does not have. */
export const personaOf = (role: Role, sources: Sources): Effect.Effect<AgentOptions, InvalidInput> => {
  if (role.kind === "research") {
    return Effect.succeed({
      system: `${RESEARCH}\n\n${DELEGATED}`,
      inherit: sources.researchTools,
      permissions: "read-only",
      limits: { steps: RESEARCH_STEPS },
    })
  }

  const { agent } = role
  if (agent === undefined) return Effect.succeed({ system: `${TASK}\n\n${DELEGATED}`, limits: { steps: TASK_STEPS } })

  return Effect.map(
    Effect.flatMap(sources.catalog, (agents) => findAgent(agents, agent)),
    ({ description: _description, system, limits, ...options }) => ({
      ...options,
      system: `${system || TASK}\n\n${DELEGATED}`,
      limits: { ...limits, steps: limits?.steps ?? TASK_STEPS },
    }),
  )
}
