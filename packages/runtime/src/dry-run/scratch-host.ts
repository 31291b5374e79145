// Hosts whose sessions are thrown away, so that today's code can be tried on a stored or recorded one.
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Handle } from "../agent/handle.ts"
import { type Host, makeHost } from "../agent/host.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { spawn } from "../agent/open.ts"
import { openRoot } from "../agent/open-root.ts"
import type { AgentOptions } from "../api/agent.ts"
import { type Tool, tool } from "../api/tool.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { ToolSpec } from "../log/records.ts"
import { IN_MEMORY } from "../log/sqlite/connection.ts"
import { sqliteStore } from "../log/sqlite/store.ts"
import { scriptedModel } from "../model/scripted.ts"
import type { Role } from "../subagent/assignment.ts"
import { personas } from "../subagent/persona.ts"

/** Lasts until the caller's scope ends. */
export type Scoped<A> = Effect.Effect<A, WakelineError, Scope.Scope>

type Given = Pick<Host, "model" | "prices" | "dryRun" | "isInert">

const NO_MODEL = scriptedModel(() => {
  throw new Error("Replay was given no model.")
})

/** A host with a new database in memory. */
export const emptyHost = (
  { model = NO_MODEL, prices, dryRun, isInert }: Given,
  clock?: Pick<Host, "now">,
): Scoped<Host> =>
  Effect.flatMap(sqliteStore({ path: IN_MEMORY }), (store) =>
    makeHost({ store, model, prices, dryRun, isInert, isScratch: true }, clock),
  )

/** Opens a root session in a scratch host, with these options and no definition. */
export const openIn = (host: Host, id: string, options: AgentOptions, user?: string): Scoped<LiveAgent> =>
  openRoot(host, id, () => Effect.succeed({ options, user }))

/** The options that today's code gives a child. Those of one that the host's own code spawned, with no role, are unknown. */
export const childOptions = (parent: LiveAgent, role: Role | undefined): Effect.Effect<AgentOptions, InvalidInput> =>
  role === undefined
    ? Effect.succeed({})
    : (personas.get(parent.handle)?.(role) ?? new InvalidInput({ message: "The agent has no subagents any more." }))

/** Opens a child, or gives the one that its parent's set-up has opened. */
export const openChild = (
  parent: LiveAgent,
  id: string,
  options: AgentOptions,
): Effect.Effect<LiveAgent, WakelineError> => Effect.map(spawn(parent, { ...options, id }), Handle.live)

/** A tool that the model sees as it saw the logged one, and that cannot run. */
export const placeholderFor = (spec: ToolSpec): Tool => ({
  ...tool({
    name: spec.name,
    description: spec.description,
    input: { type: "object" },
    run: () => Effect.fail(`${spec.name} is known only from the log, so it cannot run.`),
  }),
  ...spec,
  isPlaceholder: true,
})
