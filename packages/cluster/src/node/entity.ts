// A root session as an entity of the cluster. It holds no state, and only keeps the session on the node of its shard.
import * as Entity from "@effect/cluster/Entity"
import type { Sharding } from "@effect/cluster/Sharding"
import * as Rpc from "@effect/rpc/Rpc"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { LocalSessions } from "wakeline/port"
import { Call, Failure, perform } from "./calls.ts"

const STAY_EVERY = Duration.seconds(5)

/** No call is persisted, because the store has all that must not be lost. */
export const Session = Entity.make("wakeline/Session", [
  Rpc.make("Wake", { error: Failure }),
  Rpc.make("Alarm", { error: Failure }),
  Rpc.make("Stay"),
  Rpc.make("Call", {
    payload: Call,
    success: Schema.Struct({ value: Schema.optional(Schema.Unknown) }),
    error: Failure,
  }),
])

/** Runs the entities of this node's shards. When a shard moves, its sessions have `drainMs` to finish their steps. */
export const sessionEntities = (local: LocalSessions, drainMs: number): Layer.Layer<never, never, Sharding> =>
  Session.toLayer(
    Effect.gen(function* () {
      const { entityId: root } = yield* Entity.CurrentAddress
      const self = (yield* Session.client)(root)

      // The shard does not wait for this. The lease keeps the next node out until the session has closed.
      yield* Effect.addFinalizer(() => Effect.sync(() => local.evict(root, drainMs)))

      // An entity lives while it gets calls. `Entity.keepAlive` would need a message store, and two writes a turn.
      const stay = Effect.suspend(() => (local.isLoaded(root) ? Effect.exit(self.Stay()) : Effect.void))
      yield* Effect.forkScoped(Effect.interruptible(Effect.forever(Effect.delay(stay, STAY_EVERY))))

      return Session.of({
        Wake: () => local.lend(root, () => Effect.void),
        Alarm: () => local.wake(root),
        Stay: () => Effect.void,
        Call: ({ payload }) =>
          local
            .lend(root, () => local.lend(payload.session, (agent) => perform(agent, payload)))
            .pipe(Effect.map((value) => ({ value }))),
      })
    }),
    {
      concurrency: "unbounded",
      mailboxCapacity: "unbounded",
      disableFatalDefects: true,
      maxIdleTime: Duration.times(STAY_EVERY, 4),
    },
  )
