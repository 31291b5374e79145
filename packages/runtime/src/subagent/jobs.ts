// The assignments that are under way in this process.
import * as Deferred from "effect/Deferred"
import * as FiberId from "effect/FiberId"
import type { Agent } from "../api/agent.ts"
import type { WakelineError } from "../errors.ts"
import type { Assignment } from "./assignment.ts"
import type { Worker } from "./worker.ts"

/** An assignment, from the moment that it is asked for until its child is freed. */
export class Job {
  /** The child's id, once that is known. */
  child: string | undefined
  readonly started = Deferred.unsafeMake<Worker, WakelineError>(FiberId.none)
  readonly stopWanted = Deferred.unsafeMake<void>(FiberId.none)
  readonly done = Deferred.unsafeMake<void>(FiberId.none)

  constructor(readonly assignment: Assignment) {
    this.child = assignment.child
  }
}

// Not a field of the extension, since an agent may be given that twice: by an ancestor, and in its own `use`.
const underWay = new WeakMap<Agent, Map<string, Job>>()

/** An agent's jobs, by the call that asked for each. */
export const jobsOf = (parent: Agent): Map<string, Job> => {
  const jobs = underWay.get(parent) ?? new Map<string, Job>()
  underWay.set(parent, jobs)
  return jobs
}

/** The job that a child is busy with. */
export const jobOf = (parent: Agent, child: string): Job | undefined =>
  [...jobsOf(parent).values()].find((job) => job.child === child)
