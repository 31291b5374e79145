// Whether an owner is alive. Each holds a lock on a file of its own beside the database and touches it now and then.
// The kernel drops the lock of a dead process at once, whatever its pid or container. A suspended process keeps
// its lock, but its file grows old.
import { randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import Sqlite, { type Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { codeOf, IN_MEMORY } from "./connection.ts"
import { ownersOf } from "./files.ts"

interface Presence {
  /** This store's name as an owner. It begins with the process id. */
  readonly name: string
  /** Takes the lock the first time that it is called, and again if its file has been deleted. */
  readonly announce: () => void
  readonly isAlive: (owner: string) => boolean
}

/** Names this store as an owner. Its file goes when the scope ends. */
export const makePresence = Effect.fnUntraced(function* (
  path: string,
  leaseMs: number,
): Effect.fn.Return<Presence, never, Scope.Scope> {
  const name = `${process.pid}-${randomUUID()}`
  if (path === IN_MEMORY) return { name, announce: () => {}, isAlive: () => true }

  const folder = ownersOf(path)
  const file = join(folder, name)
  let lock: Database | undefined
  let heartbeat: NodeJS.Timeout | undefined

  const isFresh = (owner: string): boolean =>
    Date.now() - (statSync(join(folder, owner), { throwIfNoEntry: false })?.mtimeMs ?? 0) < leaseMs

  const announce = (): void => {
    if (lock?.open && existsSync(file)) return
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    for (const owner of readdirSync(folder)) {
      if (!isFresh(owner) && !isLocked(join(folder, owner))) rmSync(join(folder, owner), { force: true })
    }
    lock?.close()
    lock = lockFile(file)
    heartbeat ??= setInterval(touch, leaseMs / 5).unref()
  }

  const touch = (): void => {
    try {
      // The folder of a database that has been deleted must not come back.
      if (existsSync(path)) announce()
      utimesSync(file, new Date(), new Date())
    } catch {
      // Then the lease runs out, and the fencing token keeps the log safe.
    }
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      clearInterval(heartbeat)
      lock?.close()
      rmSync(file, { force: true })
    }),
  )
  return {
    name,
    announce,
    isAlive: (owner: string) => owner === name || (isFresh(owner) && isLocked(join(folder, owner))),
  }
})

const lockFile = (file: string): Database => {
  const lock = new Sqlite(file, { timeout: 0 })
  try {
    return lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
  } catch (error) {
    lock.close()
    throw error
  }
}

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
