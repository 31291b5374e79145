// The files of an open database. SQLite goes on writing to one that has been deleted, and reports success.
import { realpathSync, statSync } from "node:fs"
import Sqlite, { type Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { StoreError } from "../../errors.ts"
import { attempt, IN_MEMORY } from "./connection.ts"

interface Pinned {
  readonly file: string
  readonly inode: bigint | undefined
}

const LOOK_EVERY_MS = 100

const sqliteFilesOf = (path: string): ReadonlyArray<string> =>
  path === IN_MEMORY ? [] : ["", "-wal", "-shm"].map((suffix) => realpathSync(path) + suffix)

/** The folder in which each owner of a database keeps a file. */
export const ownersOf = (path: string): string => `${realpathSync(path)}-owners`

/** A database, SQLite's own files beside it, and the folder of its owners. */
export const filesOf = (path: string): ReadonlyArray<string> =>
  path === IN_MEMORY ? [] : [...sqliteFilesOf(path), ownersOf(path)]

/** An inode is not reused while its file is open, so it identifies the file. */
const inodeOf = (file: string): bigint | undefined => statSync(file, { bigint: true, throwIfNoEntry: false })?.ino

const isLost = ({ file, inode }: Pinned): boolean => inodeOf(file) !== inode

/**
 * The last connection to close copies its view of the write-ahead log into the database, and deletes that log. A
 * read-only one does neither, so one is opened to be the last.
 */
const closeWithoutCheckpoint = (db: Database, file: string): void => {
  let last: Database | undefined
  try {
    last = new Sqlite(file, { timeout: 0, readonly: true })
    last.pragma("user_version")
  } catch {
    // The read can fail on what is left of the log, but by then it holds its lock.
  }
  db.close()
  last?.close()
}

/**
 * Gives a check that throws `StoreError` when a path of the database no longer leads to the file that is open.
 * It costs about 5% of a step, so without `always` it runs at most every 100 ms.
 */
export const pinFiles: (db: Database) => Effect.Effect<(always: boolean) => void, StoreError, Scope.Scope> =
  Effect.fnUntraced(function* (db) {
    const pinned = yield* attempt(db.name, () => {
      // After a switch to WAL mode, SQLite makes its two files only at the next read.
      db.pragma("user_version")
      return sqliteFilesOf(db.name).map((file): Pinned => ({ file, inode: inodeOf(file) }))
    })

    // Without the shared memory, this process cannot see what others have written, and its checkpoint would undo that.
    // SQLite itself skips the checkpoint when the main file is gone.
    const [main, , shared] = pinned
    yield* Effect.addFinalizer(() =>
      Effect.ignore(
        Effect.try(() => main && shared && !isLost(main) && isLost(shared) && closeWithoutCheckpoint(db, main.file)),
      ),
    )

    let looked = 0
    return (always) => {
      if (!always && performance.now() - looked < LOOK_EVERY_MS) return
      const lost = pinned.find(isLost)
      looked = lost ? Number.NEGATIVE_INFINITY : performance.now()
      if (lost === undefined) return
      throw new StoreError({
        reason: "unusable",
        message:
          `The database file ${lost.file} was deleted, moved or replaced while it was open, so nothing more can be ` +
          "stored. Export the sessions that you need from this runtime, then close it and open it again.",
      })
    }
  })
