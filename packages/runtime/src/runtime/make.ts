import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { follow, followWithDeltas } from "../agent/follow.ts"
import { makeHost } from "../agent/host.ts"
import { compose } from "../api/message.ts"
import { Callable, checked, checking, refuseUnknown } from "../check.ts"
import { checkSessions } from "../dry-run/check/check.ts"
import { forEffect3, notEffect4 } from "../effect4.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { requireSession } from "../log/read.ts"
import { sqliteStore } from "../log/sqlite/store.ts"
import { mayUpgrade } from "../log/upgrade.ts"
import { toModel } from "../model/ai-sdk/model.ts"
import { priceTable } from "../model/prices.ts"
import { pastRequest } from "../replay/past-request.ts"
import { replaySession } from "../replay/replay.ts"
import { readMessages } from "../session/messages.ts"
import { exportSession } from "../transfer/export.ts"
import { importSession } from "../transfer/import.ts"
import { attachClock } from "./clock.ts"
import { makeCommands } from "./commands.ts"
import { checkDatabase } from "./database.ts"
import { Definitions } from "./definitions.ts"
import { pruneSessions } from "./delete.ts"
import { inspect } from "./inspect.ts"
import { listAsks, listSessions, readMemory } from "./listing.ts"
import { asNode } from "./node.ts"
import { makeOverview } from "./overview.ts"
import { startPolling } from "./polling.ts"
import { findResult } from "./result.ts"
import { resumeDue, resumeHere } from "./resume.ts"
import { type Followed, type FollowOptions, Runtime, type RuntimeOptions } from "./runtime.ts"
import { sendToSession } from "./send.ts"
import { Sessions } from "./sessions.ts"

const OPTIONS = "db durability upgrade model agents prices resume unloadMs clock"

const Amount = Schema.Finite.pipe(Schema.nonNegative())
const PlainOptions = Schema.Struct({
  durability: Schema.optional(Schema.Literal("power", "process")),
  upgrade: Schema.optional(Schema.Boolean),
  unloadMs: Schema.optional(Amount),
  clock: Schema.optional(Schema.Struct({ now: Callable })),
  prices: Schema.optional(
    Schema.Record({
      key: Schema.String,
      value: Schema.Struct({
        input: Amount,
        output: Amount,
        cacheRead: Schema.optional(Amount),
        cacheWrite: Schema.optional(Amount),
      }),
    }),
  ),
})

/** A runtime that closes with the caller's scope, if `close` has not closed it before. */
export const makeRuntime = (options: RuntimeOptions): Effect.Effect<Runtime, WakelineError, Scope.Scope> =>
  forEffect3(Effect.acquireRelease(openRuntime(options), (runtime) => runtime.close()))

/** Provides the `Runtime` service. */
export const layer = (options: RuntimeOptions): Layer.Layer<Runtime, WakelineError> =>
  forEffect3(Layer.scoped(Runtime, makeRuntime(options)))

/** A runtime that lives until its `close`. */
export const openRuntime = Effect.fnUntraced(function* (
  options: RuntimeOptions,
): Effect.fn.Return<Runtime, WakelineError> {
  const { unloadMs = 30_000, upgrade = true } = yield* checking(() =>
    checked(PlainOptions, options, "runtime's options"),
  )
  yield* checking(() => refuseUnknown(options, OPTIONS, "a runtime"))
  const model = yield* checking(() => (options.model === undefined ? undefined : toModel(options.model)))
  const db = yield* checking(() => checkDatabase(options.db))
  const scope = yield* Scope.make()
  const opened = Effect.locally(
    typeof db === "string" ? sqliteStore({ path: db, durability: options.durability }) : db.open,
    mayUpgrade,
    upgrade,
  )
  const host = yield* opened.pipe(
    Effect.flatMap((store) => makeHost({ store, model, prices: priceTable(options.prices) }, options.clock)),
    Scope.extend(scope),
    Effect.onError(() => Scope.close(scope, Exit.void)),
  )
  const { store } = host
  const sessions = new Sessions(host, new Definitions(new Map(Object.entries(options.agents ?? {}))), unloadMs)

  startPolling(host)
  const join = typeof db === "string" ? undefined : db.join
  const { resume } = options
  const picks = typeof resume === "function" && !join ? resume : () => Boolean(resume || join)
  if (resume && !join) resumeDue(host, sessions, picks)
  if (options.clock) attachClock(options.clock, host, sessions, picks)

  let closing: Effect.Effect<unknown> | undefined
  const close = (drainMs: number): Effect.Effect<unknown> =>
    host.fork(Effect.zipRight(sessions.drain(drainMs), Scope.close(scope, Exit.void))).await

  const events = (id: string, options: FollowOptions = {}): Stream.Stream<Followed<boolean>, WakelineError> => {
    const isOver = (): boolean => sessions.isClosed && !host.directory.residents.has(id)
    return Stream.suspend(() => (options.deltas ? followWithDeltas : follow)(host, id, options, isOver))
  }

  const runtime: Runtime = {
    agent: (options = {}) =>
      Effect.flatMap(sessions.pin(options), ({ id, parent, handle }) =>
        parent
          ? new InvalidInput({ message: `"${id}" is a child of "${parent.id}". Spawn this id from that agent.` })
          : Effect.succeed(handle),
      ),
    using: (id, use, named = {}) => sessions.lend(id, named, ({ handle }) => notEffect4(use(handle))),
    send: (...[id, kind, content, { definition, params, user, ...options } = {}]: Parameters<Runtime["send"]>) =>
      Effect.flatMap(compose(kind, content, options), (outgoing) =>
        sendToSession(host, sessions, id, outgoing, { definition, params, user }),
      ),
    ...makeCommands(host, sessions, resumeHere(sessions)),

    events: events as Runtime["events"],
    messages: (id, options = {}) => readMessages(store, id, options),
    session: (id) => requireSession(store, id),
    inspect: (id) => inspect(host, id),
    overview: makeOverview(host, sessions),
    definitions: () => Effect.succeed(sessions.definitions.names),
    result: (id, message, { waitMs } = {}) => findResult(host, sessions, id, message, waitMs),
    sessions: (filter = {}) => listSessions(store, filter),
    asks: (filter = {}) => listAsks(store, filter),
    memory: (id, space) => readMemory(store, id, space),
    shared: host.shared,
    request: (id, n) => pastRequest(store, id, n),
    replay: (id, options = {}) => replaySession(host, id, options),
    check: (options = {}) => checkSessions(host, (id, stored) => sessions.definitions.current(id, stored), options),
    blob: (id, hash) => store.blob(id, hash),

    export: (id) => exportSession(store, id),
    import: (recording) => importSession(store, recording),
    prune: ({ olderThanMs }) =>
      Effect.flatMap(
        checking(() => checked(Amount, olderThanMs, "age")),
        (age) => pruneSessions(store, host.now() - age),
      ),

    close: ({ drainMs = 0 } = {}) =>
      Effect.suspend(() => {
        // Closing cannot fail, so a time that came as text, from the environment say, is read and not refused.
        closing ??= close(Number(drainMs))
        return Effect.asVoid(closing)
      }),
  }
  return join ? yield* Effect.onError(asNode(host, sessions, runtime, join), () => runtime.close()) : runtime
})
