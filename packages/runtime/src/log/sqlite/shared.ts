// The table of memory across sessions.
import type { Database } from "better-sqlite3"
import type { SharedChange, SharedEntry, SharedLimits, SharedOutcome } from "../store.ts"

interface SharedTable {
  read(scope: string, key: string | undefined): ReadonlyArray<SharedEntry>
  /** Must run inside a write transaction. */
  write(scope: string, changes: ReadonlyArray<SharedChange>, limits: SharedLimits): SharedOutcome
}

export const sharedTable = (db: Database): SharedTable => {
  const all = db.prepare<[string], SharedEntry>("SELECT key, value FROM shared WHERE scope = ?")
  const one = db.prepare<[string, string], SharedEntry>("SELECT key, value FROM shared WHERE scope = ? AND key = ?")
  const others = db.prepare<[string, string], SharedLimits>(`
    SELECT count(*) AS keys, total(octet_length(value)) AS bytes FROM shared
    WHERE scope = ? AND key NOT IN (SELECT value FROM json_each(?))`)
  const put = db.prepare("INSERT OR REPLACE INTO shared VALUES (?, ?, ?)")
  const drop = db.prepare("DELETE FROM shared WHERE scope = ? AND key = ?")

  return {
    read: (scope, key) => (key === undefined ? all.all(scope) : one.all(scope, key)),
    write: (scope, changes, limits) => {
      const isStale = ({ key, was }: SharedChange): boolean =>
        was !== undefined && was !== (one.get(scope, key)?.value ?? null)
      if (changes.some(isStale)) return "stale"

      const { keys = 0, bytes = 0 } = others.get(scope, JSON.stringify(changes.map(({ key }) => key))) ?? {}
      const values = changes.flatMap(({ value }) => value ?? [])
      const total = values.reduce((sum, value) => sum + Buffer.byteLength(value), bytes)
      if (keys + values.length > limits.keys || total > limits.bytes) return "full"

      for (const { key, value } of changes) {
        if (value === null) drop.run(scope, key)
        else put.run(scope, key, value)
      }
      return "done"
    },
  }
}
