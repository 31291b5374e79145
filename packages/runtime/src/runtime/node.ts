// A runtime that is one node of several. It opens a session by its definition only when the cluster places it here.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import type { Host } from "../agent/host.ts"
import { collectMail } from "../agent/inbox.ts"
import { compose } from "../api/message.ts"
import { AgentClosed, type WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { withLease } from "../log/lease.ts"
import { requireSession } from "../log/read.ts"
import { rowOf } from "../log/rows.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import { emptyBatch } from "../log/writer.ts"
import { fold } from "../session/fold.ts"
import { needsOwner } from "../session/inbox.ts"
import { listingOf, load } from "../session/journal.ts"
import { inRealTime } from "../time.ts"
import { writeSession } from "../transfer/write-tree.ts"
import { makeCommands } from "./commands.ts"
import type { Database, LocalSessions } from "./database.ts"
import { checkNamed, checkUser, defined, findNamed } from "./definitions.ts"
import type { Named, Runtime } from "./runtime.ts"
import { sendByMail } from "./send.ts"
import type { Sessions } from "./sessions.ts"

/** Two nodes may create one session at once. The loser finds it on a later try. */
const WHILE_CONTESTED = Schedule.upTo(Schedule.spaced("50 millis"), "5 seconds")

/** Gives a stored session the definition that it lacks, without opening it. */
const define = (store: Store, id: string, identity: Draft, time: number): Effect.Effect<void, WakelineError> =>
  withLease(store, id, (lease) =>
    Effect.flatMap(load(store, id), ({ state }) =>
      state.definition === null
        ? store.append(lease, {
            ...emptyBatch(),
            listings: [listingOf(id, fold(state, identity))],
            rows: [rowOf(id, state.seq + 1, time, identity)],
          })
        : Effect.void,
    ),
  )

/** Finds a session, or stores a new one without opening it, so that a send never waits for another node. */
const findOrCreate = (
  { store, now }: Host,
  sessions: Sessions,
  id: string,
  given: Named,
): Effect.Effect<SessionInfo, WakelineError> =>
  Effect.gen(function* () {
    if (sessions.isClosed) return yield* new AgentClosed({ session: id })
    const named = yield* checkNamed(given)
    const stored = yield* findNamed(store, id, named)
    if (stored && (named.definition === undefined || stored.definition !== null || stored.parent !== null))
      return stored

    const identity = defined(String(named.definition), named.params)
    yield* sessions.definitions.optionsOf(id, identity)
    if (stored) {
      // Whoever holds it collects its mail anyway.
      yield* Effect.catchTag(define(store, id, identity, now()), "SessionBusy", () => Effect.void)
      return yield* requireSession(store, id)
    }
    const place = { session: id, time: now() }
    const events = [
      { ...place, seq: 1, type: "session.created", user: named.user },
      { ...place, seq: 2, ...identity },
    ] as const
    yield* Effect.catchTag(writeSession(store, id, events), "InvalidInput", () => Effect.void)
    return yield* Effect.tap(requireSession(store, id), (created) => checkUser(id, named, created))
  }).pipe(Effect.retry({ while: ({ _tag }) => _tag === "SessionBusy", schedule: WHILE_CONTESTED }), inRealTime)

const localSessions = (host: Host, sessions: Sessions): LocalSessions => ({
  definitions: sessions.definitions.names,
  lend: (id, use) => sessions.lend(id, {}, (agent) => Effect.flatMap(collectMail(agent), () => use(agent.handle))),
  wake: (id) => sessions.wake(id),
  now: host.now,
  isLoaded: (id) => host.directory.residents.has(id),
  evict: (id, drainMs) =>
    void host.task.fork({ kind: "service", name: `Moving "${id}"` }, () => sessions.evict(id, drainMs)),
})

/** Every send is mail, also to a session that is open here, so that none overtakes one that another node took. */
export const asNode = Effect.fnUntraced(function* (
  host: Host,
  sessions: Sessions,
  local: Runtime,
  join: NonNullable<Database["join"]>,
): Effect.fn.Return<Runtime, WakelineError> {
  // Opening and closing are uninterruptible, which the cluster's fibers and time-outs must not inherit.
  const apart = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.suspend(() => Effect.flatten(Effect.flatten(host.fork(Effect.exit(effect)).await)))

  const membership = yield* Scope.make()
  const leave = yield* Effect.cached(apart(Scope.close(membership, Exit.void)))
  const joining = apart(inRealTime(Scope.extend(join(localSessions(host, sessions)), membership)))
  const placement = yield* Effect.onError(joining, () => leave)

  const node: Runtime = {
    ...local,
    ...makeCommands(host, sessions, ({ id, definition }) => (definition === null ? Effect.void : placement.wake(id))),
    send: (...[id, kind, content, { definition, params, user, ...options } = {}]: Parameters<Runtime["send"]>) =>
      Effect.gen(function* () {
        const outgoing = yield* compose(kind, content, options)
        const info = yield* findOrCreate(host, sessions, id, { definition, params, user })
        const receipt = yield* sendByMail(host, sessions, id, outgoing, { user })
        // No node can open a session that has no definition. Whoever holds it collects its mail.
        if (needsOwner(outgoing.message) && info.definition !== null) yield* placement.wake(id)
        return receipt
      }),
    using: (id, use, named = {}) =>
      findOrCreate(host, sessions, id, named).pipe(Effect.zipRight(placement.agent(id, node)), Effect.flatMap(use)),
    // It leaves at once, so that each session moves on as soon as its own step has finished.
    close: (options) =>
      Effect.uninterruptible(Effect.all([local.close(options), leave], { concurrency: 2, discard: true })),
  }
  return node
})
