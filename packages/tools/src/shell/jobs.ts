// Background jobs. Their processes and output live in this process. The log knows only which were running.
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type { Agent, Memory, WakelineError } from "wakeline/effect"
import { Background, type Report } from "wakeline/port"
import { redact } from "../secrets.ts"
import { headOf } from "../text.ts"
import { ToolError } from "../tool-error.ts"
import { type Command, type Ending, notesOn, sandboxNotes, start, withNotes } from "./command.ts"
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

/** Each entry is a job's title. A job keeps no agent from going idle, since a server may run for good. */
const background = new Background<string>("jobs", false)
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

    const job: Job = {
      id,
      command,
      stop: Effect.suspend(() => Effect.all([end(job, "stopped"), running.stop], { discard: true })),
      done: yield* Deferred.make<void>(),
      ending: undefined,
      unread: emptyOutput(),
      awaited: false,
    }
    const running = yield* start(command, (text) => job.unread.append(text))
    jobs.set(id, job)

    const work = Effect.flatMap(running.ended, (ending) => reportOf(job, ending))
    yield* Effect.onError(background.start(agent, id, titleOf(command), work), () => job.stop)
    return id
  }).pipe(Effect.uninterruptible)

/** What a job has written since this was last called, and how it stands. */
export const readJob = (job: Job): string => {
  const output = job.unread.text()
  job.unread = emptyOutput()
  return withNotes(output, statusOf(job, output))
}

/** Whether a job runs, or else how it ended. */
export const statusOf = ({ command, ending }: Job, output = ""): ReadonlyArray<string> => {
  if (ending === undefined) return ["Running", ...sandboxNotes(command, false, output)]
  return ending === "stopped" ? ["Stopped"] : notesOn(command, ending, output)
}

const end = (job: Job, ending: Ending | "stopped"): Effect.Effect<boolean> =>
  Effect.suspend(() => {
    job.ending ??= ending
    return Deferred.succeed(job.done, undefined)
  })

/** A root is woken, as its user waits for what comes next. A child is not: a late turn would replace its answer. */
const reportOf = Effect.fnUntraced(function* (job: Job, ending: Ending): Effect.fn.Return<Report | undefined> {
  const { id, command, awaited } = job
  // A colour code in the middle of a secret has hidden it until now.
  const output = redact(command.workspace.secrets, job.unread.text())
  if (!(yield* end(job, ending)) || awaited) return undefined

  const cut = output.length > REPORTED_CHARS ? ["This is the end of its output. The jobs tool reads the rest."] : []
  const tail = withNotes(output.slice(-REPORTED_CHARS).toWellFormed(), [...cut, ...statusOf(job, output)])
  return { text: `${id} has ended: ${titleOf(command)}\n${tail}`, sender: SENDER, wakes: !command.agent.parent }
})

/** Tells the model of the jobs that the log has as running and this process does not: after a restart, or in a fork. */
export const reportLostJobs = (agent: Agent): Effect.Effect<void> =>
  Effect.forEach(background.cutOff(agent), ([id, title]) => {
    const text = `${id} is gone, with its output, as the session was reopened. Start it again if you need it: ${title}`
    return background.report(agent, id, { text, sender: SENDER, wakes: false })
  }).pipe(Effect.ignore)
