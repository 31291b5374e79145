// Opens an agent: makes its scope and its parts, runs its extensions, and starts its loop.
import { hash } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as FiberRef from "effect/FiberRef"
import * as Scope from "effect/Scope"
import type { Agent, AgentOptions, SpawnOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import { setUp } from "../api/extension.ts"
import { resolveSettings } from "../api/settings.ts"
import { checkId, checking, newId } from "../check.ts"
import { AgentClosed, InvalidInput, messageOf, StoreError, type WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { isContext } from "../session/compaction.ts"
import { closeCalls } from "../session/fold/calls.ts"
import { copy } from "../session/fold/next.ts"
import { load } from "../session/journal.ts"
import { entriesOf } from "../session/transcript.ts"
import { unlessAborted } from "../task/aborted.ts"
import { waiterActivity } from "../task/activity.ts"
import { currentCaller, type Task } from "../task/task.ts"
import { waitingFor } from "../task/waiting.ts"
import { resumeCalls } from "./background-calls.ts"
import { finalize } from "./close.ts"
import { Handle } from "./handle.ts"
import { collectMail } from "./inbox.ts"
import { LiveAgent, type Parts } from "./live-agent.ts"
import { startLoop } from "./live-world.ts"

type Opening = Effect.Effect<LiveAgent, WakelineError>

/** What a child waits for before its extensions start. It runs in the child's set-up, and in its scope. */
export type Admission = (child: Agent, setUp: Task) => Effect.Effect<void, never, Scope.Scope>

/** The id that `spawn` gives a child. Throws `InvalidInput`. */
export const childId = (parent: string, { id, call }: Pick<SpawnOptions, "id" | "call">): string => {
  if (id !== undefined) return checkId(id, "session id")
  const suffix = call === undefined ? newId() : hash("sha256", call)
  return `${parent}.${suffix.slice(0, 10)}`
}

/** Opens or creates a child, or gives the one that is open. */
export const spawn = Effect.fnUntraced(function* (
  parent: LiveAgent,
  options: SpawnOptions,
  admission?: Admission,
): Effect.fn.Return<Agent, WakelineError> {
  const { directory } = parent.host
  const id = yield* parent.whileOpen(() => checking(() => childId(parent.id, options)))
  const caller = (yield* FiberRef.get(currentCaller))?.task
  const isDelegating = (): boolean => caller?.agent === parent.task && !caller.isStopped
  const isDelegated = (): boolean => options.call !== undefined || isDelegating()

  const known = directory.residents.get(id)
  const child =
    known && known.parent !== parent
      ? known
      : yield* directory.obtain(
          id,
          parent.task,
          Effect.tap(createChild(parent, id, options, isDelegated), (child) => startAgent(child, options, admission)),
        )
  if (child.parent !== parent) return yield* notItsChild(parent, id)

  // A tool that passes `call` counts as waiting for the child, even if it waits by some means that we cannot see.
  if (options.call !== undefined && isDelegating() && !admission) {
    caller?.wait({ reason: "declared", activity: () => waiterActivity(child.task.activity) })
  }
  return yield* unlessAborted(child.task, Effect.succeed(child.handle))
})

const notItsChild = (parent: LiveAgent, id: string): InvalidInput =>
  new InvalidInput({ message: `Session "${id}" exists and is not a child of "${parent.id}". Choose another id.` })

const createChild = (parent: LiveAgent, id: string, options: SpawnOptions, isDelegated: () => boolean): Opening => {
  const { host, tree } = parent
  const created = Effect.gen(function* () {
    const settings = yield* checking(() => resolveSettings(options, parent.settings, host))
    const loaded = yield* load(host.store, id)
    const { seq } = loaded.state
    if (seq > 0 && loaded.state.parent !== parent.id) return yield* notItsChild(parent, id)

    const paused = options.paused ?? parent.lifecycle.flags.paused
    const agent = yield* createAgent({ id, host, tree, parent, loaded, settings, paused, isDelegated })
    tree.finished.delete(id)
    parent.log({ type: "child.opened", child: id, call: options.call, after: seq })
    const first: Draft = { type: "session.created", parent: parent.id, user: parent.state.user }
    if (seq === 0) agent.log(first, ...(options.fork ? [seedOf(parent)] : []))
    return agent
  })
  return tree.closedLogs.run(created)
}

const seedOf = (parent: LiveAgent): Draft => {
  const seed = copy(parent.state)
  closeCalls(seed, "You are a fork, made at this point. The original agent handles this call.")
  // The child projects its own context.
  return { type: "transcript.seeded", entries: entriesOf(seed.transcript).filter((entry) => !isContext(entry)) }
}

/** Makes the agent, in a scope that is forked from its owner's. Its children's scopes end first, side by side. */
export const createAgent = Effect.fnUntraced(function* (parts: Parts): Effect.fn.Return<LiveAgent, AgentClosed> {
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
export const startAgent = (
  agent: LiveAgent,
  { tools = [], use = [] }: AgentOptions,
  admission?: Admission,
): Effect.Effect<void, WakelineError> => {
  const setUpAll = Effect.fnUntraced(function* (task: Task): Effect.fn.Return<void, WakelineError> {
    const { limits } = agent.settings
    if (!isDeepStrictEqual(limits, agent.state.limits)) agent.log({ type: "limits.set", limits })
    yield* agent.tree.writer.flush()
    if (admission) yield* Scope.extend(admission(agent.handle, task), agent.scopes.extensions)

    const inherited = agent.ancestors.toReversed().flatMap(({ registry }) => registry.forDescendants.items)
    for (const extension of [...inherited, ...use]) yield* install(agent, extension)
    yield* checking(() => tools.map(agent.handle.ctx.tool))
    if (!agent.host.isInert?.(agent.id)) {
      yield* collectMail(agent)
      yield* resumeCalls(agent)
      startLoop(agent)
    } else if (agent.host.dryRun) {
      // Background work waits for the stage to change, so none is taken up.
      return
    }
    agent.lifecycle.set({ stage: agent.parent?.lifecycle.flags.stage === "draining" ? "draining" : "open" })
  })
  const closed = (): AgentClosed => new AgentClosed({ session: agent.id })
  const { outcome } = agent.task.attempt({ kind: "set-up", name: "An extension's set-up" }, setUpAll, closed)
  return Effect.tapErrorCause(agent.parent ? waitingFor(agent.task, "spawn", outcome) : outcome, () => agent.close())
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
