import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Fragment } from "@effect/sql/Statement"
import * as Effect from "effect/Effect"
import { identity } from "effect/Function"
import type { SessionInfo, StoreError } from "wakeline/effect"
import {
  type Blob,
  type Mail,
  type Row,
  type SharedEntry,
  type Snapshot,
  type Store,
  TICK_MS,
  WATCH_MS,
} from "wakeline/port"
import { explain, type Server } from "./connection.ts"
import { groupRead } from "./group-read.ts"
import type { CommitJob } from "./jobs.ts"
import { escaped, orNull, unescaped } from "./text.ts"

type Query<A> = Effect.Effect<A, StoreError>
type Stored<A> = Omit<A, "session">
type StoredSession = Omit<SessionInfo, "params" | "user" | "wakeAt" | "asking"> & {
  readonly asking: boolean
  readonly wakeAt: number | null
  readonly user: string | null
  readonly params: string
}
/** Each method that writes is a kind of job. */
type Reads = Omit<Store, "files" | CommitJob["kind"]>

const WOKEN_BY_MAIL = "SELECT root FROM wakeline.sessions WHERE mail_waking > 0"
const isDue = (sql: SqlClient, now: number | undefined): Fragment => sql`
  s.id IN (SELECT id FROM wakeline.sessions WHERE due UNION ${sql.literal(WOKEN_BY_MAIL)}
    UNION SELECT id FROM wakeline.sessions WHERE wake_at <= ${now ?? null})`
const ROW = "SELECT seq, time, type, key, body, checksum FROM wakeline.events WHERE session = s.no"
const INFO = `
  SELECT s.id, s.root, s.parent, s.title, s.definition, s.params, s.user_id AS "user", s.wake_at::float8 AS "wakeAt",
    s.due OR EXISTS (${WOKEN_BY_MAIL} AND root = s.id OFFSET 0) AS due,
    s.asking OR (SELECT true FROM wakeline.sessions WHERE root = s.id AND asking LIMIT 1) IS TRUE AS asking,
    (SELECT time FROM wakeline.events WHERE session = s.no AND seq = 1) AS created, last.time AS updated, last.seq
  FROM (SELECT seq, time FROM wakeline.events WHERE session = s.no ORDER BY seq DESC LIMIT 1) last`

const toSessionInfo = (stored: StoredSession): SessionInfo => ({
  id: unescaped(stored.id),
  root: unescaped(stored.root),
  parent: orNull(unescaped, stored.parent),
  title: unescaped(stored.title),
  definition: orNull(unescaped, stored.definition),
  params: JSON.parse(stored.params),
  ...(stored.user !== null && { user: unescaped(stored.user) }),
  ...(stored.wakeAt !== null && { wakeAt: stored.wakeAt }),
  ...(stored.asking && { asking: true }),
  due: stored.due,
  seq: stored.seq,
  created: stored.created,
  updated: stored.updated,
})

const toRow = (session: string, { seq, time, type, key, body, checksum }: Stored<Row>): Row => ({
  session,
  seq,
  time,
  type,
  key: orNull(unescaped, key),
  body,
  checksum,
})

/** A number that no `integer` holds would fail the others of its group too. */
const toInteger = (number: number): number => Math.max(0, Math.min(Math.floor(number), 2 ** 31 - 1))

/** An interrupted query is left to finish: cancelling it would take a second connection from the same pool. */
const singleQuery = <A, B>(
  server: Server,
  statement: Effect.Effect<ReadonlyArray<A>, SqlError>,
  decode: (stored: A) => B,
): Query<ReadonlyArray<B>> =>
  Effect.disconnect(Effect.uninterruptible(Effect.withTracerEnabled(statement, false))).pipe(
    Effect.mapBoth({ onFailure: (error) => explain(server, error), onSuccess: (found) => found.map(decode) }),
  )

const toId = ({ id }: { readonly id: string }): string => unescaped(id)
const first = <A>(query: Query<ReadonlyArray<A>>): Query<A | undefined> => Effect.map(query, ([found]) => found)

/**
 * The root sessions of these definitions that have work due and no live owner, and whether an alarm is why. Every node
 * asks twice a second, so it must not go over the sessions that run. The offsets keep the planner to its indexes.
 */
