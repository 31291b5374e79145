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
const UNTIMED: ReadonlyArray<Method> = ["idle", "compact"]
const AGAIN = Schedule.spaced("250 millis")

/** Tries `send` for `timeoutMs`. When the scope ends, every call fails with `AgentClosed`. */
export const forwarding = Effect.fnUntraced(function* (
  send: (root: string, call: Call) => Effect.Effect<{ readonly value?: unknown }, unknown>,
  timeoutMs: number,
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
    const isUntimed = UNTIMED.includes(call.method)

    const answered = Effect.suspend(() => send(root, call)).pipe(
      Effect.map(({ value }) => value),
      // A call to a node that has died or given up the shard can end in a defect or an interruption.
      Effect.catchAllCause((cause) =>
        Effect.fail(Option.getOrElse(Option.filter(Cause.failureOption(cause), isFailure), () => unanswered)),
      ),
      Effect.retry({
        while: (error) => error === unanswered || isMoving(error),
        schedule: isUntimed ? AGAIN : Schedule.upTo(AGAIN, timeoutMs),
      }),
      Effect.disconnect,
    )
    return Effect.raceFirst(
      Effect.zipRight(left.await, new AgentClosed({ session: call.session })),
      isUntimed ? answered : Effect.timeoutFail(answered, { duration: timeoutMs + 1000, onTimeout: () => unanswered }),
    )
  }
})
