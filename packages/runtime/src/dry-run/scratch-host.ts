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
import type { Store } from "../log/store.ts"
import { scriptedModel } from "../model/scripted.ts"
import type { Role } from "../subagent/assignment.ts"
import { personas } from "../subagent/persona.ts"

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

export const openIn = (host: Host, id: string, options: AgentOptions, user?: string): Scoped<LiveAgent> =>
  openRoot(host, id, () => Effect.succeed({ options, user }))

/** A turn of the event loop, which SQLite's synchronous reads would never give. */
export const yieldToEventLoop: Effect.Effect<void> = Effect.async((resume) => void setImmediate(() => resume(Effect.void)))

/** A store that reads from `store`, takes no lease there, and drops every write. Each method is named, so none slips by. */
export const withoutWrites = (store: Store): Store => {
  // A live owner goes on writing. An agent that found one of those rows would wait to catch up with it.
  const loaded = new Map<string, number>()
  const note = (session: string, seq = 0): void => void loaded.set(session, Math.max(seq, loaded.get(session) ?? 0))
  const { files, isOwned, session, serial, sessions, lengths, blob, blobs, shared } = store

  return {
    ...{ files, isOwned, session, serial, sessions, lengths, blob, blobs, shared },
    snapshot: (id) => Effect.tap(store.snapshot(id), (snapshot) => note(id, snapshot?.seq)),
    read: (id, options) =>
      Effect.tap(store.read(id, options), (rows) => {
        if (!options.types) note(id, rows.at(-1)?.seq)
        return rows.length === options.limit ? yieldToEventLoop : Effect.void
      }),
    find: (id, key) =>
      Effect.map(store.find(id, key), (row) => (row && row.seq <= (loaded.get(id) ?? 0) ? row : undefined)),
    claim: (root) => Effect.succeed({ root, token: "" }),
    release: () => Effect.void,
    append: () => Effect.void,
    stage: () => Effect.void,
    sweep: Effect.void,
    remove: () => Effect.succeed(true),
    post: () => Effect.succeed("posted"),
    mail: () => Effect.succeed([]),
    editMail: () => Effect.void,
    dropMail: () => Effect.void,
    mailed: Effect.succeed([]),
    putShared: () => Effect.succeed("done"),
    watch: () => Effect.succeed(new Map()),
    watched: () => Effect.succeed([]),
    share: () => Effect.void,
    dropDeadOutput: Effect.void,
  }
}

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
