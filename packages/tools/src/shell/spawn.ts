// Node's child processes and their events, as effects.
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process"
import * as Deferred from "effect/Deferred"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import { ToolError } from "../tool-error.ts"

/** Runs a script of `sh` with its arguments, in a Unix session of its own. */
export const startShell = (
  args: ReadonlyArray<string>,
  options: SpawnOptions,
): Effect.Effect<ChildProcess, ToolError> =>
  Effect.async((resume) => {
    const fail = (error: unknown): void =>
      resume(new ToolError(`No shell could start in ${options.cwd} (${error}). Check that it is a directory.`))
    try {
      const child = spawn("/bin/sh", ["-c", ...args], { ...options, detached: true })
      child.once("spawn", () => resume(Effect.succeed(child))).on("error", fail)
    } catch (error) {
      // Node throws some failures and emits others.
      fail(error)
    }
  })

/** Subscribes now, and gives an effect that waits for the first value. */
export const whenEmitted = <A = void>(
  subscribe: (done: (value: A) => void) => unknown,
): Effect.Effect<Effect.Effect<A>> =>
  Effect.map(Deferred.make<A>(), (deferred) => {
    subscribe((value) => Deferred.unsafeDone(deferred, Effect.succeed(value)))
    return Deferred.await(deferred)
  })

/** Waits, but only so long, also in the finalizer of a fiber that was interrupted. A failure ends the wait. */
export const atMost = (wait: Effect.Effect<unknown, unknown>, timeout: Duration.DurationInput): Effect.Effect<void> =>
  wait.pipe(Effect.interruptible, Effect.timeout(timeout), Effect.ignore)
