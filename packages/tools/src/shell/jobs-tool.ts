import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Agent, type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { ToolError } from "../tool-error.ts"
import { type Job, jobsOf, readJob, statusOf, titleOf } from "./jobs.ts"
import { SHORTEST_WAIT_MS } from "./sleeping.ts"

/** The `jobs` tool. */
export const jobsTool = (): Tool =>
  tool({
    name: "jobs",
    description:
      "List your background jobs, read what one has written since you last read it, or stop one. " +
      "If your answer depends on a job, read it with wait_ms first: the session may close once you have answered.",
    input: Argument.all({
      action: Schema.Literal("list", "read", "stop").annotations({ description: "What to do" }),
      id: Argument.optional(Schema.String.annotations({ description: "The job to read or stop, such as job-1" })),
      wait_ms: Argument.optional(Argument.count("Before reading, wait this long at most for the job to end")),
    }),
    run: ({ action, id, wait_ms }, { agent }) =>
      Effect.gen(function* () {
        if (action === "list") return list(agent)

        const job = jobsOf(agent).get(id ?? "")
        if (job === undefined) return yield* new ToolError(`Give the id of one of your jobs:\n${list(agent)}`)

        if (action === "stop") yield* job.stop
        else if (wait_ms !== undefined) yield* waitFor(job, wait_ms)
        return { content: readJob(job), waited: job.ending === undefined && (wait_ms ?? 0) >= SHORTEST_WAIT_MS }
      }),
  })

const list = (agent: Agent): string =>
  [...jobsOf(agent).values()].map((job) => `${job.id} [${statusOf(job)[0]}] ${titleOf(job.command)}`).join("\n") ||
  "(no jobs)"

const waitFor = (job: Job, ms: number): Effect.Effect<unknown> => {
  const mark = (awaited: boolean): Effect.Effect<void> =>
    Effect.sync(() => {
      job.awaited = awaited
    })
  return Effect.acquireUseRelease(
    mark(true),
    () => Effect.timeoutOption(Deferred.await(job.done), ms),
    () => mark(false),
  )
}
