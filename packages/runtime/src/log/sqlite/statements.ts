import {
  type Blob,
  type Mail,
  type Row,
  type SessionInfo,
  type SessionQuery,
  type Snapshot,
  TICK_MS,
} from "../store.ts"

export type StoredSession = Omit<SessionInfo, "params" | "due" | "user" | "wakeAt" | "asking"> & {
  readonly asking: number
  readonly wakeAt: number | null
  readonly user: string | null
  readonly params: string
  readonly due: number
}
type StoredMail = Omit<Mail, "wakes"> & { readonly wakes: number }
/** As an array, which the driver makes much more quickly than an object. */
export type StoredRow = [seq: number, time: number, type: string, key: string | null, body: string, checksum: number]
/** A session's inbox and mail together. `asleep` is 1 if it is idle and none of its mail wakes it. */
type Backlog = { readonly count: number; readonly bytes: number; readonly asleep: number }
type BySession = { readonly session: string }
type Stretch = BySession & { readonly after: number; readonly through: number }

/** As much of the driver's types as is used here. Its own cannot be named in a declaration file. */
interface Statement<Params extends Array<unknown>, Found> {
  run(...params: Params): unknown
  get(...params: Params): Found | undefined
  all(...params: Params): Array<Found>
  iterate(...params: Params): Iterable<Found>
  raw(): Statement<Params, Found>
  pluck(): Statement<Params, Found>
}
type Prepare = <Params extends Array<unknown> = Array<unknown>, Found = unknown>(
  sql: string,
) => Statement<Params, Found>

const LAST_SEQ = "4294967295"
const NO = "(SELECT no FROM sessions WHERE id = @session)"
const ROW = `SELECT place & ${LAST_SEQ} AS seq, time, type, key, body, checksum FROM events`
const STRETCH = `place > (${NO} << 32) + @after AND place <= (${NO} << 32) + min(@through, ${LAST_SEQ})`

const WOKEN_BY_MAIL = "SELECT root FROM sessions INDEXED BY sessions_woken WHERE mail_waking > 0"
const WOKEN_BY_TIME = "SELECT id FROM sessions WHERE wake_at <= @now"
const sessionsWhere = (condition: string, byTick = false): string => `
  SELECT s.id, s.root, s.parent, s.title, s.definition, s.params, s.user,
    s.due OR EXISTS (${WOKEN_BY_MAIL} AND root = s.id) AS due,
    s.asking OR EXISTS (SELECT 1 FROM sessions WHERE root = s.id AND asking) AS asking,
    s.wake_at AS wakeAt, last.place & ${LAST_SEQ} AS seq, first.time AS created, last.time AS updated
  FROM sessions s
  LEFT JOIN events first ON first.place = (s.no << 32) + 1
  LEFT JOIN events last
    ON last.place = (SELECT max(place) FROM events WHERE place BETWEEN s.no << 32 AND (s.no << 32) + ${LAST_SEQ})
  WHERE ${condition} ORDER BY ${byTick ? "s.tick DESC," : ""} updated DESC, s.no DESC`

/** Has only the conditions that are asked for, so that the planner can pick an index. Its parameters are named. */
export const listingSql = ({ root, roots, due, user, asking, after }: SessionQuery): string => {
  // The order is the same either way. These three pick few sessions, which a walk through all ticks would have to find.
  const byTick = root === undefined && !due && !asking
  const conditions = [
    root !== undefined && "s.root = @root",
    roots && "s.parent IS NULL",
    user !== undefined && "s.user = @user",
    asking && "s.asking",
    due && `s.id IN (SELECT id FROM sessions WHERE due UNION ALL ${WOKEN_BY_MAIL} UNION ALL ${WOKEN_BY_TIME})`,
    after && byTick && `s.tick <= floor(@updated / ${TICK_MS}.0)`,
    after && "(last.time, s.no) < (@updated, coalesce((SELECT no FROM sessions WHERE id = @id), 1 << 32))",
  ]
  return `${sessionsWhere(conditions.filter(Boolean).join(" AND ") || "true", byTick)} LIMIT @limit`
}

