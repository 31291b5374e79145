// The files of an open database. SQLite goes on writing to one that has been deleted, and reports success.
import { realpathSync, statSync } from "node:fs"
import type { Database } from "better-sqlite3"
import { StoreError } from "../../errors.ts"
import { IN_MEMORY } from "./connection.ts"

const sqliteFilesOf = (path: string): ReadonlyArray<string> =>
  path === IN_MEMORY ? [] : ["", "-wal", "-shm"].map((suffix) => realpathSync(path) + suffix)

/** The folder in which each owner of a database keeps a file. */
export const ownersOf = (path: string): string => `${realpathSync(path)}-owners`

/** A database, SQLite's own files beside it, and the folder of its owners. */
export const filesOf = (path: string): ReadonlyArray<string> =>
  path === IN_MEMORY ? [] : [...sqliteFilesOf(path), ownersOf(path)]

/** No other file can take the number of one that is still open. */
const inodeOf = (file: string): bigint | undefined => statSync(file, { bigint: true, throwIfNoEntry: false })?.ino

/** Gives a check that throws `StoreError` when a path of the database no longer leads to the file that is open. */
export const pinFiles = (db: Database): (() => void) => {
  // After a switch to WAL mode, SQLite makes its two files only at the next read.
  db.pragma("user_version")
  const pinned = sqliteFilesOf(db.name).map((file) => ({ file, inode: inodeOf(file) }))

  return () => {
    const lost = pinned.find(({ file, inode }) => inodeOf(file) !== inode)
    if (lost === undefined) return
    throw new StoreError({
      reason: "unusable",
      message:
        `The database file ${lost.file} was deleted, moved or replaced while it was open, so nothing more can be ` +
        "stored. Export the sessions that you need from this runtime, then close it and open it again.",
    })
  }
}
