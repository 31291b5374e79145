import type { Database } from "better-sqlite3"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { SessionBusy, StoreError } from "../../errors.ts"
import { Bell } from "../bell.ts"
import { attempt, isBusy } from "./connection.ts"
import { pinFiles } from "./files.ts"

/** Runs `work` in a write transaction. To refuse, it returns an error before it has changed anything. */
export type Write = <A>(work: () => A) => Effect.Effect<Exclude<A, SessionBusy>, StoreError | Extract<A, SessionBusy>>

interface Job {
  readonly work: () => unknown
  readonly resume: (outcome: Effect.Effect<unknown, unknown>) => void
}

/** Writes that arrive in one tick of the event loop share one transaction, and so one sync of the disk. */
export const groupCommit: (db: Database) => Effect.Effect<Write, StoreError, Scope.Scope> = Effect.fnUntraced(
  function* (db) {
    const checkFiles = yield* pinFiles(db)
    const transaction = db.transaction((jobs: ReadonlyArray<Job>) => jobs.map(({ work }) => work()))

    const commit = (jobs: ReadonlyArray<Job>): Effect.Effect<void> =>
      Effect.matchEffect(
        attempt(db.name, () => {
          // Before the write, because a file that is left may by now belong to a new database at this path.
          checkFiles()
          return transaction.immediate(jobs)
        }),
        {
          onSuccess: (values) =>
            Effect.sync(() => jobs.forEach(({ resume }, index) => void resume(outcomeOf(values[index])))),
          // One write that cannot land, such as one too large for the disk, must not take the others with it.
          onFailure: (error) =>
            jobs.length > 1 && !isBusy(error.cause)
              ? Effect.forEach(jobs, (job) => commit([job]), { discard: true })
              : Effect.sync(() => jobs.forEach(({ resume }) => void resume(Effect.fail(error)))),
        },
      )

    const waiting: Array<Job> = []
    const bell = new Bell()
    let open = true

    const commitWaiting = Effect.suspend(() => (waiting.length > 0 ? commit(waiting.splice(0)) : Effect.void))

    yield* Effect.addFinalizer(() => {
      open = false
      return commitWaiting
    })
    const round = Effect.zipRight(bell.await, Effect.uninterruptible(commitWaiting))
    const committer: Effect.Effect<never> = Effect.flatMap(round, () => committer)
    yield* Effect.forkScoped(Effect.interruptible(committer))

    const write = (work: () => unknown): Effect.Effect<unknown, unknown> =>
      Effect.async((resume) => {
        if (!open) return resume(new StoreError({ reason: "unusable", message: `The database ${db.name} is closed.` }))
        waiting.push({ work, resume })
        bell.ring()
      })
    return write as Write
  },
)

const outcomeOf = (value: unknown): Effect.Effect<unknown, SessionBusy> =>
  value instanceof SessionBusy ? Effect.fail(value) : Effect.succeed(value)
