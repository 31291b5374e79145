import { closeSync, mkdirSync, openSync } from "node:fs"
import { dirname } from "node:path"
import Sqlite, { type Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { messageOf, StoreError } from "../../errors.ts"
import { inRealTime } from "../../time.ts"
import { mayUpgrade, notUpgraded } from "../upgrade.ts"
import { formatOf, MIGRATIONS, migrate } from "./schema.ts"

export const IN_MEMORY = ":memory:"

export type Durability = "power" | "process"

/** The code of an error from SQLite or from Node, or "". */
export const codeOf = (error: unknown): string => (error instanceof Error && "code" in error ? String(error.code) : "")

/** Whether a driver's error says that another connection holds the lock. */
export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error))

// SQLite's own busy wait would block the event loop.
const whileBusy = Schedule.exponential("1 millis").pipe(
  Schedule.union(Schedule.spaced("25 millis")),
  Schedule.jittered,
  Schedule.upTo("30 seconds"),
  Schedule.whileInput(isBusy),
)

/** Runs synchronous database work, again while another process holds the lock. */
export const attempt = <A>(path: string, work: () => A): Effect.Effect<A, StoreError> => {
  const once = Effect.try({ try: work, catch: (error) => error })
  return Effect.catchAll(once, (first) =>
    Effect.mapError(isBusy(first) ? inRealTime(Effect.retry(once, whileBusy)) : Effect.fail(first), (error) =>
      explain(path, error),
    ),
  )
}

/** The driver's loader lists in `tries` where it looked for its binary. Node refuses one built for something else. */
const isBindingFailure = (error: unknown): boolean =>
  Predicate.hasProperty(error, "tries") || codeOf(error) === "ERR_DLOPEN_FAILED"

const withoutBinding = (cause: unknown): StoreError => {
  const problem = Predicate.hasProperty(cause, "tries")
    ? "is missing, as it is after an install that skips build scripts"
    : `does not load in Node ${process.version} on ${process.platform}-${process.arch}. It may be built for another version or system`
  return new StoreError({
    reason: "unusable",
    message:
      `The native binding of better-sqlite3 ${problem}. Run "npm rebuild better-sqlite3 --ignore-scripts=false" ` +
      'with this Node. With pnpm, run "pnpm approve-builds" and "pnpm rebuild better-sqlite3".',
    cause,
  })
}

const explain = (path: string, error: unknown): StoreError => {
  if (error instanceof StoreError) return error
  const code = codeOf(error)
  const failure = (reason: StoreError["reason"], problem: string, remedy: string) =>
    new StoreError({
      reason,
      message: `The database ${path} ${problem} (${messageOf(error)}). ${remedy}`,
      cause: error,
    })

  if (isBindingFailure(error)) return withoutBinding(error)
  if (code === "SQLITE_NOTADB") return failure("unusable", "is some other kind of file", "Choose another path.")
  if (code.startsWith("SQLITE_CORRUPT")) return failure("damaged", "is damaged", "Restore a backup.")
  if (/^(SQLITE_(CANTOPEN|READONLY|PERM)|E(?!NOSPC))/.test(code)) {
    return failure("unusable", "cannot be opened for writing", "Check the path and its permissions.")
  }
  if (isBusy(error)) return failure("unavailable", "stayed locked", "End the process that holds it.")
  return failure("unavailable", "cannot be used", "Check that it is open and that its disk has room.")
}

/** Opens the file, creating it for its owner alone, and migrates it. A foreign or newer file is left untouched. */
export const connect = (path: string, durability: Durability): Effect.Effect<Database, StoreError, Scope.Scope> =>
  Effect.acquireRelease(
    attempt(path, () => {
      if (path !== IN_MEMORY) createPrivately(path)
      return new Sqlite(path, { timeout: 0 })
    }),
    (db) => Effect.sync(() => db.close()),
  ).pipe(
    Effect.tap((db) => Effect.flatMap(mayUpgrade, (upgrade) => attempt(path, () => setUp(db, durability, upgrade)))),
  )

const createPrivately = (path: string): void => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  try {
    // Exclusively, because closing a descriptor of an open database would drop this process's locks on it.
    closeSync(openSync(path, "wx", 0o600))
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error
  }
}

const setUp = (db: Database, durability: Durability, upgrade: boolean): void => {
  const format = formatOf(db, MIGRATIONS.length)
  if (format < MIGRATIONS.length && !upgrade) throw notUpgraded(db.name, format)
  if (format === 0) db.pragma("auto_vacuum = INCREMENTAL")
  db.pragma("journal_mode = WAL")
  db.pragma(`synchronous = ${durability === "power" ? "FULL" : "NORMAL"}`)
  db.pragma(`fullfsync = ${durability === "power" ? "ON" : "OFF"}`)
  if (format < MIGRATIONS.length) migrate(db, MIGRATIONS)
}