export const dueAndUnowned = (
  sql: SqlClient,
  server: Server,
  definitions: ReadonlyArray<string>,
  now: number,
): Query<ReadonlyArray<{ readonly id: string; readonly hasAlarm: boolean }>> =>
  singleQuery(
    server,
    sql<{ id: string; alarm: boolean }>`
      SELECT s.id, (wake_at <= ${now}) IS TRUE AS alarm FROM (
        SELECT id FROM wakeline.sessions WHERE due AND runner IS NULL
        UNION SELECT orphan.id FROM wakeline.owners dead,
          LATERAL (SELECT id FROM wakeline.sessions WHERE due AND runner = dead.id OFFSET 0) orphan
          WHERE greatest(seen, pg_postmaster_start_time()) + lease <= clock_timestamp()
        UNION ${sql.literal(WOKEN_BY_MAIL)}
        UNION SELECT id FROM wakeline.sessions WHERE wake_at <= ${now}
      ) candidate, LATERAL (SELECT * FROM wakeline.sessions WHERE id = candidate.id OFFSET 0) s
      WHERE ${sql.in("definition", definitions.map(escaped))}
      AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = s.id OFFSET 0)`,
    ({ id, alarm }) => ({ id: unescaped(id), hasAlarm: alarm }),
  )

/** Whether anything is staged under a lease that has ended. */
export const hasLeftovers = (sql: SqlClient, server: Server): Query<boolean> =>
  singleQuery(
    server,
    sql`
      SELECT FROM wakeline.unlisted WHERE token NOT IN (
        SELECT token FROM wakeline.leases JOIN wakeline.live_leases USING (root)) LIMIT 1`,
    identity,
  ).pipe(Effect.map(({ length }) => length > 0))