/** Every other statement that the store runs. */
export const prepareStatements = (prepare: Prepare) => ({
  lease: prepare<[string], { token: string; owner: string }>("SELECT token, owner FROM leases WHERE root = ?"),
  token: prepare<[string], string>("SELECT token FROM leases WHERE root = ?").pluck(),
  putLease: prepare("INSERT OR REPLACE INTO leases (root, token, owner) VALUES (@root, @token, @owner)"),
  dropLease: prepare("DELETE FROM leases WHERE root = @root AND token = @token"),
  watches: prepare<[string], { root: string; until: number; output: string | null }>(
    "SELECT root, watched_until AS until, output FROM leases WHERE root IN (SELECT value FROM json_each(?))",
  ),
  renewWatch: prepare("UPDATE leases SET watched_until = ? WHERE root = ?"),
  sharing: prepare<[], { root: string; owner: string }>("SELECT root, owner FROM leases WHERE output IS NOT NULL"),
  putOutput: prepare("UPDATE leases SET output = ? WHERE root = ? AND owner = ?"),

  rootOf: prepare<[string], string>("SELECT root FROM sessions WHERE id = ?").pluck(),
  serial: prepare<[string], number>("SELECT no FROM sessions WHERE id = ?").pluck(),
  session: prepare<[string], StoredSession>(sessionsWhere("s.id = ?")),
  lengths: prepare<[string], [root: string, length: number]>(`
    SELECT root, sum(
      (SELECT max(place) FROM events WHERE place BETWEEN no << 32 AND (no << 32) + ${LAST_SEQ}) & ${LAST_SEQ})
    FROM sessions WHERE root IN (SELECT value FROM json_each(?)) GROUP BY root`).raw(),
  putSession: prepare(`
    INSERT INTO sessions (no, id, root, parent, title, definition, params, user, asking, wake_at)
    VALUES (@no, @id, @root, @parent, @title, @definition, @params, @user, @asking, @wakeAt)
    ON CONFLICT (id) DO UPDATE SET title = @title, definition = @definition, params = @params, asking = @asking,
      wake_at = @wakeAt`),
  setTick: prepare("UPDATE sessions SET tick = @tick WHERE no = @no AND tick <> @tick"),
  setDue: prepare("UPDATE sessions SET due = ? WHERE id = ?"),
  setInbox: prepare(`
    UPDATE sessions SET inbox_count = @count, inbox_bytes = @bytes, idle = @idle WHERE id = @session AND root = @root`),

  numberAfter: prepare<[string, number, number], number>(`
    SELECT no FROM sessions WHERE id = ? AND (? = 0 OR EXISTS (SELECT 1 FROM events WHERE place = (no << 32) | ?))`).pluck(),
  putEvent: prepare("INSERT INTO events VALUES ((? << 32) | ?, ?, ?, ?, ?, ?)"),
  events: prepare<[Stretch], StoredRow>(`${ROW} WHERE ${STRETCH} ORDER BY place`).raw(),
  eventsOfTypes: prepare<[Stretch & { types: string }], StoredRow>(
    `${ROW} WHERE ${STRETCH} AND type IN (SELECT value FROM json_each(@types)) ORDER BY place`,
  ).raw(),
  goesOn: prepare<[Stretch]>(`SELECT 1 FROM events WHERE ${STRETCH} LIMIT 1`),
  eventByKey: prepare<[BySession & { key: string }], StoredRow>(
    `${ROW} INDEXED BY events_by_key WHERE place >> 32 = +${NO} AND key = @key`,
  ).raw(),

  putBlob: prepare(`INSERT OR IGNORE INTO blobs VALUES (${NO}, @hash, @seq, @bytes)`),
  blob: prepare<[BySession & { hash: string }], Pick<Blob, "bytes">>(
    `SELECT bytes FROM blobs WHERE session = ${NO} AND hash = @hash`,
  ),
  blobs: prepare<[BySession], Pick<Blob, "hash" | "seq">>(
    `SELECT hash, seq FROM blobs WHERE session = ${NO} ORDER BY seq, hash`,
  ),
  putSnapshot: prepare(`INSERT OR REPLACE INTO snapshots VALUES (${NO}, @seq, @body)`),
  snapshot: prepare<[BySession], Snapshot>(
    `SELECT @session AS session, seq, body FROM snapshots WHERE snapshots.session = ${NO}`,
  ),

  putMail: prepare("INSERT INTO mail (session, id, wakes, body) VALUES (@session, @id, @wakes, @body)"),
  mail: prepare<[string], StoredMail>("SELECT session, id, wakes, body FROM mail WHERE session = ? ORDER BY no"),
  hasMail: prepare<[string, string]>("SELECT 1 FROM mail WHERE session = ? AND id = ?"),
  backlog: prepare<[string], Backlog>(`
    SELECT inbox_count + mail_count AS count, inbox_bytes + mail_bytes AS bytes, idle AND mail_waking = 0 AS asleep
    FROM sessions WHERE id = ?`),
  isWoken: prepare<[string]>(`${WOKEN_BY_MAIL} AND root = ?`),
  editMail: prepare("UPDATE mail SET body = ? WHERE session = ? AND id = ?"),
  dropMail: prepare("DELETE FROM mail WHERE session = ? AND id = ?"),
  mailed: prepare<[string], string>(`
    SELECT id FROM sessions INDEXED BY sessions_mailed CROSS JOIN leases USING (root)
    WHERE mail_count > 0 AND owner = ?`).pluck(),
})

export const toSessionInfo = ({ user, wakeAt, asking, ...stored }: StoredSession): SessionInfo => ({
  ...stored,
  ...(user !== null && { user }),
  ...(wakeAt !== null && { wakeAt }),
  ...(asking !== 0 && { asking: true }),
  params: JSON.parse(stored.params),
  due: stored.due !== 0,
})

export const toRows = (session: string, stored: ReadonlyArray<StoredRow>): ReadonlyArray<Row> =>
  stored.map(([seq, time, type, key, body, checksum]) => ({ session, seq, time, type, key, body, checksum }))
