import { hostname } from "node:os"
import type { SqlError } from "@effect/sql/SqlError"
import * as Effect from "effect/Effect"
import * as Order from "effect/Order"
import type * as Scope from "effect/Scope"
import { StoreError } from "wakeline/effect"
import { connect, explain, isRefusal, isUnanswered, type Server } from "./connection.ts"
import type { CommitJob, JobOutcome } from "./jobs.ts"
import { MIGRATIONS } from "./schema.ts"

/** A group takes no more jobs once it has this many characters. */
const GROUP_SIZE = 4 * 1024 * 1024
/** Less than the most that one `jsonb` value holds. */
const MAX_JOB_MEGABYTES = 200

type Write = (job: CommitJob) => Effect.Effect<JobOutcome, StoreError>

interface Waiting {
  readonly subject: string
  readonly json: string
  readonly resume: (outcome: Effect.Effect<JobOutcome, StoreError>) => void
}

/** All owners lock rows in this order, so that no two wait for each other. */
const bySubject = Order.mapInput(Order.string, ({ subject }: Waiting) => subject)

const takeGroup = (waiting: Array<Waiting>): ReadonlyArray<Waiting> => {
  let size = 0
  const last = waiting.findIndex(({ json }) => {
    size += json.length
    return size >= GROUP_SIZE
  })
  return waiting.splice(0, last < 0 ? waiting.length : last + 1).sort(bySubject)
}

const inDoubt = ({ reason, message, cause }: StoreError): StoreError =>
  new StoreError({
    reason,
    cause,
    inDoubt: true,
    message: `${message} The write may have been stored, so repeat a send only with the same id.`,
  })

/** One commit is under way at a time. The writes that arrive meanwhile, from any tree, share the next. */
export const groupCommit = Effect.fnUntraced(function* (
  server: Server,
  owner: string,
  leaseMs: number,
): Effect.fn.Return<Write, never, Scope.Scope> {
  const sql = yield* connect(server, { max: 1 })
  const name = `process ${process.pid} on ${hostname()}`
  const waiting: Array<Waiting> = []
  const hasWork = yield* Effect.makeLatch()
  let commits = 0
  let open = true

  const fail = (group: ReadonlyArray<Waiting>, error: StoreError): void => {
    for (const { resume } of group) resume(Effect.fail(error))
  }

  /** One write that cannot land must not take the others with it. They share one time-out, in case all fail. */
  const commitEach = (group: ReadonlyArray<Waiting>, error: StoreError): Effect.Effect<void> => {
    const deadline = performance.now() + server.timeoutMs
    return Effect.forEach(
      group,
      (one) => (performance.now() < deadline ? commit([one]) : Effect.sync(() => fail([one], error))),
      { discard: true },
    )
  }

  const recover = (group: ReadonlyArray<Waiting>, error: SqlError): Effect.Effect<void> => {
    const failure = explain(server, error)
    if (isRefusal(error) && group.length > 1) return commitEach(group, failure)

    // Those that waited behind a server that is gone need not wait as long again.
    const behind = isRefusal(error) ? [] : waiting.splice(0)
    fail(group, isUnanswered(error) ? inDoubt(failure) : failure)
    fail(behind, failure)
    return Effect.void
  }

  const commit = (group: ReadonlyArray<Waiting>): Effect.Effect<void> => {
    const jobs = `[${group.map(({ json }) => json).join(",")}]`
    const statement = sql<{ answers: ReadonlyArray<JobOutcome> }>`
      SELECT wakeline.commit(${MIGRATIONS.length}, ${owner}, ${name}, ${leaseMs}, ${++commits}, ${jobs}) AS answers`
    return Effect.matchEffect(statement, {
      onFailure: (error) => recover(group, error),
      onSuccess: ([row]) =>
        Effect.sync(() => row?.answers.forEach((answer, index) => void group[index]?.resume(Effect.succeed(answer)))),
    })
  }

  const commitWaiting = Effect.whileLoop({
    while: () => waiting.length > 0,
    body: () => commit(takeGroup(waiting)),
    step: () => {},
  }).pipe(Effect.withTracerEnabled(false))
  const committer = Effect.gen(function* () {
    yield* hasWork.await
    hasWork.unsafeClose()
    yield* Effect.uninterruptible(commitWaiting)
  })

  yield* Effect.addFinalizer(() => commitWaiting)
  yield* Effect.forkScoped(Effect.interruptible(Effect.forever(committer)))

  const write: Write = (job) =>
    Effect.async((resume) => {
      const refuse = (why: string): void => resume(new StoreError({ reason: "unusable", message: why }))
      if (!open) return refuse(`The connection to PostgreSQL at ${server.name} is closed.`)

      const json = JSON.stringify(job)
      if (Buffer.byteLength(json) > MAX_JOB_MEGABYTES * 1e6) {
        return refuse(`One write to PostgreSQL holds at most ${MAX_JOB_MEGABYTES} MB. Keep this session in SQLite.`)
      }
      waiting.push({ subject: job.subject, json, resume })
      hasWork.unsafeOpen()
    })

  yield* Effect.addFinalizer(() => {
    const leave = commits > 0 ? Effect.ignore(write({ kind: "leave", subject: "" })) : Effect.void
    return Effect.map(leave, () => {
      open = false
    })
  })
  return write
})
