// Named agents: the personas that `task` can be asked for.
import * as Effect from "effect/Effect"
import type { AgentOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import { InvalidInput } from "../errors.ts"

type Inherited = "model" | "fallback" | "system" | "tools" | "use" | "inherit" | "permissions" | "limits" | "policy"

/** A kind of child. */
export interface NamedAgent<Use = Extension> extends Pick<AgentOptions<Use>, Inherited> {
  /** Tells the parent's model when to choose this agent. */
  readonly description: string
}

export type NamedAgents<Use = Extension> = Readonly<Record<string, NamedAgent<Use>>>

/** The named agents as they are now. */
export type Catalog = Effect.Effect<NamedAgents>

const listed = (agents: NamedAgents): ReadonlyArray<[string, NamedAgent]> =>
  Object.entries(agents).sort(([a], [b]) => (a < b ? -1 : 1))

/** What the model is told of the named agents. Nothing when there are none. */
export const describeAgents = (agents: NamedAgents): string | undefined => {
  const lines = listed(agents).map(([name, { description }]) => `- ${name}: ${description.replace(/\s+/g, " ").trim()}`)
  return lines.length === 0 ? undefined : ["Named agents, for the agent argument of task:", ...lines].join("\n")
}

/** Fails with the names that there are. */
export const findAgent = (agents: NamedAgents, name: string): Effect.Effect<NamedAgent, InvalidInput> => {
  const found = Object.hasOwn(agents, name) ? agents[name] : undefined
  if (found) return Effect.succeed(found)

  const names = listed(agents).map(([known]) => known)
  const choice = names.length > 0 ? `Use one of ${names.join(", ")}, or start` : "Start"
  return new InvalidInput({ message: `There is no agent named "${name}". ${choice} a task without an agent.` })
}
