// Waiting for a message's result by reading the log, whoever owns the session.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { follow } from "../agent/follow.ts"
import type { Host } from "../agent/host.ts"
import { firstResult, resultWithoutTurn, storedResult } from "../agent/receipts.ts"
import type { Result } from "../api/agent.ts"
import type { WakelineError } from "../errors.ts"
import { requireSession } from "../log/read.ts"
import type { Sessions } from "./sessions.ts"

/** The runtime's `result`. */
export const findResult = Effect.fnUntraced(function* (
  host: Host,
  sessions: Sessions,
  session: string,
  id: string,
  waitMs = Number.POSITIVE_INFINITY,
): Effect.fn.Return<Result | undefined, WakelineError> {
  const { seq } = yield* requireSession(host.store, session)
  // Mail is dropped only once it is in the log, so in this order a message cannot slip between the two.
  const isMail = (yield* host.store.mail(session)).some((mail) => mail.id === id)
  const stored = yield* storedResult(host.store, session, id)
  if (typeof stored === "object" || (stored === undefined && !isMail)) return stored

  const result = yield* Effect.timeoutOption(awaitResult(host, sessions, session, id, seq), waitMs)
  return Option.getOrElse(result, () => resultWithoutTurn("closed"))
})

/** Follows the log from `after` until it has the result. It is `closed` if the runtime closes or the read fails. */
export const awaitResult = (
  host: Host,
  sessions: Sessions,
  session: string,
  id: string,
  after: number,
): Effect.Effect<Result> =>
  Effect.gen(function* () {
    const stored = yield* storedResult(host.store, session, id)
    if (typeof stored === "object") return stored
    return (
      (yield* firstResult(
        follow(host, session, { after }, () => sessions.isClosed),
        id,
      )) ?? resultWithoutTurn("closed")
    )
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed(resultWithoutTurn("closed", message))))
