import type { SqlClient } from "@effect/sql/SqlClient"
import { SqlError } from "@effect/sql/SqlError"
import * as Effect from "effect/Effect"
import { StoreError } from "wakeline/effect"
import { mayUpgrade, notUpgraded } from "wakeline/port"
import { explain, type Server } from "./connection.ts"

/** "wkln", as the key of an advisory lock. */
const MIGRATING = 0x776b6c6e

interface Survey {
  readonly encoding: string
  readonly exists: boolean
  readonly tables: ReadonlyArray<string>
}

/** The database's format version, 0 for none. Only reads, and refuses what this release must not touch. */
const formatOf = Effect.fnUntraced(function* (sql: SqlClient, { name }: Server, latest: number) {
  const refuse = (why: string): StoreError =>
    new StoreError({ reason: "unusable", message: `PostgreSQL at ${name} ${why}` })

  const [survey] = yield* sql<Survey>`
    SELECT current_setting('server_encoding') AS encoding,
      EXISTS (SELECT FROM pg_namespace WHERE nspname = 'wakeline') AS exists,
      ARRAY (SELECT tablename::text FROM pg_tables WHERE schemaname = 'wakeline') AS tables`
  const { encoding = "", exists = false, tables = [] } = survey ?? {}
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    return yield* refuse(`has the encoding ${encoding}, which cannot hold all text. Create a database in UTF8.`)
  }
  if (tables.length === 0) return { exists, version: 0 }

  const [format] = tables.includes("format") ? yield* sql<{ version?: number }>`SELECT * FROM wakeline.format` : []
  const version = format?.version
  if (version === undefined) return yield* refuse(`has another program's schema "wakeline". Choose another database.`)
  if (version > latest) {
    return yield* refuse(`has format ${version}, and this wakeline reads up to ${latest}. Upgrade wakeline.`)
  }
  return { exists, version }
})

/** Brings the database to the latest format, in one transaction. Of several that start at once, one does the work. */
export const migrate = (
  sql: SqlClient,
  server: Server,
  migrations: ReadonlyArray<string>,
): Effect.Effect<void, StoreError> => {
  const format = formatOf(sql, server, migrations.length)

  const upgrade = Effect.gen(function* () {
    yield* sql`SET LOCAL lock_timeout = 0`
    yield* sql`SELECT pg_advisory_xact_lock(${MIGRATING})`
    const { exists, version } = yield* format
    if (!exists) yield* sql`CREATE SCHEMA wakeline`
    if (version === 0) {
      // A database that publishes its changes refuses to update a table that has no key.
      yield* sql`CREATE TABLE wakeline.format (version integer PRIMARY KEY)`
      yield* sql`INSERT INTO wakeline.format VALUES (0)`
    }
    for (const migration of migrations.slice(version)) yield* sql.unsafe(migration)
    yield* sql`UPDATE wakeline.format SET version = ${migrations.length}`
  })

  return format.pipe(
    Effect.flatMap(({ version }) => {
      if (version === migrations.length) return Effect.void
      return Effect.if(mayUpgrade, {
        onTrue: () => sql.withTransaction(upgrade),
        onFalse: () => notUpgraded(`PostgreSQL at ${server.name}`, version),
      })
    }),
    // The client reports a failed COMMIT or ROLLBACK as a defect.
    Effect.catchAllDefect((defect) => (defect instanceof SqlError ? Effect.fail(defect) : Effect.die(defect))),
    Effect.catchTag("SqlError", (error) => explain(server, error)),
  )
}
