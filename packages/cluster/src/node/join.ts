import { EntityId } from "@effect/cluster/EntityId"
import { Sharding } from "@effect/cluster/Sharding"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { type Placement, type Residence, StoreError, type WakelineError } from "wakeline/effect"
import { connect, type Server } from "../postgres/connection.ts"
import { makeReads } from "../postgres/reads.ts"
import { Failure, type Method } from "./calls.ts"
import { Session, sessionEntities } from "./entity.ts"
import { type Forward, remoteAgent } from "./remote-agent.ts"
import { runnerAt, sharding } from "./sharding.ts"

export interface NodeOptions {
  readonly runner: string
  readonly leaseMs: number
  readonly drainMs: number
}

const SWEEP_EVERY = "500 millis"
const WAKE_PATIENCE = "2 seconds"
/** These wait for the agent, so the time that they take says nothing about its node. */
const UNHURRIED: ReadonlyArray<Method> = ["result", "idle", "compact"]

const warn = (message: string): void => process.emitWarning(message, "Wakeline")
const isFailure = Schema.is(Failure)
const isMoving = ({ _tag }: WakelineError): boolean => _tag === "SessionBusy" || _tag === "AgentClosed"

/** The default logger would print the cluster's stack traces on the host's stdout. */
const clusterLog = Logger.replace(
  Logger.defaultLogger,
  Logger.make(({ message, logLevel }) => logLevel.label === "ERROR" && warn(`The cluster reports: ${message}`)),
)

/** Makes this process a node, until the scope ends. */
export const join = (
  server: Server,
  { runner, leaseMs, drainMs }: NodeOptions,
  residence: Residence,
): Effect.Effect<Placement, WakelineError, Scope.Scope> =>
  Effect.gen(function* () {
    const address = yield* runnerAt(runner)
    const services = yield* sessionEntities(residence, drainMs).pipe(
      Layer.provideMerge(sharding(server, address, leaseMs)),
      Layer.provide(clusterLog),
      Layer.build,
    )
    const shards = Context.get(services, Sharding)
    const entity = yield* shards.makeClient(Session)
    const { unattended } = makeReads(yield* connect(server, { max: 1 }), server)
    const inBackground = yield* FiberSet.makeRuntime()

    const reported = new Set<string>()
    const wake = (root: string): Effect.Effect<void> =>
      Effect.timeoutOption(entity(root).Wake(), WAKE_PATIENCE).pipe(
        Effect.tapError((error) => {
          if (!isFailure(error) || isMoving(error) || reported.has(root)) return Effect.void
          if (error._tag === "StoreError" && error.reason === "unavailable") return Effect.void
          reported.add(root)
          return Effect.sync(() => warn(`Session "${root}" could not be resumed: ${error.message}`))
        }),
        Effect.exit,
        Effect.asVoid,
      )

    // This finds what a dead node left, and makes up for any wake-up call that was lost.
    const isOurs = (root: string): boolean => shards.hasShardId(shards.getShardId(EntityId.make(root), "default"))
    const sweep = Effect.flatMap(unattended(residence.definitions), (roots) =>
      Effect.forEach(roots.filter(isOurs), wake, { concurrency: 256, discard: true }),
    )
    inBackground(Effect.interruptible(Effect.repeat(Effect.ignore(sweep), Schedule.spaced(SWEEP_EVERY))))

    const forward: Forward = (root, call) => {
      const unanswered = new StoreError({
        reason: "unavailable",
        inDoubt: true,
        message: `The node that runs session "${root}" did not answer. See whether the ${call.method} took effect, and try again.`,
      })
      // A call to a node that has died or given up the shard can end in a defect or an interruption.
      const attempt = Effect.catchAllCause(entity(root).Call(call), (cause) =>
        Effect.fail(Option.getOrElse(Option.filter(Cause.failureOption(cause), isFailure), () => unanswered)),
      )
      const patience = 2 * leaseMs
      const answered = Effect.retry(
        Effect.map(attempt, ({ value }) => value),
        {
          while: (error) => error === unanswered || isMoving(error),
          schedule: Schedule.upTo(Schedule.spaced("250 millis"), patience),
        },
      )
      return UNHURRIED.includes(call.method)
        ? answered
        : Effect.timeoutFail(Effect.disconnect(answered), { duration: patience + 1000, onTimeout: () => unanswered })
    }

    return {
      wake: (root) => Effect.sync(() => void inBackground(Effect.interruptible(wake(root)))),
      agent: (id, runtime) => remoteAgent(id, runtime, forward),
    }
  })
