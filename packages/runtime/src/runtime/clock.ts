// A clock that a test moves by hand, and the runtime's side of it.
import * as Effect from "effect/Effect"
import { isOverdue, wakeOpen } from "../agent/alarms.ts"
import type { Host } from "../agent/host.ts"
import { idle } from "../agent/idle.ts"
import { checkTime } from "../api/message.ts"
import { InvalidInput } from "../errors.ts"
import type { SessionInfo } from "../log/store.ts"
import { wakeTimeOf } from "../session/alarms.ts"
import type { Sessions } from "./sessions.ts"

/** Where a runtime gets the time of day, in milliseconds since 1970. */
export interface Clock {
  readonly now: () => number
}

/** A clock that stands still until it is advanced. */
export interface TestClock extends Clock {
  /** Stops at each time at which something is due, and goes on once what that woke is idle. */
  readonly advance: (ms: number) => Promise<void>
}

/** A runtime, as a test clock sees it. */
interface AttachedRuntime {
  /** The times up to `until` at which it has something to wake. */
  readonly wakeTimes: (until: number) => Promise<ReadonlyArray<number>>
  readonly wake: () => Promise<unknown>
}

const attachedTo = new WeakMap<Clock, Set<AttachedRuntime>>()

/** A clock for `createRuntime({ clock })`. It begins at `start`, or at the present time. */
export const testClock = (start: Date | number = Date.now()): TestClock => {
  let now = checkTime(start, "The clock's start")
  const runtimes = new Set<AttachedRuntime>()
  const wakeAll = (): Promise<unknown> => Promise.all([...runtimes].map(({ wake }) => wake()))

  const advance = async (ms: number): Promise<void> => {
    if (!Number.isFinite(ms) || ms < 0) {
      throw new InvalidInput({ message: `The clock cannot advance by ${ms}. Give milliseconds, 0 or more.` })
    }
    const end = now + Math.round(ms)
    await wakeAll()
    while (now < end) {
      const times = await Promise.all([...runtimes].map(({ wakeTimes }) => wakeTimes(end)))
      now = times.flat().reduce((first, time) => (time > now ? Math.min(first, time) : first), end)
      await wakeAll()
    }
  }

  let last: Promise<unknown> = Promise.resolve()
  const clock: TestClock = {
    now: () => now,
    advance: (ms) => {
      const done = last.then(() => advance(ms))
      last = done.catch(() => {})
      return done
    },
  }
  attachedTo.set(clock, runtimes)
  return clock
}

/** Lets a test clock wake this runtime's open sessions, and the stored ones that it `resumes`, until it closes. */
export const attachClock = (
  clock: Clock,
  host: Host,
  sessions: Sessions,
  resumes: (session: SessionInfo) => boolean,
): void => {
  const runtimes = attachedTo.get(clock)
  if (runtimes === undefined) return
  const { store, directory } = host

  const stored = (now: number): Effect.Effect<ReadonlyArray<SessionInfo>> =>
    store.sessions({ due: true, now }).pipe(
      Effect.map((due) => due.filter((session) => sessions.definitions.has(session.definition) && resumes(session))),
      Effect.orElseSucceed(() => []),
    )
  const wakeTimes = (until: number): Effect.Effect<ReadonlyArray<number>> =>
    Effect.map(stored(until), (due) =>
      [...due.map(({ wakeAt }) => wakeAt), ...directory.roots.map(({ state }) => wakeTimeOf(state))].flatMap(
        (time) => time ?? [],
      ),
    )

  const wake = Effect.gen(function* () {
    const open = directory.roots.filter(isOverdue).map((root) => Effect.zipRight(wakeOpen(root), idle(root)))
    const closed = (yield* stored(host.now()))
      .filter(({ id, wakeAt = Infinity }) => wakeAt <= host.now() || !directory.has(id))
      .map(({ id }) => sessions.lend(id, {}, (root) => Effect.zipRight(wakeOpen(root), idle(root))))
    yield* Effect.forEach([...open, ...closed], Effect.ignore, { concurrency: 32, discard: true })
  })

  const runtime: AttachedRuntime = {
    wakeTimes: (until) => Effect.runPromise(wakeTimes(until)),
    wake: () => Effect.runPromise(wake),
  }
  runtimes.add(runtime)
  host.task.fork({ kind: "service", name: "The test clock" }, () =>
    Effect.onInterrupt(
      Effect.async<never>(() => {}),
      () => Effect.sync(() => runtimes.delete(runtime)),
    ),
  )
}
