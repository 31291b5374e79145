// Background jobs. Their processes and output live in this process. The log knows only which were running.
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { Agent, Memory, WakelineError } from "wakeline/effect"
import { headOf } from "../projection.ts"
import { ToolError } from "../tool-error.ts"
import { type Command, type Ending, notesOn, processesOf, start, withNotes } from "./command.ts"
import { makeOutput, type Output } from "./output.ts"

/** A command that runs beside its agent. */
export interface Job {
  readonly id: string
  readonly command: Command
  /** Ends all that it started, with no message. */
  readonly stop: Effect.Effect<void>
  /** Done once `ending` is set. */
  readonly done: Deferred.Deferred<void>
  ending: Ending | "stopped" | undefined
  unread: Output
  /** Whether a call is waiting for it, and so will tell the model of its end. */
  awaited: boolean
}

const MAX_RUNNING = 32
const MAX_ENDED = 32
const UNREAD_CHARS = { head: 10_000, tail: 35_000 }
const REPORTED_CHARS = 2000
const TITLE_CHARS = 200

const SENDER = { kind: "extension", name: "jobs" } as const

const tables = new WeakMap<Agent, Map<string, Job>>()

/** An agent's jobs by id, oldest first. */
export const jobsOf = (agent: Agent): Map<string, Job> => {
  const jobs = tables.get(agent) ?? new Map<string, Job>()
  tables.set(agent, jobs)
  return jobs
}

/** The title of each job whose end the model has not been told of, by id. */
const outstanding = (agent: Agent): Memory<string> => agent.ctx.memory("jobs")
const counters = (agent: Agent): Memory<number> => agent.ctx.memory("job-counters")

/** A command on one short line. */
export const titleOf = ({ text }: Command): string => headOf(text.trim().replace(/\s+/g, " "), TITLE_CHARS)

const emptyOutput = (): Output => makeOutput(UNREAD_CHARS.head, UNREAD_CHARS.tail)

/** Starts a job and gives its id, which no other job of the session has had. */
export const startJob = (command: Command): Effect.Effect<string, ToolError | WakelineError> =>
  Effect.gen(function* () {
    const { agent } = command
    const jobs = jobsOf(agent)
    const ended = [...jobs.values()].filter(({ ending }) => ending !== undefined)
    if (jobs.size - ended.length >= MAX_RUNNING) {
      return yield* new ToolError(`${MAX_RUNNING} jobs are running, which is the limit. Stop one with the jobs tool.`)
    }
    for (const { id } of ended.slice(0, -MAX_ENDED)) jobs.delete(id)

    const number = (counters(agent).get("started") ?? 0) + 1
    const id = `job-${number}`
    yield* counters(agent).set({ started: number })
    yield* outstanding(agent).set({ [id]: titleOf(command) })

    const job: Job = {
      id,
      command,
      stop: Effect.suspend(() => Effect.all([end(job, "stopped"), running.stop, forget(agent, id)], { discard: true })),
      done: yield* Deferred.make<void>(),
      ending: undefined,
      unread: emptyOutput(),
      awaited: false,
    }
    const running = yield* Effect.onError(
      start(command, (text) => job.unread.append(text)),
      () => forget(agent, id),
    )
    jobs.set(id, job)

    // Not `ctx.work`, which would keep the agent from going idle for as long as a server runs.
    const watch = Effect.flatMap(running.ended, (ending) => report(job, ending))
    yield* Effect.forkIn(Effect.interruptible(watch), yield* processesOf(agent.ctx))
    return id
  }).pipe(Effect.uninterruptible)

/** What a job has written since this was last called, and how it stands. */
export const readJob = (job: Job): string => {
  const output = job.unread.text()
  job.unread = emptyOutput()
  return withNotes(output, standingOf(job, output))
}

/** Whether a job runs, or else how it ended. */
export const standingOf = ({ command, ending }: Job, output = ""): ReadonlyArray<string> => {
  if (ending === undefined) return ["Running"]
  return ending === "stopped" ? ["Stopped"] : notesOn(command, ending, output)
}

const end = (job: Job, ending: Ending | "stopped"): Effect.Effect<boolean> =>
  Effect.suspend(() => {
    job.ending ??= ending
    return Deferred.succeed(job.done, undefined)
  })

const forget = (agent: Agent, id: string): Effect.Effect<void> =>
  Effect.ignore(outstanding(agent).set({ [id]: undefined }))

/** A root is woken, as its user waits for what comes next. A child is not: a late turn would replace its answer. */
const report = Effect.fnUntraced(function* (job: Job, ending: Ending): Effect.fn.Return<void, WakelineError> {
  const { id, command, awaited } = job
  const { agent } = command
  const output = job.unread.text()
  if (!(yield* end(job, ending)) || awaited) return yield* forget(agent, id)

  const cut = output.length > REPORTED_CHARS ? ["This is the end of its output. The jobs tool reads the rest."] : []
  const tail = withNotes(output.slice(-REPORTED_CHARS).toWellFormed(), [...cut, ...standingOf(job, output)])
  const text = `${id} has ended: ${titleOf(command)}\n${tail}`
  const options = { id: endingOf(id), sender: SENDER }

  yield* Effect.retry(agent.parent ? agent.inject(text, options) : agent.steer(text, { ...options, unpark: false }), {
    schedule: Schedule.spaced("1 second"),
    while: ({ _tag }) => _tag === "StoreError" || _tag === "InboxFull",
  })
  yield* forget(agent, id)
}, Effect.ignore)

/** The inbox takes an id once, so a job whose end was reported just before a kill is not also reported as gone. */
const endingOf = (job: string): string => `ending:${job}`

/** Tells the model of the jobs that the log has as running and this process does not: after a restart, or in a fork. */
export const reportLostJobs = (agent: Agent): Effect.Effect<void> =>
  Effect.gen(function* () {
    for (const [id, title] of outstanding(agent).entries()) {
      if (jobsOf(agent).has(id)) continue

      const remedy = `Start it again if you need it: ${title}`
      const text = `${id} is gone, with its output, as the session was reopened. ${remedy}`
      yield* agent.inject(text, { id: endingOf(id), sender: SENDER })
      yield* forget(agent, id)
    }
  }).pipe(Effect.ignore)
