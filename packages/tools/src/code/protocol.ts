// What passes between `run_code` and the thread that runs a program.

export interface Job {
  readonly code: string
  readonly memoryBytes: number
  readonly cpuMs: number
  readonly maxCalls: number
}

export type FromProgram =
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly json: string }
  | { readonly type: "ended"; readonly text: string; readonly isError: boolean }

export interface ToProgram {
  readonly id: number
  readonly text: string
  readonly isError: boolean
}
