// Whether an owner is alive. Each holds a lock on a file of its own beside the database and touches it now and then.
// The kernel drops the lock of a dead process at once, whatever its pid or container. A suspended one stops touching.
import { randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import Sqlite, { type Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { codeOf, IN_MEMORY } from "./connection.ts"

export interface Presence {
  /** This store's name as an owner. It begins with the process id. */
  readonly name: string
  /** Takes the lock, the first time that it is called. */
  readonly announce: () => void
  readonly isAlive: (owner: string) => boolean
}

const ownersOf = (path: string): string => `${realpathSync(path)}-owners`

/** A database, SQLite's own files beside it, and the folder of its owners. */
export const filesOf = (path: string): ReadonlyArray<string> =>
  path === IN_MEMORY ? [] : [...["", "-wal", "-shm"].map((suffix) => realpathSync(path) + suffix), ownersOf(path)]

export const makePresence = Effect.fnUntraced(function* (
  path: string,
  leaseMs: number,
): Effect.fn.Return<Presence, never, Scope.Scope> {
  const name = `${process.pid}-${randomUUID()}`
  if (path === IN_MEMORY) return { name, announce: () => {}, isAlive: () => true }

  const folder = ownersOf(path)
  const file = join(folder, name)
  let held: { readonly lock: Database; readonly heartbeat: NodeJS.Timeout } | undefined

  const isFresh = (owner: string): boolean =>
    Date.now() - (statSync(join(folder, owner), { throwIfNoEntry: false })?.mtimeMs ?? 0) < leaseMs

  const touch = (): void => {
    try {
      utimesSync(file, new Date(), new Date())
    } catch {
      // Then the lease runs out, and the fencing token keeps the log safe.
    }
  }

  const announce = (): void => {
    if (held) return
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    for (const owner of readdirSync(folder)) {
      if (!isFresh(owner) && !isLocked(join(folder, owner))) rmSync(join(folder, owner), { force: true })
    }
    const lock = new Sqlite(file, { timeout: 0 })
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
    held = { lock, heartbeat: setInterval(touch, leaseMs / 5).unref() }
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      clearInterval(held?.heartbeat)
      held?.lock.close()
      rmSync(file, { force: true })
    }),
  )
  return {
    name,
    announce,
    isAlive: (owner: string) => owner === name || (isFresh(owner) && isLocked(join(folder, owner))),
  }
})

const isLocked = (file: string): boolean => {
  let probe: Database | undefined
  try {
    probe = new Sqlite(file, { timeout: 0, readonly: true })
    probe.pragma("user_version")
    return false
  } catch (error) {
    // A file that is there and cannot be examined counts as held, until its lease runs out.
    return codeOf(error) === "SQLITE_BUSY" || existsSync(file)
  } finally {
    probe?.close()
  }
}
