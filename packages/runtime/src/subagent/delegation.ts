// Sees an assignment through to its ending, in the foreground or the background.
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import type { Agent, AgentOptions } from "../api/agent.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { Assignment, Ending, Role } from "./assignment.ts"
import { Job, jobOf, jobsOf } from "./jobs.ts"
import { outstanding, recordOutstanding, recordReported, recordRole } from "./ledger.ts"
import { failure, report } from "./report.ts"
import { startWorker, type Worker } from "./worker.ts"

type Attempt<A, R = never> = Effect.Effect<A, WakelineError, R>

/** The delegation of one tree of agents. */
export class Delegation {
  // Each depth has its own slots. A child then waits only for deeper ones, so nested waits cannot form a circle.
  private readonly slots: Array<Effect.Semaphore> = []

  constructor(
    private readonly optionsFor: (role: Role) => Effect.Effect<AgentOptions, InvalidInput>,
    private readonly maxRunning: number,
  ) {}

  /** Waits for a slot, and then for the ending. Interrupting it stops the child. */
  foreground(parent: Agent, assignment: Assignment): Attempt<{ child: string; ending: Ending }> {
    const work = (job: Job) =>
      Effect.flatMap(this.start(parent, job), ({ id, ending }) =>
        Effect.all({ child: Effect.succeed(id), ending: orFailure(ending) }),
      ).pipe(Effect.scoped, this.slotsFor(parent).withPermits(1))

    return Effect.acquireUseRelease(enter(parent, assignment), work, (job) => leave(parent, job))
  }

  /** Gives the child's id as soon as it has started. Its ending will come as a message. */
  background(parent: Agent, assignment: Assignment): Attempt<string> {
    const isFull = new InvalidInput({
      message: `The limit of ${this.maxRunning} running subagents is reached. Wait for one to end, or stop one.`,
    })
    const launch = (job: Job): Effect.Effect<void> =>
      this.follow(parent, job).pipe(
        this.slotsFor(parent).withPermitsIfAvailable(1),
        Effect.flatMap(Option.match({ onNone: () => Effect.fail(isFull), onSome: Effect.succeed })),
        Effect.tapError((error) => Effect.zipRight(leave(parent, job), Deferred.fail(job.started, error))),
        Effect.matchEffect({ onFailure: () => Effect.void, onSuccess: (ending) => announce(parent, job, ending) }),
        parent.ctx.work,
      )

    // After a kill, the call runs again while its job is already being taken up.
    const job = Effect.suspend(() => {
      const known = jobsOf(parent).get(assignment.call)
      return known ? Effect.succeed(known) : Effect.tap(enter(parent, assignment), launch)
    })
    return Effect.flatMap(Effect.uninterruptible(job), ({ started }) => Effect.map(started, ({ id }) => id))
  }

  /** Goes on with the background work that a close or a kill left. */
  takeUp(parent: Agent): Attempt<void> {
    const launch = (job: Job): Effect.Effect<void> =>
      this.follow(parent, job).pipe(
        this.slotsFor(parent).withPermits(1),
        Effect.tapError((error) => Deferred.fail(job.started, error)),
        orFailure,
        Effect.flatMap((ending) => announce(parent, job, ending)),
        parent.ctx.work,
      )

    const left = outstanding(parent).filter(({ call }) => !jobsOf(parent).has(call))
    return Effect.forEach(left, (assignment) => Effect.flatMap(enter(parent, assignment), launch), { discard: true })
  }

  private slotsFor({ depth }: Agent): Effect.Semaphore {
    this.slots[depth] ??= Effect.unsafeMakeSemaphore(this.maxRunning)
    return this.slots[depth]
  }

  private start(parent: Agent, job: Job): Attempt<Worker, Scope.Scope> {
    return Effect.gen(this, function* () {
      const { assignment } = job
      const worker = yield* startWorker(parent, assignment, yield* this.optionsFor(assignment.role))
      job.child = worker.id
      yield* recordRole(parent, worker.id, assignment.role)
      return worker
    })
  }

  /** Fails only when the work could not be started. */
  private follow(parent: Agent, job: Job): Attempt<Ending> {
    return Effect.gen(this, function* () {
      const worker = yield* this.start(parent, job)
      yield* recordOutstanding(parent, { ...job.assignment, child: worker.id })
      yield* Deferred.succeed(job.started, worker)

      yield* Effect.forkScoped(Effect.zipRight(job.stopWanted, worker.stop))
      return yield* orFailure(worker.ending)
    }).pipe(Effect.scoped)
  }
}

/** Asks a background job to stop, whether or not its child has started yet. */
export const requestStop = (job: Job): void => Deferred.unsafeDone(job.stopWanted, Exit.void)

const orFailure = (ending: Attempt<Ending>): Effect.Effect<Ending> =>
  Effect.catchAll(ending, (error) => Effect.succeed(failure(error)))

const enter = (parent: Agent, assignment: Assignment): Attempt<Job> =>
  Effect.suspend(() => {
    const { call, child } = assignment
    if (child !== undefined && jobOf(parent, child)) {
      return new InvalidInput({ message: `Subagent ${child} is still running. Steer it, or wait for it to end.` })
    }
    const job = new Job(assignment)
    jobsOf(parent).set(call, job)
    return Effect.succeed(job)
  })

const leave = (parent: Agent, { assignment }: Job): Effect.Effect<void> =>
  Effect.sync(() => void jobsOf(parent).delete(assignment.call))

/** The message's id makes it arrive once, however often a kill makes this run. */
const announce = (parent: Agent, job: Job, ending: Ending): Attempt<void> => {
  const { assignment, child = "" } = job
  const text = `The background task "${assignment.description}" has ended.\n\n${report(child, ending)}`
  const id = `ending:${assignment.call}`

  return leave(parent, job).pipe(
    Effect.zipRight(parent.steer(text, { id, sender: { kind: "agent", name: child }, unpark: false })),
    Effect.zipRight(recordReported(parent, assignment)),
    Effect.retry({
      schedule: Schedule.spaced("1 second"),
      while: ({ _tag }) => _tag === "StoreError" || _tag === "InboxFull",
    }),
    Effect.ensuring(Deferred.succeed(job.done, undefined)),
  )
}
