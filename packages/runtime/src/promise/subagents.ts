import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { PortableExtension } from "../api/extension.ts"
import type * as Named from "../subagent/named.ts"
import * as Fx from "../subagent/subagents.ts"
import { toEffectOptions } from "./agent.ts"
import type { Extension } from "./types.ts"

/** A kind of child. Its `use` takes extensions of the Promise API, and Effect ones wrapped in `extension(…)`. */
export type NamedAgent = Named.NamedAgent<Extension>
export type SubagentsOptions = Fx.SubagentsOptions<Extension>

/** What is no record is left for `subagents` to refuse. */
const toEffectAgents = (agents: Named.NamedAgents<Extension>): Named.NamedAgents =>
  Predicate.isRecord(agents) ? Record.map(agents, toEffectOptions) : agents

/** An extension that lets an agent delegate to children. Throws `InvalidInput` for an option that it cannot use. */
export const subagents = ({ agents = {}, ...options }: SubagentsOptions = {}): PortableExtension =>
  Fx.subagents({
    ...options,
    agents: Effect.isEffect(agents) ? Effect.map(agents, toEffectAgents) : toEffectAgents(agents),
  })
