// A runtime that is one node of several. It opens a session by its definition only when the cluster places it here.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import type { Host } from "../agent/core.ts"
import { collectMail, compose } from "../agent/send.ts"
import { checkId, checking } from "../api/message.ts"
import { AgentClosed, type WakelineError } from "../errors.ts"
import { copyOf, toJson } from "../log/json.ts"
import { requireSession } from "../log/read.ts"
import type { SessionInfo } from "../log/store.ts"
import { writeTree } from "../replay/write-tree.ts"
import { wakes } from "../session/inbox.ts"
import type { Database, Residence } from "./database.ts"
import type { Owned } from "./owned.ts"
import { post } from "./post.ts"
import type { Named, Runtime } from "./runtime.ts"

/** Two nodes may create one session at once. The loser finds it on a later try. */
const WHILE_CONTESTED = Schedule.upTo(Schedule.spaced("50 millis"), "5 seconds")

/** Finds a session, or stores a new one without opening it, so that a send never waits for another node. */
const findOrCreate = (
  { store }: Host,
  owned: Owned,
  id: string,
  { definition, params = null }: Named,
): Effect.Effect<SessionInfo, WakelineError> =>
  Effect.gen(function* () {
    if (owned.isClosed) return yield* new AgentClosed({ session: id })
    if (definition === undefined) return yield* requireSession(store, id)

    const stored = yield* Effect.flatMap(
      checking(() => checkId(id, "session id")),
      store.session,
    )
    if (stored) return stored

    const json = yield* checking(() => toJson(params, "the parameters"))
    yield* checking(() => owned.optionsOf(definition, copyOf(json), id))
    const place = { session: id, time: Date.now() }
    const events = [
      { ...place, seq: 1, type: "session.created" },
      { ...place, seq: 2, type: "session.defined", definition, params: json },
    ] as const
    yield* Effect.catchTag(
      writeTree(store, { root: id, logs: new Map([[id, events]]), blobs: [], mail: [] }),
      "InvalidInput",
      () => Effect.void,
    )
    return yield* requireSession(store, id)
  }).pipe(Effect.retry({ while: ({ _tag }) => _tag === "SessionBusy", schedule: WHILE_CONTESTED }))

const residenceOf = (host: Host, owned: Owned): Residence => ({
  definitions: [...owned.definitions.keys()],
  lend: (id, use) => owned.lend(id, {}, (core) => Effect.flatMap(collectMail(core), () => use(core.handle))),
  isLoaded: (id) => host.directory.residents.has(id),
  evict: (id, drainMs) => void host.fork(owned.evict(id, drainMs)),
})

/** Every send is mail, also to a session that is open here, so that none overtakes one that another node took. */
export const asNode = Effect.fnUntraced(function* (
  host: Host,
  owned: Owned,
  local: Runtime,
  join: NonNullable<Database["join"]>,
): Effect.fn.Return<Runtime, WakelineError> {
  // Opening and closing are uninterruptible, which the cluster's fibers and time-outs must not inherit.
  const apart = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.suspend(() => Effect.flatten(Effect.flatten(host.fork(Effect.exit(effect)).await)))

  const membership = yield* Scope.make()
  const leave = yield* Effect.cached(apart(Scope.close(membership, Exit.void)))
  const joining = apart(Scope.extend(join(residenceOf(host, owned)), membership))
  const placement = yield* Effect.onError(joining, () => leave)

  const node: Runtime = {
    ...local,
    send: (id, kind, content, { definition, params, ...options } = {}) =>
      Effect.gen(function* () {
        const outgoing = yield* compose(kind, content, options)
        const info = yield* findOrCreate(host, owned, id, { definition, params })
        const receipt = yield* post(host, owned, id, outgoing)
        // No node can open a session that has no definition. Whoever holds it collects its mail.
        if (wakes(outgoing.message) && info.definition !== null) yield* placement.wake(id)
        return receipt
      }),
    using: (id, use, named = {}) =>
      findOrCreate(host, owned, id, named).pipe(Effect.zipRight(placement.agent(id, node)), Effect.flatMap(use)),
    // It leaves at once, so that each session moves on as soon as its own step has finished.
    close: (options) =>
      Effect.uninterruptible(Effect.all([local.close(options), leave], { concurrency: 2, discard: true })),
  }
  return node
})
