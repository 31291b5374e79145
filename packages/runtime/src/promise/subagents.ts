import type { PortableExtension } from "../api/extension.ts"
import type * as Named from "../subagent/named.ts"
import * as Fx from "../subagent/subagents.ts"
import { toEffectOptions } from "./agent.ts"
import type { Extension } from "./types.ts"

/** A kind of child. Its `use` takes extensions of the Promise API, and Effect ones wrapped in `extension(…)`. */
export type NamedAgent = Named.NamedAgent<Extension>
export type SubagentsOptions = Fx.SubagentsOptions<Extension>

/** An extension that lets an agent delegate to children. Throws `InvalidInput` for an option that it cannot use. */
export const subagents = (options: SubagentsOptions = {}): PortableExtension => Fx.subagents(options, toEffectOptions)
