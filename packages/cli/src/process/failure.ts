import * as Data from "effect/Data"
import * as Predicate from "effect/Predicate"

/** The exit codes, apart from those of signals. */
export const ExitCode = { done: 0, failed: 1, usage: 2, limit: 3 } as const

/** Ends a command with an exit code, and with a message unless that is empty. */
export class Failure extends Data.TaggedError("Failure")<{ readonly code: number; readonly message: string }> {}

/** The command line or the configuration must change. */
export const usageError = (message: string): Failure => new Failure({ code: ExitCode.usage, message })

/** The command was understood and did not succeed. */
export const failed = (message: string): Failure => new Failure({ code: ExitCode.failed, message })

const needsOtherInput = (error: unknown): boolean =>
  Predicate.isTagged(error, "InvalidInput") ||
  Predicate.isTagged(error, "UnknownSession") ||
  (Predicate.isTagged(error, "StoreError") && Predicate.hasProperty(error, "reason") && error.reason === "unusable")

/** The message and the exit code for anything that a command failed with or threw. */
export const toFailure = (error: unknown): Failure => {
  if (error instanceof Failure) return error

  const message = error instanceof Error ? error.message : String(error)
  return needsOtherInput(error) ? usageError(message) : failed(message)
}
