import { randomUUID } from "node:crypto"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { SessionBusy, StoreError } from "wakeline/effect"
import { inRealTime, type Lease, STORE_RETRY_MS, type Store, unrefSleep } from "wakeline/port"
import { connect, type Server } from "./connection.ts"
import { groupCommit } from "./group-commit.ts"
import {
  appendJob,
  type CommitJob,
  type JobOutcome,
  leaseJob,
  postJob,
  refusalOf,
  sharedJob,
  stageJob,
} from "./jobs.ts"
import { migrate } from "./migrate.ts"
import { hasLeftovers, makeReads } from "./reads.ts"
import { MIGRATIONS } from "./schema.ts"
import { escaped } from "./text.ts"

const READERS = 8

/** Opens the database, and creates or migrates its schema. An owner keeps its trees for `leaseMs` of silence. */
export const postgresStore = Effect.fnUntraced(function* (
  server: Server,
  leaseMs: number,
): Effect.fn.Return<Store, StoreError, Scope.Scope> {
  const sql = yield* connect(server, { max: READERS })
  // The client cancels an interrupted statement under a time-out.
  yield* inRealTime(migrate(sql, server, MIGRATIONS))

  const owner = randomUUID()
  const reads = makeReads(sql, server, owner)
  const write = yield* groupCommit(server, owner, leaseMs)
  const scope = yield* Effect.scope
  /** For the token of each lease that is held, how many of its appends are known to have landed. */
  const held = new Map<string, number>()

  const renew = Effect.suspend(() => (held.size > 0 ? write({ kind: "renew", subject: "" }) : Effect.void))
  const heartbeat = Effect.forever(Effect.zipRight(unrefSleep(leaseMs / 5), Effect.ignore(renew)))
  yield* Effect.forkIn(Effect.interruptible(heartbeat), scope)

  const onTree = ({ root }: Lease, job: CommitJob): Effect.Effect<JobOutcome, StoreError | SessionBusy> =>
    Effect.flatMap(write(job), (answer) => refusalOf(root, answer) ?? Effect.succeed(answer))

  // A lease that nobody holds would lock its tree for as long as this store sends heartbeats.
  const dropLater = (lease: Lease): Effect.Effect<unknown> => {
    const dropped = Effect.eventually(Effect.zipRight(unrefSleep(STORE_RETRY_MS), write(leaseJob("release", lease))))
    return Effect.forkIn(Effect.interruptible(dropped), scope)
  }

  return {
    ...reads,
    files: [],

    claim: (root) =>
      Effect.suspend(() => {
        const lease = { root, token: randomUUID() }
        return onTree(lease, leaseJob("claim", lease)).pipe(
          Effect.tapErrorTag("StoreError", ({ inDoubt }) => (inDoubt ? dropLater(lease) : Effect.void)),
          Effect.tap(() => void held.set(lease.token, 0)),
          Effect.as(lease),
          Effect.uninterruptible,
        )
      }),
    release: (lease) =>
      Effect.suspend(() => {
        held.delete(lease.token)
        return Effect.asVoid(Effect.tapError(write(leaseJob("release", lease)), () => dropLater(lease)))
      }),
    append: (lease, batch) =>
      Effect.suspend(() => {
        const appends = held.get(lease.token) ?? 0
        return Effect.map(onTree(lease, appendJob(lease, appends, batch)), () => {
          if (held.has(lease.token)) held.set(lease.token, appends + 1)
        })
      }),
    stage: (lease, part) =>
      Effect.suspend(() => Effect.asVoid(onTree(lease, stageJob(lease, held.get(lease.token) ?? 0, part)))),
    sweep: Effect.gen(function* () {
      while (yield* hasLeftovers(sql, server)) yield* write({ kind: "sweep", subject: "" })
    }),
    remove: (lease, options) =>
      Effect.suspend(() => {
        const job = { ...leaseJob("remove", lease, held.get(lease.token)), ...options }
        return Effect.map(onTree(lease, job), (answer) => answer === "done")
      }),

    post: (mail, limits) =>
      Effect.map(write(postJob(mail, limits)), (answer) =>
        answer === "unknown" || answer === "duplicate" || answer === "full" ? answer : "posted",
      ),
    editMail: (session, id, body) =>
      Effect.asVoid(write({ kind: "editMail", subject: escaped(session), id: escaped(id), body })),
    dropMail: (session, ids) =>
      Effect.asVoid(write({ kind: "dropMail", subject: escaped(session), ids: ids.map(escaped) })),
    putShared: (scope, changes, limits) =>
      Effect.map(write(sharedJob(scope, changes, limits)), (answer) =>
        answer === "stale" || answer === "full" ? answer : "done",
      ),
    share: (root, output) => Effect.asVoid(write({ kind: "share", subject: escaped(root), output })),
    mailed: Effect.suspend(() => (held.size > 0 ? reads.mailed : Effect.succeed([]))),
  }
})
