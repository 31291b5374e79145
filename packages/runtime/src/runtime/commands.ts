// Acting on a session by its id, whoever owns it. A command travels as mail, and the log then says what came of it.

import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { answered, checkAnswer } from "../agent/asks.ts"
import type { Host } from "../agent/host.ts"
import { collectMail, inboxFull } from "../agent/inbox.ts"
import { noScheduleForChild, tooManySchedules } from "../agent/schedules.ts"
import { checkContent } from "../api/message.ts"
import { checkSchedule } from "../api/schedule.ts"
import { checkId, checking, newId } from "../check.ts"
import { AgentClosed, type WakelineError } from "../errors.ts"
import { INBOX_LIMITS, NO_LIMITS } from "../limits.ts"
import { type Command, commandMail } from "../log/mail.ts"
import { findEvent, requireSession } from "../log/read.ts"
import { commandKey } from "../log/rows.ts"
import type { SessionInfo } from "../log/store.ts"
import { hasExpired } from "../session/calls.ts"
import { weightOf } from "../session/inbox.ts"
import { load } from "../session/journal.ts"
import { Mutexes } from "../task/mutex.ts"
import { inRealTime } from "../time.ts"
import { forkSession } from "../transfer/fork.ts"
import { deleteSession } from "./delete.ts"
import { inspect } from "./inspect.ts"
import type { Runtime } from "./runtime.ts"
import type { Sessions } from "./sessions.ts"
import { composeSignal, postSignal } from "./signals.ts"
import { collectUnownedMail } from "./unowned-mail.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>

const pause = inRealTime(Effect.sleep("25 millis"))
/** An owner lets go within a moment of being told to close. */
const WHILE_CLOSING = Schedule.upTo(Schedule.spaced("50 millis"), "30 seconds")

/** The runtime's commands. `resume` is called for a root that a command has left with work due and no owner. */
export const makeCommands = (
  host: Host,
  sessions: Sessions,
  resume: (root: SessionInfo) => Effect.Effect<void>,
): Pick<
  Runtime,
  "answer" | "signal" | "schedule" | "unschedule" | "cancel" | "wake" | "edit" | "withdraw" | "fork" | "delete"
> => {
  const { store, directory } = host
  const signalling = new Mutexes()

  /** Has a root's mail taken in now, unless it has an owner elsewhere, who polls for it. */
  const collect = Effect.fnUntraced(function* (root: string): Effect.fn.Return<void, WakelineError> {
    const resident = directory.residents.get(root)
    if (resident) return yield* collectMail(resident)
    if (directory.has(root) || (yield* store.isOwned(root))) return

    yield* Effect.catchTag(collectUnownedMail(host, root), "SessionBusy", () => Effect.void)
    const info = yield* requireSession(store, root)
    if (info.due) yield* resume(info)
  })

  /** Posts a command, and waits until the log says whether it had an effect. */
  const submit = Effect.fnUntraced(function* (
    command: Command,
    id: string = newId(),
  ): Effect.fn.Return<boolean, WakelineError> {
    const { session } = command
    if (sessions.isClosed) return yield* new AgentClosed({ session })
    const { root } = yield* requireSession(store, session)
    yield* store.post(commandMail(root, id, command), NO_LIMITS)

    while (true) {
      yield* collect(root)
      const outcome = yield* findEvent(store, root, commandKey(id))
      if (outcome?.type === "command.handled") return outcome.applied
      yield* pause
      if (sessions.isClosed) return yield* new AgentClosed({ session })
      yield* requireSession(store, root)
    }
  })

  const cancel = Effect.fnUntraced(function* (session: string): Effect.fn.Return<void, WakelineError> {
    const id = newId()
    yield* submit({ command: "cancel", session }, id)
    const { root } = yield* requireSession(store, session)
    // The mail that came before the cancel is dropped with it, and until then it lists the session as due.
    const isMail = Effect.map(store.mail(root), (mail) => mail.some((letter) => letter.id === id))
    const isCancelling = Effect.map(
      Effect.suspend(() => load(store, session)),
      ({ state }) => state.cancelling,
    )
    while (((yield* isMail) || (yield* isCancelling)) && (yield* store.isOwned(root))) yield* pause
  })

  const takeAndDelete = (session: string): Attempt<void> =>
    Effect.catchTag(deleteSession(store, session), "SessionBusy", () =>
      cancel(session).pipe(
        Effect.zipRight(submit({ command: "close", session })),
        Effect.zipRight(deleteSession(store, session)),
      ),
    ).pipe(Effect.retry({ while: ({ _tag }) => _tag === "SessionBusy", schedule: WHILE_CLOSING }), inRealTime)

  return {
    answer: Effect.fnUntraced(function* (session, id, answer, options) {
      const event = yield* checking(() => answered(id, answer, options))
      const ask = (yield* inspect(host, session)).asks.find((open) => open.id === id)
      if (ask === undefined || hasExpired(ask, host.now())) return false
      yield* checking(() => checkAnswer(ask, answer))
      return yield* submit({ command: "answer", session: ask.session, event })
    }),
    signal: Effect.fnUntraced(function* (session, name, value, options = {}) {
      const signal = yield* checking(() => composeSignal(name, value, options, host.now()))
      if (sessions.isClosed) return yield* new AgentClosed({ session })
      const { root } = yield* requireSession(store, session)
      const receipt = yield* signalling.run(root, postSignal(host, root, signal))
      // It is stored and marks the session due, so whoever opens that next takes it in.
      yield* Effect.ignore(collect(root))
      return receipt
    }),
    schedule: Effect.fnUntraced(function* (session, options) {
      const schedule = yield* checking(() => checkSchedule(options, host.now()))
      if ((yield* requireSession(store, session)).parent !== null) return yield* noScheduleForChild(session)
      const applied = yield* submit({ command: "schedule", session, schedule })
      const stored = (yield* load(store, session)).state.schedules.find(({ key }) => key === schedule.key)
      return stored ?? (applied ? schedule : yield* tooManySchedules(session))
    }),
    unschedule: (session, key) =>
      Effect.flatMap(
        checking(() => checkId(key, "schedule's key")),
        () => submit({ command: "unschedule", session, key }),
      ),
    fork: Effect.fnUntraced(function* (session, options = {}) {
      if (!options.moveTimers) return yield* forkSession(host, session, options)
      const { root } = yield* requireSession(store, session)
      // First for the timers that are still mail, and then for the mail that removes them all.
      yield* collectUnownedMail(host, root)
      return yield* Effect.zipLeft(forkSession(host, session, options), Effect.ignore(collectUnownedMail(host, root)))
    }),
    withdraw: (session, message) =>
      Effect.flatMap(inspect(host, session), ({ pending }) =>
        pending.some(({ id }) => id === message)
          ? submit({ command: "withdraw", session, message })
          : Effect.succeed(false),
      ),
    edit: Effect.fnUntraced(function* (session, message, given) {
      const content = yield* checking(() => checkContent(given))
      const { pending } = yield* inspect(host, session)
      const old = pending.find(({ id }) => id === message)
      if (old === undefined) return false

      const growth = weightOf({ ...old, content }) - weightOf(old)
      const bytes = pending.reduce((sum, waiting) => sum + weightOf(waiting), growth)
      if (growth > 0 && bytes > INBOX_LIMITS.bytes) return yield* inboxFull(session)
      return yield* submit({ command: "edit", session, message, content })
    }),
    wake: (session) => Effect.asVoid(submit({ command: "wake", session })),
    cancel,
    delete: (session, { force } = {}) => (force ? takeAndDelete(session) : deleteSession(store, session)),
  }
}
