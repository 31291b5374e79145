import type { Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import { SessionBusy, StoreError } from "../../errors.ts"
import { attempt, isBusy } from "./connection.ts"
import { pinFiles } from "./files.ts"

/** Runs `work` in a write transaction. To refuse, it returns an error before it has changed anything. */
export type Write = <A>(
  work: () => A,
  isInput?: boolean,
) => Effect.Effect<Exclude<A, SessionBusy>, StoreError | Extract<A, SessionBusy>>

interface PendingWrite {
  readonly work: () => unknown
  /** Whether it acknowledges something to a sender. Then the commit always checks that the files are still there. */
  readonly isInput: boolean
  readonly resume: (outcome: Effect.Effect<unknown, unknown>) => void
}

/**
 * Writes that arrive in one tick of the event loop share one transaction, and so one sync of the disk. `forget` is called
 * before one if what the earlier ones saw may no longer hold: another connection has written, or the last was rolled back.
 */
export const groupCommit: (db: Database, forget: () => void) => Effect.Effect<Write, StoreError, Scope.Scope> =
  Effect.fnUntraced(function* (db, forget) {
    const checkFiles = yield* pinFiles(db)
    const dataVersion = yield* attempt(db.name, () => db.prepare<[], number>("PRAGMA data_version").pluck())
    let seen: number | undefined

    const transaction = db.transaction((writes: ReadonlyArray<PendingWrite>) => {
      const version = dataVersion.get()
      if (version !== seen) forget()
      seen = undefined
      return { version, values: writes.map(({ work }) => work()) }
    })

    const commit = (writes: ReadonlyArray<PendingWrite>): void => {
      // Before the write, because a file that is left may by now belong to a new database at this path.
      checkFiles(writes.some(({ isInput }) => isInput))
      const { version, values } = transaction.immediate(writes)
      seen = version
      for (const [index, { resume }] of writes.entries()) resume(outcomeOf(values[index]))
    }

    // One write that cannot land, such as one too large for the disk, must not take the others with it.
    const retry = (writes: ReadonlyArray<PendingWrite>): Effect.Effect<void> =>
      Effect.catchAll(
        attempt(db.name, () => commit(writes)),
        (error) =>
          writes.length > 1 && !isBusy(error.cause)
            ? Effect.forEach(writes, (write) => retry([write]), { discard: true })
            : Effect.sync(() => writes.forEach(({ resume }) => void resume(Effect.fail(error)))),
      )

    const waiting: Array<PendingWrite> = []
    let retrying: Fiber.RuntimeFiber<void> | undefined
    let open = true

    // The first try needs no fiber, which saves a tenth of a step.
    const commitWaiting = (): void => {
      if (retrying || waiting.length === 0) return
      const writes = waiting.splice(0)
      try {
        commit(writes)
      } catch {
        retrying = Effect.runFork(retry(writes))
        retrying.addObserver(() => {
          retrying = undefined
          commitWaiting()
        })
      }
    }
    const finish: Effect.Effect<void> = Effect.suspend(() => {
      open = false
      commitWaiting()
      return retrying ? Effect.zipRight(retrying.await, finish) : Effect.void
    })
    yield* Effect.addFinalizer(() => finish)

    const write = (work: () => unknown, isInput = true): Effect.Effect<unknown, unknown> =>
      Effect.async((resume) => {
        if (!open) return resume(new StoreError({ reason: "unusable", message: `The database ${db.name} is closed.` }))
        if (waiting.push({ work, isInput, resume }) === 1) setImmediate(commitWaiting)
      })
    return write as Write
  })

const outcomeOf = (value: unknown): Effect.Effect<unknown, SessionBusy> =>
  value instanceof SessionBusy ? Effect.fail(value) : Effect.succeed(value)
