import { createHash } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as FiberRef from "effect/FiberRef"
import * as Scope from "effect/Scope"
import type { Agent, AgentOptions, SpawnOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import { setUp } from "../api/extension.ts"
import { settle } from "../api/settings.ts"
import { checkId, checking, newId } from "../check.ts"
import { AgentClosed, InvalidInput, messageOf, StoreError, type WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import type { Lease } from "../log/store.ts"
import { Writer } from "../log/writer.ts"
import { isContext } from "../session/compaction.ts"
import { closeCalls } from "../session/fold/calls.ts"
import { copy } from "../session/fold/next.ts"
import { load, NEW_SESSION } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import { entriesOf } from "../session/transcript.ts"
import { marksDue } from "../task/activity.ts"
import { Mutex } from "../task/mutex.ts"
import { currentCaller } from "../task/task.ts"
import { finalize } from "./close.ts"
import { Handle } from "./handle.ts"
import type { Host } from "./host.ts"
import { collectMail } from "./inbox.ts"
import { LiveAgent, type Parts } from "./live-agent.ts"
import { startLoop } from "./live-world.ts"

type Opening = Effect.Effect<LiveAgent, WakelineError>

/** How to open a root session, and the identity that it is to have from now on, if that is new. */
export interface Plan {
  readonly options: AgentOptions
  readonly defined?: Draft<"session.defined"> | undefined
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
  yield* start(agent, options)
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
  const settings = yield* checking(() => settle(planned.options, undefined, host))
  return { ...planned, loaded, settings, wasDue: info?.due }
})

const createRoot = Effect.fnUntraced(function* (
  host: Host,
  lease: Lease,
  { options, defined, loaded, settings, wasDue }: StoredRoot,
): Effect.fn.Return<LiveAgent, WakelineError> {
  const writer: Writer = new Writer({
    store: host.store,
    lease,
    // A session may be listed as due for its mail alone.
    wasDue: wasDue ? undefined : wasDue,
    // Until its extensions have started, the task tree cannot tell what they have left to do.
    isDue: () =>
      agent.lifecycle.flags.stage === "opening" ? wasDue === true || isDue(agent.state) : marksDue(agent.task.activity),
    onFenced: () => host.fork(agent.close()),
    now: host.now,
    run: host.fork,
  })
  const tree = { root: lease.root, writer, closedLogs: new Mutex() }
  const paused = options.paused ?? false
  const agent: LiveAgent = yield* create({
    id: lease.root,
    host,
    tree,
    parent: undefined,
    loaded,
    settings,
    paused,
    isDelegated: () => false,
  })

  agent.task.watch.listen(() => writer.checkDue())
  if (loaded.state.seq === 0) agent.log({ type: "session.created" })
  if (defined) agent.log(defined)
  return agent
})

/** The id that `spawn` gives a child. Throws `InvalidInput`. */
export const childId = (parent: string, { id, call }: Pick<SpawnOptions, "id" | "call">): string => {
  if (id !== undefined) return checkId(id, "session id")
  const suffix = call === undefined ? newId() : createHash("sha256").update(call).digest("hex")
  return `${parent}.${suffix.slice(0, 10)}`
}

const spawn = Effect.fnUntraced(function* (
  parent: LiveAgent,
  options: SpawnOptions,
): Effect.fn.Return<Agent, WakelineError> {
  const { directory } = parent.host
  const id = yield* parent.whileOpen(() => checking(() => childId(parent.id, options)))
  const caller = (yield* FiberRef.get(currentCaller))?.task
  const isDelegated = (): boolean => options.call !== undefined || (caller?.agent === parent.task && !caller.isStopped)

  const known = directory.residents.get(id)
  const child =
    known && known.parent !== parent
      ? known
      : yield* directory.obtain(id, parent.task, openChild(parent, id, options, isDelegated))
  return child.parent === parent ? child.handle : yield* notItsChild(parent, id)
})

const notItsChild = (parent: LiveAgent, id: string): InvalidInput =>
  new InvalidInput({ message: `Session "${id}" exists and is not a child of "${parent.id}". Choose another id.` })

const openChild = (parent: LiveAgent, id: string, options: SpawnOptions, isDelegated: () => boolean): Opening => {
  const { host, tree } = parent
  const created = Effect.gen(function* () {
    const settings = yield* checking(() => settle(options, parent.settings, host))
    const loaded = yield* load(host.store, id)
    const { seq } = loaded.state
    if (seq > 0 && loaded.state.parent !== parent.id) return yield* notItsChild(parent, id)

    const paused = options.paused ?? parent.lifecycle.flags.paused
    const agent = yield* create({ id, host, tree, parent, loaded, settings, paused, isDelegated })
    parent.log({ type: "child.opened", child: id, call: options.call, after: seq })
    if (seq === 0) agent.log({ type: "session.created", parent: parent.id }, ...(options.fork ? [seedOf(parent)] : []))
    return agent
  })
  return Effect.tap(tree.closedLogs.run(created), (agent) => start(agent, options))
}

const seedOf = (parent: LiveAgent): Draft => {
  const seed = copy(parent.state)
  closeCalls(seed, "You are a fork, made at this point. The original agent handles this call.")
  // The child projects its own context.
  return { type: "transcript.seeded", entries: entriesOf(seed.transcript).filter((entry) => !isContext(entry)) }
}

/** Makes the agent, in a scope that is forked from its owner's. Its children's scopes end first, side by side. */
const create = Effect.fnUntraced(function* (parts: Parts): Effect.fn.Return<LiveAgent, AgentClosed> {
  const { id, host, parent } = parts
  let agent: LiveAgent | undefined

  const own = yield* Scope.fork(parent?.scopes.children ?? host.scope, ExecutionStrategy.sequential)
  yield* Scope.addFinalizer(
    own,
    Effect.suspend(() => (agent ? finalize(agent) : Effect.void)),
  )
  const children = yield* Scope.fork(own, ExecutionStrategy.parallel)
  const extensions = yield* Scope.make()
  if ((parent ?? host).task.isStopped) return yield* new AgentClosed({ session: parent?.id ?? id })

  agent = new LiveAgent(parts, { own, extensions, children }, (agent) => new Handle(agent, spawn))
  parent?.children.add(agent)
  host.directory.residents.set(id, agent)
  return agent
})

/** Commits what opening logged, runs the extensions, and starts the loop. A failure closes the agent. */
const start = (agent: LiveAgent, { tools = [], use = [] }: AgentOptions): Effect.Effect<void, WakelineError> => {
  const setUpAll = Effect.gen(function* () {
    const { limits } = agent.settings
    if (!isDeepStrictEqual(limits, agent.state.limits)) agent.log({ type: "limits.set", limits })
    yield* agent.tree.writer.flush()

    const inherited = agent.ancestors.toReversed().flatMap(({ registry }) => registry.forDescendants.items)
    for (const extension of [...inherited, ...use]) yield* install(agent, extension)
    yield* checking(() => tools.map(agent.handle.ctx.tool))
    yield* collectMail(agent)

    startLoop(agent)
    agent.lifecycle.set({ stage: "open" })
  })
  const closed = (): AgentClosed => new AgentClosed({ session: agent.id })
  const { outcome } = agent.task.attempt({ kind: "set-up", name: "An extension's set-up" }, () => setUpAll, closed)
  return Effect.tapErrorCause(outcome, () => agent.close())
}

const install = ({ handle, scopes }: LiveAgent, extension: Extension): Effect.Effect<unknown, WakelineError> =>
  Effect.catchAllCause(Scope.extend(setUp(extension, handle.ctx), scopes.extensions), (failure) => {
    const cause = Cause.squash(failure)
    return Effect.fail(
      cause instanceof StoreError
        ? cause
        : new InvalidInput({ message: `An extension failed to start: ${messageOf(cause)}`, cause }),
    )
  })
