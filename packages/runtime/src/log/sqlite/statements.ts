import type { Database } from "better-sqlite3"
import type { Blob, Mail, Row, SessionInfo, Snapshot } from "../store.ts"

type StoredSession = Omit<SessionInfo, "params" | "due"> & { readonly params: string; readonly due: number }
type StoredMail = Omit<Mail, "wakes"> & { readonly wakes: number }
type BySession = { readonly session: string }

const LAST_SEQ = "4294967295"
const NO = "(SELECT no FROM sessions WHERE id = @session)"
const ROW = `SELECT @session AS session, place & ${LAST_SEQ} AS seq, time, type, key, body, checksum FROM events`
const AFTER = `place > (${NO} << 32) + @after AND place <= (${NO} << 32) + ${LAST_SEQ}`

const WOKEN_BY_MAIL = "SELECT root FROM mail JOIN sessions ON sessions.id = mail.session WHERE wakes"
const sessionsWhere = (condition: string): string => `
  SELECT s.id, s.root, s.parent, s.title, s.definition, s.params, s.due OR s.id IN (${WOKEN_BY_MAIL}) AS due,
    last.place & ${LAST_SEQ} AS seq, first.time AS created, last.time AS updated
  FROM sessions s
  LEFT JOIN events first ON first.place = (s.no << 32) + 1
  LEFT JOIN events last
    ON last.place = (SELECT max(place) FROM events WHERE place BETWEEN s.no << 32 AND (s.no << 32) + ${LAST_SEQ})
  WHERE ${condition} ORDER BY updated DESC, s.no DESC`

/** Every statement that the store runs. */
export const prepareStatements = (db: Database) => ({
  lease: db.prepare<[string], { token: string; owner: string }>("SELECT token, owner FROM leases WHERE root = ?"),
  putLease: db.prepare("INSERT OR REPLACE INTO leases VALUES (@root, @token, @owner)"),
  dropLease: db.prepare("DELETE FROM leases WHERE root = @root AND token = @token"),

  place: db.prepare<[string], { no: number; root: string }>("SELECT no, root FROM sessions WHERE id = ?"),
  session: db.prepare<[string], StoredSession>(sessionsWhere("s.id = ?")),
  allSessions: db.prepare<[], StoredSession>(sessionsWhere("true")),
  tree: db.prepare<[string], StoredSession>(sessionsWhere("s.root = ?")),
  dueSessions: db.prepare<[], StoredSession>(
    sessionsWhere(`s.id IN (SELECT id FROM sessions WHERE due UNION ${WOKEN_BY_MAIL})`),
  ),
  putSession: db.prepare(`
    INSERT INTO sessions (id, root, parent, title, definition, params)
    VALUES (@id, @root, @parent, @title, @definition, @params)
    ON CONFLICT (id) DO UPDATE SET title = @title, definition = @definition, params = @params`),
  setDue: db.prepare("UPDATE sessions SET due = ? WHERE id = ?"),

  putEvent: db.prepare("INSERT INTO events VALUES ((? << 32) | ?, ?, ?, ?, ?, ?)"),
  events: db.prepare<BySession & { after: number; limit: number }, Row>(
    `${ROW} WHERE ${AFTER} ORDER BY place LIMIT @limit`,
  ),
  eventsOfTypes: db.prepare<BySession & { after: number; limit: number; types: string }, Row>(
    `${ROW} WHERE ${AFTER} AND type IN (SELECT value FROM json_each(@types)) ORDER BY place LIMIT @limit`,
  ),
  eventByKey: db.prepare<BySession & { key: string }, Row>(
    `${ROW} INDEXED BY events_by_key WHERE place >> 32 = +${NO} AND key = @key`,
  ),

  putBlob: db.prepare(`INSERT OR IGNORE INTO blobs VALUES (${NO}, @hash, @seq, @bytes)`),
  blob: db.prepare<BySession & { hash: string }, Pick<Blob, "bytes">>(
    `SELECT bytes FROM blobs WHERE session = ${NO} AND hash = @hash`,
  ),
  blobs: db.prepare<BySession, Blob>(
    `SELECT @session AS session, hash, seq, bytes FROM blobs WHERE blobs.session = ${NO} ORDER BY seq, hash`,
  ),
  putSnapshot: db.prepare(`INSERT OR REPLACE INTO snapshots VALUES (${NO}, @seq, @body)`),
  snapshot: db.prepare<BySession, Snapshot>(
    `SELECT @session AS session, seq, body FROM snapshots WHERE snapshots.session = ${NO}`,
  ),

  putMail: db.prepare("INSERT INTO mail (session, id, wakes, body) VALUES (@session, @id, @wakes, @body)"),
  mail: db.prepare<[string], StoredMail>("SELECT session, id, wakes, body FROM mail WHERE session = ? ORDER BY no"),
  mailIds: db.prepare<[string], string>("SELECT id FROM mail WHERE session = ?").pluck(),
  dropMail: db.prepare("DELETE FROM mail WHERE session = ? AND id = ?"),
  mailed: db
    .prepare<[string], string>(`
      SELECT DISTINCT mail.session FROM mail
      CROSS JOIN sessions ON sessions.id = mail.session
      CROSS JOIN leases ON leases.root = sessions.root
      WHERE leases.owner = ?`)
    .pluck(),

  dropSession: [
    `DELETE FROM events WHERE place BETWEEN ${NO} << 32 AND (${NO} << 32) + ${LAST_SEQ}`,
    `DELETE FROM blobs WHERE session = ${NO}`,
    `DELETE FROM snapshots WHERE session = ${NO}`,
    "DELETE FROM mail WHERE session = @session",
    "DELETE FROM sessions WHERE id = @session",
  ].map((sql) => db.prepare<BySession>(sql)),
})

export const toSessionInfo = (stored: StoredSession): SessionInfo => ({
  ...stored,
  params: JSON.parse(stored.params),
  due: stored.due !== 0,
})
