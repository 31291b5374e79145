import * as Effect from "effect/Effect"
import { type Database, InvalidInput } from "wakeline/effect"
import { checking, refuseUnknown } from "wakeline/port"
import { serverAt } from "./postgres/connection.ts"
import { postgresStore } from "./postgres/store.ts"

const DAY = 86_400_000

/** What `postgres` takes. */
export interface PostgresOptions {
  /** Makes the runtime a node, which listens for the others at this `HOST:PORT`. Keep it on a private network. */
  readonly runner?: string | undefined
  /** How long a silent process keeps its sessions. 9 seconds by default, and the same on every node. */
  readonly leaseMs?: number | undefined
  /** How long the database may stay silent before a query fails. 10 seconds by default. */
  readonly timeoutMs?: number | undefined
  /** How long running steps have to finish when their session moves to another node. 25 seconds by default. */
  readonly drainMs?: number | undefined
}

const checkTime = (name: string, ms: number, least: number): Effect.Effect<void, InvalidInput> =>
  Number.isInteger(ms) && ms >= least && ms <= DAY
    ? Effect.void
    : new InvalidInput({ message: `${name} must be a whole number from ${least} to ${DAY}.` })

/** A PostgreSQL database, for a runtime's `db`. Its tables are made at the first open, in the schema `wakeline`. */
export const postgres = (url: string, options: PostgresOptions = {}): Database => {
  const { runner, leaseMs = 9000, timeoutMs = 10_000, drainMs = 25_000 } = options
  const server = Effect.all([
    checking(() => refuseUnknown(options, "runner leaseMs timeoutMs drainMs", "postgres")),
    checkTime("leaseMs", leaseMs, 100),
    checkTime("timeoutMs", timeoutMs, 100),
    checkTime("drainMs", drainMs, 0),
  ]).pipe(Effect.flatMap(() => serverAt(url, timeoutMs)))

  return {
    open: Effect.flatMap(server, (server) => postgresStore(server, leaseMs)),
    join:
      runner === undefined
        ? undefined
        : Effect.fnUntraced(function* (local) {
            // A process that only reads or sends need not load the cluster.
            const { join } = yield* Effect.promise(() => import("./node/join.ts"))
            return yield* join(yield* server, { runner, leaseMs, drainMs }, local)
          }),
  }
}
