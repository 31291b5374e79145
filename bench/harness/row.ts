// What a row of the table asks of the harness.
import type { Name } from "../contenders/index.ts"
import type { Figures, Task } from "../probe/job.ts"
import type { Line } from "./line.ts"

export const FULL = {
  steps: 1000,
  longSteps: 10_000,
  httpSteps: 200,
  agents: 1000,
  idleAgents: 10_000,
  sleepers: 100_000,
  events: 100_000,
}
export const QUICK: Sizes = {
  steps: 100,
  longSteps: 1000,
  httpSteps: 20,
  agents: 50,
  idleAgents: 1000,
  sleepers: 3000,
  events: 4000,
}

export type Sizes = typeof FULL

/** The contenders of a comparison, and how many times each is measured. */
export type Field = Readonly<Partial<Record<Name, number>>>

/** The median of each figure, by contender. */
export type Results = Readonly<Record<string, Figures>>

export interface Bench {
  readonly sizes: Sizes
  /** Runs a task in fresh processes. With `after`, each begins with a copy of the database that that task left. */
  readonly compare: (task: Task, field: Field, after?: Task) => Promise<Results>
  /** Times fresh processes from their spawn to their first model request. */
  readonly launch: (args: Readonly<Partial<Record<Name, ReadonlyArray<string>>>>, field: Field) => Promise<Results>
  /** The address of the scripted server. */
  readonly server: string
}

export type Row = (bench: Bench) => Promise<ReadonlyArray<Line>>
