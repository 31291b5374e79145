import { createHash } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Agent, AgentOptions, SpawnOptions } from "../api/agent.ts"
import type { Extension } from "../api/context.ts"
import { setUp } from "../api/extension.ts"
import { checkId, checking, newId } from "../api/message.ts"
import { settle } from "../api/settings.ts"
import { InvalidInput, messageOf, type WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import { Writer } from "../log/writer.ts"
import { callsOf, isRunning } from "../session/calls.ts"
import { isContext } from "../session/compaction.ts"
import { closeCalls } from "../session/fold/calls.ts"
import { copy } from "../session/fold/next.ts"
import { type Loaded, load, NEW_SESSION } from "../session/journal.ts"
import { entriesOf } from "../session/transcript.ts"
import { close } from "./close.ts"
import { makeContext } from "./context.ts"
import { type Birth, Core, type Host } from "./core.ts"
import { Handle } from "./handle.ts"
import { startLoop } from "./live-world.ts"
import { isTreeDue } from "./rest.ts"
import { collectMail } from "./send.ts"

type Opening = Effect.Effect<Core, WakelineError>

/** Takes ownership of a root session, new or stored, and starts its agent. */
export const openRoot = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  options: AgentOptions,
  defined?: Draft<"session.defined">,
): Effect.fn.Return<Core, WakelineError> {
  const { store } = host
  const settings = yield* checking(() => settle(options, undefined, host))
  yield* host.pace.await
  const lease = yield* store.claim(id)

  const { info, loaded } = yield* Effect.tapErrorCause(readRoot(store, id), () => Effect.ignore(store.release(lease)))
  const writer: Writer = new Writer({
    store,
    lease,
    wasDue: info?.due === false ? false : undefined,
    isDue: () => isTreeDue(core),
    onFenced: () => host.fork(close(core)),
    run: host.fork,
  })
  const core = yield* create({
    id,
    host,
    writer,
    parent: undefined,
    loaded,
    settings,
    paused: options.paused ?? false,
  })
  core.dueAtOpen = info?.due === true

  const { seq, definition, params } = core.state
  if (seq === 0) core.log({ type: "session.created" })
  if (defined && (defined.definition !== definition || !isDeepStrictEqual(defined.params, params))) core.log(defined)
  return yield* start(core, options)
})

const readRoot = Effect.fnUntraced(function* (
  store: Store,
  id: string,
): Effect.fn.Return<{ info: SessionInfo | undefined; loaded: Loaded }, WakelineError> {
  const info = yield* store.session(id)
  if (info?.parent) {
    return yield* new InvalidInput({
      message: `"${id}" is a child of "${info.parent}". Open that, and spawn this id from it.`,
    })
  }
  return { info, loaded: info ? yield* load(store, id) : NEW_SESSION }
})

const childId = (parent: Core, { id, call }: SpawnOptions): string => {
  if (id !== undefined) return checkId(id, "session id")
  const suffix = call === undefined ? newId() : createHash("sha256").update(call).digest("hex")
  return `${parent.id}.${suffix.slice(0, 10)}`
}

const spawn = Effect.fnUntraced(function* (
  parent: Core,
  options: SpawnOptions,
): Effect.fn.Return<Agent, WakelineError> {
  const id = yield* parent.whileOpen(() => checking(() => childId(parent, options)))
  const known = parent.host.directory.residents.get(id)
  const child =
    known && known.parent !== parent ? known : yield* parent.host.directory.obtain(id, openChild(parent, id, options))
  return child.parent === parent ? child.handle : yield* notItsChild(parent, id)
})

const notItsChild = (parent: Core, id: string): InvalidInput =>
  new InvalidInput({ message: `Session "${id}" exists and is not a child of "${parent.id}". Choose another id.` })

const openChild = Effect.fnUntraced(function* (
  parent: Core,
  id: string,
  options: SpawnOptions,
): Effect.fn.Return<Core, WakelineError> {
  const { host, writer } = parent
  const settings = yield* checking(() => settle(options, parent.settings, host))
  const loaded = yield* load(host.store, id)
  const { seq } = loaded.state
  if (seq > 0 && loaded.state.parent !== parent.id) return yield* notItsChild(parent, id)

  const core = yield* create({ id, host, writer, parent, loaded, settings, paused: options.paused ?? parent.paused })
  core.isAwaited = options.call !== undefined || callsOf(parent.state).some(isRunning) || parent.work.size > 0
  parent.log({ type: "child.opened", child: id, call: options.call, after: seq })
  if (seq === 0) core.log({ type: "session.created", parent: parent.id })
  if (seq === 0 && options.fork) {
    const seed = copy(parent.state)
    closeCalls(seed, "You are a fork, made at this point. The original agent handles this call.")
    // The child projects its own context.
    core.log({ type: "transcript.seeded", entries: entriesOf(seed.transcript).filter((entry) => !isContext(entry)) })
  }
  return yield* start(core, options)
})

const create = (birth: Omit<Birth, "makeHandle">): Opening =>
  Effect.flatMap(Scope.make(), (scope) => {
    const enter = (): Opening => {
      const core = new Core({ ...birth, makeHandle: (core) => new Handle(core, makeContext(core, scope), spawn) })
      core.scopes.push(scope)
      birth.parent?.children.add(core)
      birth.host.directory.residents.set(core.id, core)
      return Effect.succeed(core)
    }
    return birth.parent ? birth.parent.whileOpen(enter) : enter()
  })

/** Runs the extensions, commits what opening logged, and starts the agent's fiber. A failure closes the agent. */
const start = Effect.fnUntraced(
  function* (core: Core, { tools = [], use = [] }: AgentOptions): Effect.fn.Return<Core, WakelineError> {
    const { limits } = core.settings
    if (!isDeepStrictEqual(limits, core.state.limits)) core.log({ type: "limits.set", limits })
    yield* core.writer.flush()

    const inherited = core.ancestors.toReversed().flatMap(({ registry }) => registry.forDescendants.items)
    for (const extension of [...inherited, ...use]) yield* install(core, extension)
    yield* checking(() => tools.map(core.handle.ctx.tool))
    yield* collectMail(core)

    return yield* core.whileOpen(() => {
      core.life = "open"
      startLoop(core)
      core.changed()
      return core.dueAtOpen ? Effect.as(Effect.ignore(core.writer.flush()), core) : Effect.succeed(core)
    })
  },
  (starting, core) => Effect.tapErrorCause(starting, () => close(core)),
)

const install = Effect.fnUntraced(function* (core: Core, extension: Extension): Effect.fn.Return<void, WakelineError> {
  const scope = yield* Scope.make()
  yield* core.whileOpen(() => Effect.sync(() => core.scopes.push(scope)))

  yield* Effect.catchAllCause(
    Scope.extend(setUp(extension, core.handle.ctx), scope),
    (cause) => new InvalidInput({ message: `An extension failed to start: ${messageOf(Cause.squash(cause))}` }),
  )
})