/** Every query that the store of this owner runs. */
export const makeReads = (sql: SqlClient, server: Server, owner: string): Reads => {
  /** A query about one session `s`, with the arguments `q`. The offsets make the planner look each up by its index. */
  const sessionQuery = <A extends object, B>(
    query: string,
    decode: (session: string, stored: A) => B,
  ): ((session: string, args?: object) => Query<ReadonlyArray<B>>) => {
    const text = `
      SELECT q.n, found.*
      FROM jsonb_to_recordset($1) AS q(n integer, id text, key text, after integer, most integer, bytes integer, types text[]),
        LATERAL (SELECT * FROM wakeline.sessions WHERE id = q.id OFFSET 0) s, LATERAL (${query} OFFSET 0) found`
    const read = groupRead<A>(server, (requests) => sql.unsafe<A & { n: number }>(text, [requests]))

    return (session, args) =>
      Effect.map(read({ ...args, id: escaped(session) }), (found) => found.map((stored) => decode(session, stored)))
  }

  const info = sessionQuery(INFO, (_, stored: StoredSession) => toSessionInfo(stored))
  const serial = sessionQuery("SELECT s.no::float8 AS no", (_, { no }: { readonly no: number }) => no)
  const page = sessionQuery(
    `SELECT * FROM (
      SELECT *, sum(octet_length(body)) OVER (ORDER BY seq ROWS UNBOUNDED PRECEDING) - octet_length(body) AS start
      FROM (${ROW} AND seq > q.after AND (q.types IS NULL OR type = ANY (q.types)) ORDER BY seq LIMIT q.most) page
    ) sized WHERE start < q.bytes ORDER BY seq`,
    toRow,
  )
  const keyed = sessionQuery(`${ROW} AND left(key, 600) = left(q.key, 600) AND key = q.key`, toRow)
  const snapshot = sessionQuery(
    "SELECT seq, body FROM wakeline.snapshots WHERE session = s.no",
    (session, { seq, body }: Stored<Snapshot>): Snapshot => ({ session, seq, body }),
  )
  const mail = sessionQuery(
    "SELECT id, wakes, body FROM wakeline.mail WHERE session = s.no ORDER BY no",
    (session, { id, wakes, body }: Stored<Mail>): Mail => ({ session, id: unescaped(id), wakes, body }),
  )

  const blobs = sessionQuery(
    "SELECT hash, seq FROM wakeline.blobs WHERE session = s.no ORDER BY seq, hash",
    (_, { hash, seq }: Pick<Blob, "hash" | "seq">) => ({ hash: unescaped(hash), seq }),
  )

  const always = sql`true`
  const follows = ({ id, updated }: Pick<SessionInfo, "id" | "updated">): Fragment => sql`
    (updated, s.no) < (${updated}, coalesce((SELECT no FROM wakeline.sessions WHERE id = ${escaped(id)}), s.no + 1))`

  return {
    isOwned: (root) =>
      singleQuery(server, sql`SELECT FROM wakeline.live_leases WHERE root = ${escaped(root)}`, identity).pipe(
        Effect.map(({ length }) => length > 0),
      ),
    session: (id) => first(info(id)),
    serial: (id) => first(serial(id)),
    sessions: ({ root, roots, due, now, user, asking, after, limit }) => {
      // The order is the same either way. These three pick few sessions, which a walk through all ticks would have to find.
      const byTick = root === undefined && !due && !asking
      return singleQuery(
        server,
        sql<StoredSession>`
          SELECT info.* FROM wakeline.sessions s, LATERAL (${sql.literal(INFO)}) info
          WHERE ${root === undefined ? always : sql`s.root = ${escaped(root)}`}
          AND ${roots ? sql`s.parent IS NULL` : always}
          AND ${due ? isDue(sql, now) : always}
          AND ${user === undefined ? always : sql`s.user_id = ${escaped(user)}`}
          AND ${asking ? sql`s.asking` : always}
          AND ${after ? follows(after) : always}
          AND ${after && byTick ? sql`s.tick <= ${Math.floor(after.updated / TICK_MS)}` : always}
          ORDER BY ${sql.literal(byTick ? "s.tick DESC," : "")} updated DESC, s.no DESC LIMIT ${limit ?? null}`,
        toSessionInfo,
      )
    },
    lengths: (roots) =>
      singleQuery(
        server,
        sql<{ root: string; length: number }>`
          SELECT root, sum((SELECT max(seq) FROM wakeline.events WHERE session = no))::float8 AS length
          FROM wakeline.sessions WHERE root = ANY (${roots.map(escaped)}) GROUP BY root`,
        ({ root, length }) => [unescaped(root), length] as const,
      ).pipe(Effect.map((lengths) => new Map(lengths))),
    read: (session, { after, limit, bytes = Number.POSITIVE_INFINITY, types }) =>
      page(session, { after: toInteger(after), most: toInteger(limit), bytes: toInteger(bytes), types }),
    find: (session, key) => first(keyed(session, { key: escaped(key) })),
    snapshot: (session) => first(snapshot(session)),
    blob: (session, hash) =>
      first(
        singleQuery(
          server,
          sql<Pick<Blob, "bytes">>`
            SELECT bytes FROM wakeline.blobs JOIN wakeline.sessions ON no = session
            WHERE id = ${escaped(session)} AND hash = ${escaped(hash)}`,
          ({ bytes }) => bytes,
        ),
      ),
    blobs,
    mail,
    shared: (scope, key) =>
      singleQuery(
        server,
        sql<SharedEntry>`
          SELECT key, value FROM wakeline.shared
          WHERE scope = ${escaped(scope)} AND ${key === undefined ? always : sql`key = ${escaped(key)}`}`,
        (entry) => ({ key: unescaped(entry.key), value: entry.value }),
      ),
    // A lease that a commit has locked is renewed at a later poll, since waiting for it could deadlock.
    watch: (roots) =>
      singleQuery(
        server,
        sql<{ root: string; output: string }>`
          WITH renewed AS (
            UPDATE wakeline.leases SET watched_until = now() + ${WATCH_MS} * interval '1 ms' WHERE root IN (
              SELECT root FROM wakeline.leases WHERE root = ANY (${roots.map(escaped)})
              AND watched_until < now() + ${WATCH_MS / 2} * interval '1 ms' FOR UPDATE SKIP LOCKED))
          SELECT root, output FROM wakeline.leases WHERE root = ANY (${roots.map(escaped)}) AND output IS NOT NULL`,
        ({ root, output }) => [unescaped(root), output] as const,
      ).pipe(Effect.map((output) => new Map(output))),
    watched: (roots) =>
      singleQuery(
        server,
        sql<{ id: string }>`
          SELECT root AS id FROM wakeline.leases WHERE root = ANY (${roots.map(escaped)}) AND watched_until > now()`,
        toId,
      ),
    dropDeadOutput: singleQuery(
      server,
      sql<{ id: string }>`
        UPDATE wakeline.leases SET output = NULL WHERE root IN (
          SELECT root FROM wakeline.leases l WHERE output IS NOT NULL
          AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = l.root OFFSET 0) FOR UPDATE SKIP LOCKED)`,
      toId,
    ).pipe(Effect.asVoid),
    mailed: singleQuery(
      server,
      sql<{ id: string }>`
        SELECT id FROM wakeline.sessions JOIN wakeline.leases USING (root) WHERE mail_count > 0 AND owner = ${owner}`,
      toId,
    ),
  }
}
