import { EntityId } from "@effect/cluster/EntityId"
import { Sharding } from "@effect/cluster/Sharding"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import type { WakelineError } from "wakeline/effect"
import type { LocalSessions, Placement } from "wakeline/port"
import { connect, type Server } from "../postgres/connection.ts"
import { dueAndUnowned } from "../postgres/reads.ts"
import { isFailure, isMoving } from "./calls.ts"
import { Session, sessionEntities } from "./entity.ts"
import { forwarding } from "./forward.ts"
import { remoteAgent } from "./remote-agent.ts"
import { runnerAt, sharding } from "./sharding.ts"

interface NodeOptions {
  readonly runner: string
  readonly leaseMs: number
  readonly drainMs: number
}

const SWEEP_EVERY = "500 millis"
const WAKE_TIMEOUT = "2 seconds"

const warn = (message: string): void => process.emitWarning(message, "Wakeline")

/** The default logger would print the cluster's stack traces on the host's stdout. */
const clusterLog = Logger.replace(
  Logger.defaultLogger,
  Logger.make(({ message, logLevel }) => logLevel.label === "ERROR" && warn(`The cluster reports: ${message}`)),
)

/** Makes this process a node, until the scope ends. */
export const join = Effect.fnUntraced(function* (
  server: Server,
  { runner, leaseMs, drainMs }: NodeOptions,
  local: LocalSessions,
): Effect.fn.Return<Placement, WakelineError, Scope.Scope> {
  const address = yield* runnerAt(runner)
  const services = yield* sessionEntities(local, drainMs).pipe(
    Layer.provideMerge(sharding(server, address, leaseMs)),
    Layer.provide(clusterLog),
    Layer.build,
  )
  const shards = Context.get(services, Sharding)
  const entity = yield* shards.makeClient(Session)
  const sql = yield* connect(server, { max: 1 })
  const inBackground = yield* FiberSet.makeRuntime()

  const reported = new Set<string>()
  const wake = (root: string, hasAlarm = false): Effect.Effect<void> =>
    Effect.timeoutOption(hasAlarm ? entity(root).Alarm() : entity(root).Wake(), WAKE_TIMEOUT).pipe(
      Effect.tapError((error) => {
        if (!isFailure(error) || isMoving(error) || reported.has(root)) return Effect.void
        if (error._tag === "StoreError" && error.reason === "unavailable") return Effect.void
        reported.add(root)
        return Effect.sync(() => warn(`Session "${root}" could not be resumed: ${error.message}`))
      }),
      Effect.exit,
      Effect.asVoid,
    )

  // This finds the alarms that have passed and what a dead node left, and makes up for any wake-up call that was lost.
  const isOurs = (root: string): boolean => shards.hasShardId(shards.getShardId(EntityId.make(root), "default"))
  const due = Effect.suspend(() => dueAndUnowned(sql, server, local.definitions, local.now()))
  const sweep = Effect.flatMap(due, (roots) =>
    Effect.forEach(
      roots.filter(({ id }) => isOurs(id)),
      ({ id, hasAlarm }) => wake(id, hasAlarm),
      { concurrency: 256, discard: true },
    ),
  )
  inBackground(Effect.interruptible(Effect.repeat(Effect.ignore(sweep), Schedule.spaced(SWEEP_EVERY))))

  const forward = yield* forwarding((root, call) => entity(root).Call(call), 2 * leaseMs)
  return {
    wake: (root) => Effect.sync(() => void inBackground(Effect.interruptible(wake(root)))),
    agent: (id, runtime) => remoteAgent(id, runtime, forward),
  }
})
