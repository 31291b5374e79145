import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Fragment } from "@effect/sql/Statement"
import * as Effect from "effect/Effect"
import type { Blob, Mail, Row, SessionInfo, Snapshot, Store, StoreError } from "wakeline/effect"
import { explain, type Server } from "./connection.ts"
import { escaped, orNull, unescaped } from "./text.ts"

type Query<A> = Effect.Effect<A, StoreError>
type Stored<A> = Omit<A, "session">
type StoredSession = Omit<SessionInfo, "params"> & { readonly params: string }

export interface Reads
  extends Pick<Store, "session" | "sessions" | "read" | "find" | "snapshot" | "blob" | "blobs" | "mail"> {
  /** The sessions that have mail, in the trees that this owner has claimed. */
  readonly mailed: (owner: string) => Query<ReadonlyArray<string>>
  /** The root sessions of these definitions that have work due and no live owner. */
  readonly unattended: (definitions: ReadonlyArray<string>) => Query<ReadonlyArray<string>>
}

const toSessionInfo = (stored: StoredSession): SessionInfo => ({
  ...stored,
  id: unescaped(stored.id),
  root: unescaped(stored.root),
  parent: orNull(unescaped, stored.parent),
  title: unescaped(stored.title),
  definition: orNull(unescaped, stored.definition),
  params: JSON.parse(stored.params),
})

/** Every query that the store runs. */
export const makeReads = (sql: SqlClient, server: Server): Reads => {
  // An interrupted query is left to finish: cancelling it would take a second connection from the same pool.
  const all = <A, B>(statement: Effect.Effect<ReadonlyArray<A>, SqlError>, decode: (stored: A) => B): Query<Array<B>> =>
    Effect.disconnect(Effect.uninterruptible(Effect.withTracerEnabled(statement, false))).pipe(
      Effect.mapBoth({ onFailure: (error) => explain(server, error), onSuccess: (found) => found.map(decode) }),
    )
  const first = <A>(query: Query<ReadonlyArray<A>>): Query<A | undefined> => Effect.map(query, ([found]) => found)
  const ids = (statement: Effect.Effect<ReadonlyArray<{ id: string }>, SqlError>): Query<ReadonlyArray<string>> =>
    all(statement, ({ id }) => unescaped(id))

  const of = (session: string): Fragment =>
    sql`session = (SELECT no FROM wakeline.sessions WHERE id = ${escaped(session)})`
  const woken = sql`SELECT root FROM wakeline.mail JOIN wakeline.sessions ON sessions.no = session WHERE wakes`
  const isDue = sql`s.id IN (SELECT id FROM wakeline.sessions WHERE due UNION ${woken})`

  const sessions = (condition: Fragment): Query<ReadonlyArray<SessionInfo>> =>
    all(
      sql<StoredSession>`
        SELECT s.id, s.root, s.parent, s.title, s.definition, s.params, s.due OR EXISTS (${woken} AND root = s.id) AS due,
          last.seq, (SELECT time FROM wakeline.events WHERE session = s.no AND seq = 1) AS created, last.time AS updated
        FROM wakeline.sessions s LEFT JOIN LATERAL
          (SELECT seq, time FROM wakeline.events WHERE session = s.no ORDER BY seq DESC LIMIT 1) last ON true
        WHERE ${condition} ORDER BY updated DESC, s.no DESC`,
      toSessionInfo,
    )

  const rows = (session: string, rest: Fragment): Query<ReadonlyArray<Row>> =>
    all(
      sql<
        Stored<Row>
      >`SELECT seq, time, type, key, body, checksum FROM wakeline.events WHERE ${of(session)} AND ${rest}`,
      (row) => ({ session, ...row, key: orNull(unescaped, row.key) }),
    )

  const blobs = (session: string, condition: Fragment): Query<ReadonlyArray<Blob>> =>
    all(
      sql<
        Stored<Blob>
      >`SELECT hash, seq, bytes FROM wakeline.blobs WHERE ${of(session)} AND ${condition} ORDER BY seq, hash`,
      (blob) => ({ session, ...blob, hash: unescaped(blob.hash) }),
    )

  const always = sql`true`
  return {
    session: (id) => first(sessions(sql`s.id = ${escaped(id)}`)),
    sessions: ({ root, due }) =>
      sessions(sql.and([root === undefined ? always : sql`s.root = ${escaped(root)}`, due ? isDue : always])),

    read: (session, { after, limit, types }) => {
      const ofTypes = types ? sql.in("type", types) : always
      return rows(session, sql`seq > ${after}::bigint AND ${ofTypes} ORDER BY seq LIMIT ${limit}`)
    },
    find: (session, key) =>
      first(rows(session, sql`left(key, 600) = left(${escaped(key)}, 600) AND key = ${escaped(key)}`)),

    snapshot: (session) =>
      first(
        all(sql<Stored<Snapshot>>`SELECT seq, body FROM wakeline.snapshots WHERE ${of(session)}`, (snapshot) => ({
          session,
          ...snapshot,
        })),
      ),
    blob: (session, hash) => Effect.map(blobs(session, sql`hash = ${escaped(hash)}`), ([blob]) => blob?.bytes),
    blobs: (session) => blobs(session, always),

    mail: (session) =>
      all(sql<Stored<Mail>>`SELECT id, wakes, body FROM wakeline.mail WHERE ${of(session)} ORDER BY no`, (mail) => ({
        session,
        ...mail,
        id: unescaped(mail.id),
      })),
    mailed: (owner) =>
      ids(sql`
        SELECT DISTINCT s.id FROM wakeline.mail
        JOIN wakeline.sessions s ON s.no = session JOIN wakeline.leases USING (root) WHERE owner = ${owner}`),
    unattended: (definitions) =>
      ids(sql`
        SELECT id FROM wakeline.sessions s WHERE ${isDue} AND ${sql.in("definition", definitions.map(escaped))}
        AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = s.id)`),
  }
}
