import type { Database } from "better-sqlite3"
import { StoreError } from "../../errors.ts"
import { TICK_MS } from "../store.ts"

/** "wkln", in the file's header. */
const APPLICATION_ID = 0x776b6c6e

/** Released, and so never changed. */
const FORMAT_1 = `
  CREATE TABLE sessions (
    no INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    root TEXT NOT NULL,
    parent TEXT,
    title TEXT NOT NULL,
    definition TEXT,
    params TEXT NOT NULL,
    due INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX sessions_by_root ON sessions (root);
  CREATE INDEX sessions_due ON sessions (id) WHERE due;

  -- place is (sessions.no << 32) | seq, so one b-tree holds each session's events together and in order.
  CREATE TABLE events (
    place INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    type TEXT NOT NULL,
    key TEXT,
    checksum INTEGER NOT NULL,
    body TEXT NOT NULL
  );
  CREATE INDEX events_by_key ON events (place >> 32, key) WHERE key IS NOT NULL;

  CREATE TABLE blobs (
    session INTEGER NOT NULL,
    hash TEXT NOT NULL,
    seq INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (session, hash)
  );
  CREATE TABLE snapshots (session INTEGER PRIMARY KEY, seq INTEGER NOT NULL, body TEXT NOT NULL);
  CREATE TABLE mail (
    no INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    wakes INTEGER NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (session, id)
  );
  CREATE TABLE leases (root TEXT PRIMARY KEY, token TEXT NOT NULL, owner TEXT NOT NULL) WITHOUT ROWID;
  `

const tally = (sign: "+" | "-", row: "new" | "old"): string => `
  UPDATE sessions SET mail_count = mail_count ${sign} 1, mail_bytes = mail_bytes ${sign} octet_length(${row}.body),
    mail_waking = mail_waking ${sign} ${row}.wakes WHERE id = ${row}.session;`

/** Released, and so never changed. */
const FORMAT_2 = `
  -- A process of the first release would take a command in the mail for a message, so it loses its sessions. It cannot
  -- claim any again, because its statement does not fit the new columns of this table.
  DELETE FROM leases;

  -- The inbox as its owner last reported it, so that other processes can keep their mail within its limits.
  ALTER TABLE sessions ADD COLUMN inbox_count INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN inbox_bytes INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN idle INTEGER NOT NULL DEFAULT 1;

  ALTER TABLE sessions ADD COLUMN user TEXT;
  ALTER TABLE sessions ADD COLUMN asking INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET asking = 1 WHERE EXISTS (
    SELECT 1 FROM events ask WHERE ask.place BETWEEN no << 32 AND (no << 32) + 4294967295 AND ask.type = 'ask.opened'
    AND NOT EXISTS (
      SELECT 1 FROM events later WHERE later.place BETWEEN ask.place AND ask.place | 4294967295 AND CASE
        WHEN NOT json_valid(ask.body) OR NOT json_valid(later.body) THEN false
        WHEN later.type = 'ask.answered' THEN later.body ->> 'id' = ask.body ->> 'id'
        WHEN later.type = 'tool.finished' THEN later.body ->> 'call' = ask.body ->> 'call'
        ELSE later.type = 'turn.ended' END));
  CREATE INDEX sessions_asking ON sessions (root) WHERE asking;

  ALTER TABLE sessions ADD COLUMN tick INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET tick = coalesce((
    SELECT floor(time / ${TICK_MS}.0) FROM events WHERE place BETWEEN no << 32 AND (no << 32) + 4294967295
    ORDER BY place DESC LIMIT 1), 0);
  CREATE INDEX sessions_by_tick ON sessions (tick);
  CREATE INDEX roots_by_tick ON sessions (tick) WHERE parent IS NULL;
  CREATE INDEX sessions_by_user ON sessions (user, tick) WHERE user IS NOT NULL;

  ALTER TABLE sessions ADD COLUMN wake_at INTEGER;
  CREATE INDEX sessions_by_wake_time ON sessions (wake_at) WHERE wake_at IS NOT NULL;

  -- A session's mail in sum, so that nothing has to count it.
  ALTER TABLE sessions ADD COLUMN mail_count INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN mail_bytes INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN mail_waking INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET (mail_count, mail_bytes, mail_waking) =
    (SELECT count(*), sum(octet_length(body)), sum(wakes) FROM mail WHERE session = sessions.id)
    WHERE id IN (SELECT session FROM mail);
  CREATE INDEX sessions_mailed ON sessions (root) WHERE mail_count > 0;
  CREATE INDEX sessions_woken ON sessions (root) WHERE mail_waking > 0;
  CREATE TRIGGER mail_added AFTER INSERT ON mail BEGIN ${tally("+", "new")} END;
  CREATE TRIGGER mail_dropped AFTER DELETE ON mail BEGIN ${tally("-", "old")} END;
  CREATE TRIGGER mail_edited AFTER UPDATE ON mail BEGIN ${tally("-", "old")} ${tally("+", "new")} END;

  -- Session numbers that have events and blobs but no session: not yet, under a lease's token, or no longer.
  CREATE TABLE unlisted (no INTEGER PRIMARY KEY, token TEXT, id TEXT, UNIQUE (token, id));

  -- Memory across sessions.
  CREATE TABLE shared (scope TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (scope, key));

  -- Until when a reader in another process wants the tree's streaming output, and that output.
  ALTER TABLE leases ADD COLUMN watched_until INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE leases ADD COLUMN output TEXT;
  `

/** Each takes the format one version further. A released migration is never changed. */
export const MIGRATIONS: ReadonlyArray<string> = [FORMAT_1, FORMAT_2]

/** The file's format version, 0 for an empty one. Only reads, and refuses what this release must not touch. */
export const formatOf = (db: Database, latest: number): number => {
  const [application, version, objects] = db
    .prepare<[], [number, number, number]>(
      `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
       FROM pragma_application_id, pragma_user_version`,
    )
    .raw()
    .get() ?? [0, 0, 0]

  const refuse = (why: string) => new StoreError({ reason: "unusable", message: `${db.name} ${why}` })
  if (application !== APPLICATION_ID && (objects > 0 || application !== 0)) {
    throw refuse("is another program's database. Choose another path.")
  }
  if (version > latest) {
    throw refuse(`has format ${version}, and this wakeline reads up to ${latest}. Upgrade wakeline.`)
  }
  return version
}

/** Brings the file to the latest format, in one transaction. */
export const migrate = (db: Database, migrations: ReadonlyArray<string>): void => {
  db.transaction(() => {
    for (const migration of migrations.slice(formatOf(db, migrations.length))) db.exec(migration)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${migrations.length}`)
  }).immediate()
}
