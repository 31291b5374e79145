// Events and blobs whose number no session has. No query finds them, so a large tree can be written or erased in many
// short transactions, and still appear or vanish in one.
import type { Database } from "better-sqlite3"
import { type Batch, type Lease, TICK_MS } from "../store.ts"

/** The most that one transaction erases. */
const SLICE = { rows: 1000, bytes: 1024 * 1024 }

/** All but `stagers` and `hasLeftovers` must run inside a write transaction. */
interface UnlistedTable {
  stage(token: string, part: Pick<Batch, "rows" | "blobs">): void
  /** Hands over the number of a staged session, and the tick of its last event. */
  adopt(token: string, id: string): { readonly no: number; readonly tick: number } | undefined
  /** Drops a tree's sessions, and leaves their events and blobs to `erase`. */
  unlist(root: string): void
  /** The leases under which something is staged. */
  stagers(): ReadonlyArray<Lease & { readonly owner: string }>
  hasLeftovers(): boolean
  /** Erases a slice of what belongs to no lease. */
  erase(): void
}

const eventsOf = (no: string): string => `place BETWEEN ${no} << 32 AND (${no} << 32) + 4294967295`

export const unlistedTable = (db: Database): UnlistedTable => {
  const numberOf = db.prepare<[string, string], number>("SELECT no FROM unlisted WHERE token = ? AND id = ?").pluck()
  const nextNumber = db
    .prepare<[], number>("INSERT INTO sessions (id, root, title, params) VALUES ('', '', '', '') RETURNING no")
    .pluck()
  const dropPlaceholder = db.prepare("DELETE FROM sessions WHERE no = ?")
  const put = db.prepare("INSERT INTO unlisted VALUES (?, ?, ?)")
  const drop = db.prepare("DELETE FROM unlisted WHERE no = ?")
  const putEvent = db.prepare("INSERT INTO events VALUES ((? << 32) | ?, ?, ?, ?, ?, ?)")
  const putBlob = db.prepare("INSERT OR IGNORE INTO blobs VALUES (?, ?, ?, ?)")
  const lastTime = db
    .prepare<[{ no: number }], number>(`SELECT time FROM events WHERE ${eventsOf("@no")} ORDER BY place DESC LIMIT 1`)
    .pluck()

  const unlist = [
    "INSERT INTO unlisted (no) SELECT no FROM sessions WHERE root = ?",
    "DELETE FROM mail WHERE session IN (SELECT id FROM sessions WHERE root = ?)",
    "DELETE FROM sessions WHERE root = ?",
  ].map((sql) => db.prepare<[string]>(sql))
  const stagers = db.prepare<[], Lease & { owner: string }>(
    "SELECT root, token, owner FROM leases WHERE EXISTS (SELECT 1 FROM unlisted) AND token IN (SELECT token FROM unlisted)",
  )
  const leftover = db
    .prepare<[], number>(
      "SELECT no FROM unlisted WHERE token IS NULL OR token NOT IN (SELECT token FROM leases) LIMIT 1",
    )
    .pluck()
  /** Each erases one row, and gives its size. */
  const erasers = [
    `DELETE FROM events WHERE place = (SELECT min(place) FROM events WHERE ${eventsOf("@no")}) RETURNING octet_length(body)`,
    "DELETE FROM blobs WHERE rowid = (SELECT rowid FROM blobs WHERE session = @no LIMIT 1) RETURNING length(bytes)",
    "DELETE FROM snapshots WHERE session = @no RETURNING octet_length(body)",
    "DELETE FROM unlisted WHERE no = @no RETURNING 0",
  ].map((sql) => db.prepare<[{ no: number }], number>(sql).pluck())

  /** Takes a number from the sessions' own sequence, so that none of them will have it. */
  const reserve = (token: string, id: string): number => {
    const no = Number(nextNumber.get())
    dropPlaceholder.run(no)
    put.run(no, token, id)
    return no
  }

  const erase = (): void => {
    let { rows, bytes } = SLICE
    for (let no = leftover.get(); no !== undefined; no = leftover.get()) {
      for (const eraser of erasers) {
        for (let size = eraser.get({ no }); size !== undefined; size = eraser.get({ no })) {
          bytes -= size
          if (--rows <= 0 || bytes <= 0) return
        }
      }
    }
  }

  return {
    stage: (token, { rows, blobs }) => {
      const numberFor = (id: string): number => numberOf.get(token, id) ?? reserve(token, id)
      for (const { session, seq, time, type, key, checksum, body } of rows) {
        putEvent.run(numberFor(session), seq, time, type, key, checksum, body)
      }
      for (const { session, hash, seq, bytes } of blobs) putBlob.run(numberFor(session), hash, seq, bytes)
    },
    adopt: (token, id) => {
      const no = numberOf.get(token, id)
      if (no === undefined) return undefined
      drop.run(no)
      return { no, tick: Math.floor((lastTime.get({ no }) ?? 0) / TICK_MS) }
    },
    unlist: (root) => {
      for (const statement of unlist) statement.run(root)
    },
    stagers: () => stagers.all(),
    hasLeftovers: () => leftover.get() !== undefined,
    erase,
  }
}
