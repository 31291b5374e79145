import * as Effect from "effect/Effect"
import type { AgentOptions } from "../api/agent.ts"
import { resolveSettings } from "../api/settings.ts"
import { checking } from "../check.ts"
import { InvalidInput, type WakelineError, warn } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import type { Lease } from "../log/store.ts"
import { Writer } from "../log/writer.ts"
import { load, NEW_SESSION } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import { marksDue } from "../task/activity.ts"
import { Mutex } from "../task/mutex.ts"
import { fireAlarms, isOverdue, watchAlarms } from "./alarms.ts"
import type { Host } from "./host.ts"
import type { LiveAgent, Parts } from "./live-agent.ts"
import { createAgent, startAgent } from "./open.ts"

/** How to open a root session, and the identity that it is to have from now on, if that is new. */
export interface Plan {
  readonly options: AgentOptions
  readonly defined?: Draft<"session.defined"> | undefined
  /** Whose session it is, if it is new. */
  readonly user?: string | undefined
}

/** Takes ownership of a root session, new or stored, and starts its agent. `plan` sees the session under the lease. */
export const openRoot = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  plan: (stored: State) => Effect.Effect<Plan, WakelineError>,
): Effect.fn.Return<LiveAgent, WakelineError> {
  const { store } = host
  yield* host.pace.await

  const { agent, options, wasDue } = yield* Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(store.claim(id), (lease) =>
      restore(readRoot(host, id, plan)).pipe(
        Effect.flatMap((read) => Effect.map(createRoot(host, lease, read), (agent) => ({ ...read, agent }))),
        Effect.onError(() => Effect.ignore(store.release(lease))),
      ),
    ),
  )
  yield* startAgent(agent, options)
  if (host.dryRun) return agent
  if (isOverdue(agent)) yield* Effect.ignore(fireAlarms(agent))
  watchAlarms(agent)
  if (wasDue) yield* Effect.ignore(agent.tree.writer.flush())
  return agent
})

interface StoredRoot extends Plan, Pick<Parts, "loaded" | "settings"> {
  /** Nothing for a new session. */
  readonly wasDue: boolean | undefined
}

const readRoot = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  plan: (stored: State) => Effect.Effect<Plan, WakelineError>,
): Effect.fn.Return<StoredRoot, WakelineError> {
  const info = yield* host.store.session(id)
  if (info?.parent) {
    return yield* new InvalidInput({
      message: `"${id}" is a child of "${info.parent}". Open that, and spawn this id from it.`,
    })
  }
  const loaded = info ? yield* load(host.store, id) : NEW_SESSION
  const planned = yield* plan(loaded.state)
  const settings = yield* checking(() => resolveSettings(planned.options, undefined, host))
  return { ...planned, loaded, settings, wasDue: info?.due }
})

const createRoot = Effect.fnUntraced(function* (
  host: Host,
  lease: Lease,
  { options, defined, user, loaded, settings, wasDue }: StoredRoot,
): Effect.fn.Return<LiveAgent, WakelineError> {
  const writer: Writer = new Writer({
    store: host.store,
    lease,
    // A session may be listed as due for its mail alone.
    wasDue: wasDue ? undefined : wasDue,
    // Until its extensions have started, the task tree cannot tell what they have left to do.
    isDue: () =>
      agent.lifecycle.flags.stage === "opening" ? wasDue === true || isDue(agent.state) : marksDue(agent.task.activity),
    onLost: (error) => {
      if (error._tag === "StoreError" && !agent.isClosed)
        warn(`"${agent.id}" was closed, as its log cannot be written`, error)
      host.fork(agent.close())
    },
    now: host.now,
    run: host.fork,
  })
  const tree = { root: lease.root, writer, closedLogs: new Mutex(), finished: new Set<string>() }
  const paused = options.paused ?? false
  const agent: LiveAgent = yield* createAgent({
    id: lease.root,
    host,
    tree,
    parent: undefined,
    loaded,
    settings,
    paused,
    isDelegated: () => false,
  })

  // While a request is under way the tree is due whatever else happens, and that is most of the time.
  agent.task.watch.listen(() => agent.state.phase.kind === "asking" || writer.checkDue())
  if (loaded.state.seq === 0) agent.log({ type: "session.created", user })
  if (defined) agent.log(defined)
  return agent
})
