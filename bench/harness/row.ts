// What a row of the table works with.
import type { Figures, Line } from "./line.ts"

/**
 * One measurement, which runs in a fresh process and throws unless the work was really done. Its parameters must be
 * JSON. The directory is its own, and is also the process's working directory.
 */
export type Probe<Params> = (params: Params, directory: string) => Promise<Figures>

/** The median of each figure, by the name of its case. A case that was not run is missing. */
export type Results = Readonly<Record<string, Figures>>

export interface Options<Params> {
  /** How many times each case is measured. 3 by default. */
  readonly repeats?: number
  /** Runs once for each case. Every measurement begins with a copy of the directory that it left. */
  readonly after?: Probe<Params>
}

export interface Bench {
  /** Picks the real size, or the tiny one that CI runs with `--quick`. */
  readonly size: <A>(real: A, tiny: A) => A
  /**
   * Measures the cases in turns. The probe must be `turn`, or an export of the row's file. A case named `pi-durable`
   * is run only when the peer takes part.
   */
  readonly compare: <Params>(
    probe: Probe<Params>,
    cases: Readonly<Record<string, Params>>,
    options?: Options<Params>,
  ) => Promise<Results>
  /** The address of the scripted provider. */
  readonly server: string
}

export type Row = (bench: Bench) => Promise<ReadonlyArray<Line>>
