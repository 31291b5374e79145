// What a workload asks of a contender.
import type { Script } from "./script.ts"

export type Durability = "process" | "power"

/** The SQLite setting that matches each of wakeline's durabilities. */
export const SYNCHRONOUS: Record<Durability, string> = { process: "NORMAL", power: "FULL" }

export interface Setup {
  readonly db: string
  readonly durability: Durability
  readonly script: Script
  /** Ask the server at this address in place of the script's model. */
  readonly url?: string | undefined
  /** Compact to fit this many tokens. */
  readonly contextWindow?: number | undefined
}

export interface Session {
  /** Sends the prompt, and gives the turn's final answer. */
  turn(): Promise<unknown>
  /** The texts of the tool results that the model can see. */
  results(): Promise<ReadonlyArray<unknown>>
  /** Adds a note to the running turn, and resolves when that is acknowledged. */
  inject?(text: string): Promise<void>
}

export interface Host {
  /** Opens or creates a session. */
  open(id: string): Promise<Session>
  /** Runs a turn in a session that nothing holds, and resolves once it has left memory. */
  visit?(id: string): Promise<unknown>
  /** Replays a stored session, and gives the number of requests that matched. */
  replay?(id: string): Promise<number>
  countEvents?(id: string): Promise<number>
  close(): Promise<void>
}

export type Contender = (setup: Setup) => Promise<Host>
