import * as Effect from "effect/Effect"
import { styleFor } from "../view/style.ts"
import { plain } from "../view/text.ts"
import { ExitCode, Failure, failed } from "./failure.ts"

// A reader that has seen enough, as `head` does, ends the command and is no error.
const writeFailure = (error: NodeJS.ErrnoException): Failure =>
  error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED"
    ? new Failure({ code: ExitCode.done, message: "" })
    : failed(`Cannot write the output: ${error.message}`)

/** Writes to stdout, and waits until the system has taken the text. */
export const print = (text: string | Uint8Array): Effect.Effect<void, Failure> =>
  Effect.async((resume) => {
    process.stdout.write(text, (error) => resume(error ? Effect.fail(writeFailure(error)) : Effect.void))
  })

/** Goes on when the reader of stdout has gone, for a command whose exit code still has something to say. */
export const evenIfUnread = <E>(printing: Effect.Effect<void, E>): Effect.Effect<void, E> =>
  Effect.catchAll(printing, (error) =>
    error instanceof Failure && error.code === ExitCode.done ? Effect.void : Effect.fail(error),
  )

/** Writes a value to stdout as one line of JSON. */
export const printJson = (value: unknown): Effect.Effect<void, Failure> => print(`${JSON.stringify(value)}\n`)

/** Tells the person something on stderr, where it stays out of a command's result. */
export const note = (message: string): Effect.Effect<void> =>
  Effect.sync(() => {
    process.stderr.write(`${styleFor(process.stderr).dim(plain(message))}\n`)
  })
