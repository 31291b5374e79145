// Sharding, membership and failover, which are all @effect/cluster's. This file only sets it up.
import * as MessageStorage from "@effect/cluster/MessageStorage"
import { RunnerAddress } from "@effect/cluster/RunnerAddress"
import * as RunnerHealth from "@effect/cluster/RunnerHealth"
import * as RunnerServer from "@effect/cluster/RunnerServer"
import type { Sharding } from "@effect/cluster/Sharding"
import * as ShardingConfig from "@effect/cluster/ShardingConfig"
import * as SqlRunnerStorage from "@effect/cluster/SqlRunnerStorage"
import { layerClientProtocol, layerSocketServer } from "@effect/platform-node/NodeClusterSocket"
import * as RpcSerialization from "@effect/rpc/RpcSerialization"
import * as RpcServer from "@effect/rpc/RpcServer"
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import { InvalidInput, type WakelineError } from "wakeline/effect"
import { connect, explain, type Server } from "../postgres/connection.ts"

/** The same on every node, and for the life of a database, since it decides where each session belongs. */
const SHARDS = 300
const MAX_CALL_BYTES = 128 * 1024 * 1024

const ADDRESS = /^(?:\[(?<v6>[\da-f:.]+)\]|(?<name>[\w.-]{1,240})):(?<port>\d{1,5})$/i

/** Reads `HOST:PORT`. */
export const runnerAt = (address: string): Effect.Effect<RunnerAddress, InvalidInput> => {
  const { v6, name, port } = ADDRESS.exec(address)?.groups ?? {}
  const host = (v6 ?? name ?? "").toLowerCase()
  const isWildcard = /^[0.:]*$/.test(host)
  if (!isWildcard && Number(port) >= 1 && Number(port) <= 65_535) {
    return Effect.succeed(RunnerAddress.make({ host, port: Number(port) }))
  }
  return new InvalidInput({
    message: "The runner must be the HOST:PORT at which the other nodes reach this one, such as 10.0.0.5:7501.",
  })
}

const configFor = (address: RunnerAddress, leaseMs: number): Layer.Layer<ShardingConfig.ShardingConfig> =>
  ShardingConfig.layer({
    runnerAddress: Option.some(address),
    shardsPerGroup: SHARDS,
    // An advisory lock lasts as long as its connection, so a suspended node would keep its shards for good.
    shardLockDisableAdvisory: true,
    shardLockExpiration: leaseMs,
    shardLockRefreshInterval: leaseMs / 3,
    refreshAssignmentsInterval: "500 millis",
    entityMessagePollInterval: "1 second",
    entityTerminationTimeout: "1 second",
    sendRetryInterval: "250 millis",
  })

/** Joins the nodes of a database. One that is silent for `leaseMs` loses its shards. */
export const sharding = (
  server: Server,
  address: RunnerAddress,
  leaseMs: number,
): Layer.Layer<Sharding, WakelineError> => {
  const storage = SqlRunnerStorage.layerWith({ prefix: "wakeline.cluster" }).pipe(
    // CREATE TABLE IF NOT EXISTS fails in all but one of the nodes that run it at once.
    Layer.retry(Schedule.intersect(Schedule.spaced("100 millis"), Schedule.recurs(3))),
    // The cluster gives up many shards at once, all on one connection.
    Layer.provide(Layer.scoped(SqlClient, connect(server, { max: 3, pipeline: true }))),
    Layer.mapError((error) => explain(server, error)),
  )
  const listener = Layer.mapError(layerSocketServer, ({ cause }) => {
    const detail = cause instanceof Error ? cause.message : cause
    return new InvalidInput({
      message: `The runner cannot listen (${detail}). Give it an address of this machine and a port of its own.`,
    })
  })

  return RunnerServer.layerWithClients.pipe(
    Layer.provide(RpcServer.layerProtocolSocketServer),
    // A node's heartbeat is its health.
    Layer.provide([storage, listener, layerClientProtocol, RunnerHealth.layerNoop, MessageStorage.layerNoop]),
    Layer.provide([configFor(address, leaseMs), RpcSerialization.layerNdjsonWith({ maxBufferSize: MAX_CALL_BYTES })]),
  )
}
