// Sending a signal to a session's tree. It travels as mail, so it needs neither the session's owner nor its definition.
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { checkId, checking, newId, refuseUnknown } from "../check.ts"
import { InvalidInput, UnknownSession, type WakelineError } from "../errors.ts"
import { NO_LIMITS, SIGNAL_LIMITS } from "../limits.ts"
import { toExactJson } from "../log/json.ts"
import { signalMail, signalsIn } from "../log/mail.ts"
import { findEvent } from "../log/read.ts"
import type { Signal } from "../log/records.ts"
import { commandKey } from "../log/rows.ts"
import { load } from "../session/journal.ts"
import type { SignalOptions, SignalReceipt } from "./runtime.ts"

/** Checks a signal and gives it an id. Throws `InvalidInput`. */
export const composeSignal = (name: string, value: unknown, options: SignalOptions, sent: number): Signal => {
  refuseUnknown(options, "id", "a signal")
  return {
    id: options.id === undefined ? newId() : checkId(options.id, "signal id"),
    name: checkId(name, "signal's name"),
    value: toExactJson(value ?? null, "the signal's value", SIGNAL_LIMITS.bytesEach),
    sent,
  }
}

/** Stores a signal as mail. Calls for one root must not overlap, or together they could exceed the limit. */
export const postSignal = Effect.fnUntraced(function* (
  { store, directory }: Host,
  root: string,
  signal: Signal,
): Effect.fn.Return<SignalReceipt, WakelineError> {
  const { id } = signal
  const letter = signalMail(root, signal)
  // Mail is dropped only once it is in the log, so in this order a signal cannot slip between the two.
  const mailed = signalsIn(yield* store.mail(root))
  if (mailed.some((other) => other.id === id) || (yield* findEvent(store, root, commandKey(letter.id)))) {
    return { id, outcome: "duplicate" }
  }

  const { state } = directory.residents.get(root) ?? (yield* load(store, root))
  const kept = [...new Map([...state.signals, ...mailed, signal].map((each) => [each.id, each])).values()]
  yield* checking(() => checkRoom(root, kept))

  const posted = yield* store.post(letter, NO_LIMITS)
  if (posted === "unknown") return yield* new UnknownSession({ session: root })
  return { id, outcome: posted === "posted" ? "accepted" : "duplicate" }
})

const checkRoom = (root: string, kept: ReadonlyArray<Signal>): void => {
  const { count, bytes } = SIGNAL_LIMITS
  if (kept.length <= count && Buffer.byteLength(JSON.stringify(kept)) <= bytes) return
  throw new InvalidInput({
    message: `Session "${root}" has too many signals that no wait has taken: the limit is ${count} signals and ${bytes} bytes. Send only those that a tool waits for.`,
  })
}
