// What the harness asks of one fresh process.
import type { Name } from "../contenders/index.ts"
import type { Durability, Host } from "./host.ts"
import type { Script } from "./script.ts"

export interface Task {
  readonly probe:
    | "turn"
    | "agents"
    | "latency"
    | "idle"
    | "unloaded"
    | "open"
    | "replay"
    | "tokens"
    | "readers"
    | "fallAsleep"
    | "asleep"
    | "punctual"
    | "together"
  readonly steps: number
  readonly agents?: number
  readonly readers?: number
  /** `process` by default. */
  readonly durability?: Durability
  /** How long the scripted model takes to reply. */
  readonly waitMs?: number
  readonly contextWindow?: number
  /** The scripted server, for a model over HTTP. */
  readonly server?: string
}

export interface Job extends Task {
  readonly contender: Name
  /** Holds the database and nothing else. */
  readonly directory: string
}

export type Figures = Readonly<Record<string, number>>

export interface Trial extends Job {
  readonly script: Script
  /** Opens the contender on the job's database. */
  readonly start: () => Promise<Host>
}

/** Measures one contender, and throws unless the work was really done. */
export type Probe = (trial: Trial) => Promise<Figures>

/** The session of the workloads that have only one. */
export const SESSION = "measured"
