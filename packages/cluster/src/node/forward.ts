// Gets a call to the node that runs its session, while nodes come and go.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { AgentClosed, StoreError, type WakelineError } from "wakeline/effect"
import { type Call, isFailure, isMoving, type Method } from "./calls.ts"

/** Makes a call on the node that runs a root session. */
export type Forward = (root: string, call: Call) => Effect.Effect<unknown, WakelineError>

/** These wait for the agent, so the time that they take says nothing about its node. */
const UNHURRIED: ReadonlyArray<Method> = ["idle", "compact"]
const AGAIN = Schedule.spaced("250 millis")

/** Tries `send` for `patienceMs`. When the scope ends, every call fails with `AgentClosed`. */
export const forwarding = Effect.fnUntraced(function* (
  send: (root: string, call: Call) => Effect.Effect<{ readonly value?: unknown }, unknown>,
  patienceMs: number,
): Effect.fn.Return<Forward, never, Scope.Scope> {
  const left = yield* Effect.acquireRelease(Effect.makeLatch(), (latch) => latch.open)

  return (root, call) => {
    const unanswered = new StoreError({
      reason: "unavailable",
      inDoubt: true,
      message:
        `The node that runs session "${root}" did not answer. ` +
        `See whether the ${call.method} took effect, and try again.`,
    })
    const isUnhurried = UNHURRIED.includes(call.method)

    const answered = Effect.suspend(() => send(root, call)).pipe(
      Effect.map(({ value }) => value),
      // A call to a node that has died or given up the shard can end in a defect or an interruption.
      Effect.catchAllCause((cause) =>
        Effect.fail(Option.getOrElse(Option.filter(Cause.failureOption(cause), isFailure), () => unanswered)),
      ),
      Effect.retry({
        while: (error) => error === unanswered || isMoving(error),
        schedule: isUnhurried ? AGAIN : Schedule.upTo(AGAIN, patienceMs),
      }),
      Effect.disconnect,
    )
    return Effect.raceFirst(
      Effect.zipRight(left.await, new AgentClosed({ session: call.session })),
      isUnhurried
        ? answered
        : Effect.timeoutFail(answered, { duration: patienceMs + 1000, onTimeout: () => unanswered }),
    )
  }
})
