import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import type { AgentOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import { extension, type PortableExtension } from "../api/extension.ts"
import { checkAgentOptions, inherits } from "../api/settings.ts"
import { checked } from "../check.ts"
import type { Role } from "./assignment.ts"
import { Delegation } from "./delegation.ts"
import { describeAgents, type NamedAgent, type NamedAgents } from "./named.ts"
import { personaOf, personas } from "./persona.ts"
import { controlTool, researchTool, taskTool } from "./tools.ts"

/** Whom an agent may delegate to, and how far. */
export interface SubagentsOptions<Use = Extension> {
  /** What `task` can be asked for by name. An Effect is run before each step, so its answer may change. */
  readonly agents?: NamedAgents<Use> | Effect.Effect<NamedAgents<Use>> | undefined
  /** How many levels of children there may be. 1 by default, and 0 turns delegation off. */
  readonly maxDepth?: number | undefined
  /** How many children may run at once on each level of the tree. 10 by default. */
  readonly maxRunning?: number | undefined
  /** The names of the parent's tools that only read. A `research` child gets these, and without any there is none. */
  readonly researchTools?: ReadonlyArray<string> | undefined
}

const Settings = Schema.Struct({
  agents: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Struct({ description: Schema.String }) })),
  maxDepth: Schema.optionalWith(Schema.NonNegativeInt, { default: () => 1 }),
  maxRunning: Schema.optionalWith(Schema.Int.pipe(Schema.positive()), { default: () => 10 }),
  researchTools: Schema.optionalWith(Schema.Array(Schema.String), { default: () => [] }),
})

const CATALOG = "agents"

/** `adopt` makes the extensions of a named agent those of the Effect API. Throws `InvalidInput`. */
export const subagents = <Use>(
  { agents = {}, ...options }: SubagentsOptions<Use>,
  adopt: (agent: NamedAgent<Use>) => NamedAgent,
): PortableExtension => {
  const fixed = Effect.isEffect(agents) ? undefined : agents
  const { maxDepth, maxRunning, researchTools } = checked(Settings, { ...options, agents: fixed }, "subagents option")
  for (const [name, agent] of Object.entries(fixed ?? {})) {
    const { description: _description, ...options } = adopt(agent)
    checkAgentOptions(options, true, name)
  }
  const catalog = Effect.map(Effect.isEffect(agents) ? agents : Effect.succeed(agents), Record.map(adopt))
  const optionsFor = (role: Role) => Effect.map(personaOf(role, { catalog, researchTools }), hideUnusedCatalog)

  return extension((root) => {
    const delegation = new Delegation(optionsFor, maxRunning)

    const asParent: Extension = ({ agent, context }) => {
      if (agent.depth < maxDepth) context({ name: CATALOG, render: () => Effect.map(catalog, describeAgents) })
      personas.set(agent, optionsFor)
      return delegation.resume(agent)
    }

    if (maxDepth > 0) {
      root.tool(taskTool(delegation, maxDepth - 1))
      root.tool(controlTool(maxDepth - 1))
      if (researchTools.length > 0) root.tool(researchTool(delegation, maxDepth - 1))
    }
    root.descendants(asParent)
    return asParent(root)
  })
}

/** A child that does not inherit `task` has no use for the names that it takes. */
const hideUnusedCatalog = (options: AgentOptions): AgentOptions => {
  const hide: Extension = (ctx) => ctx.context({ name: CATALOG, render: () => undefined })
  return inherits(options.inherit, "task") ? options : { ...options, use: [hide, ...(options.use ?? [])] }
}
