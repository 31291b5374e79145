// What passes between `run_code` and the thread that runs a program.

/** A program and its caps. */
export interface Program {
  readonly code: string
  readonly memoryBytes: number
  readonly cpuMs: number
  readonly maxCalls: number
}

/** A call that the program makes, or its end. */
export type FromProgram =
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly json: string }
  | { readonly type: "ended"; readonly text: string; readonly isError: boolean }

/** The result of the call with this `id`. */
export interface ToProgram {
  readonly id: number
  readonly text: string
  readonly isError: boolean
}
