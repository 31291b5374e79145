// The edge of the process: signals, the last message and the exit code.
import { constants } from "node:os"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { styleFor } from "../view/style.ts"
import { plain } from "../view/text.ts"
import { ExitCode, Failure, toFailure } from "./failure.ts"

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const

/** A signal that asks the process to stop. */
export type Signal = (typeof SIGNALS)[number]

const waiting: Array<(signal: Signal) => void> = []

/**
 * Waits for a signal. Only the latest waiter hears it, so a command can stop in its own way. A further signal
 * interrupts the command, and one more ends the process at once.
 */
export const nextSignal: Effect.Effect<Signal> = Effect.async((resume) => {
  const waiter = (signal: Signal): void => resume(Effect.succeed(signal))
  waiting.push(waiter)
  return Effect.sync(() => {
    if (waiting.includes(waiter)) waiting.splice(waiting.indexOf(waiter), 1)
  })
})

/** Ends a command with the code that a shell gives for this signal. */
export const stoppedBy = (signal: Signal): Failure =>
  new Failure({ code: 128 + constants.signals[signal], message: "" })

const exitWith = ({ code, message }: Pick<Failure, "code" | "message">): void => {
  const lastWords = message && `${styleFor(process.stderr).red("wakeline:")} ${plain(message)}\n`
  // Writes complete in order, so the callback means that all before it is out.
  process.stderr.write(lastWords, () => process.exit(code))
}

/** Runs a program as the whole process. Whatever goes wrong becomes one message and an exit code. */
export const runProcess = (program: Effect.Effect<void, unknown>): void => {
  // `print` hears of a failed write through its callback, and nobody can be told that stderr failed.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})
  process.on("uncaughtException", (error) => exitWith(toFailure(error)))

  for (const signal of SIGNALS) {
    process.on(signal, () => {
      const waiter = waiting.pop()
      if (waiter) waiter(signal)
      else process.exit(stoppedBy(signal).code)
    })
  }

  Effect.runFork(Effect.raceFirst(Effect.flatMap(nextSignal, stoppedBy), program)).addObserver((exit) =>
    exitWith(Exit.isSuccess(exit) ? { code: ExitCode.done, message: "" } : toFailure(Cause.squash(exit.cause))),
  )
}
