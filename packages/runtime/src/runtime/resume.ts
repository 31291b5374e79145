// Opens the sessions that have work due and no owner. None of them, however broken or slow, holds up the others.

import * as Arr from "effect/Array"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { AgentClosed, SessionBusy, warn } from "../errors.ts"
import { isOutage } from "../log/outage.ts"
import type { SessionInfo } from "../log/store.ts"
import { inRealTime } from "../time.ts"
import { poll } from "./polling.ts"
import type { Sessions } from "./sessions.ts"

const EVERY_MS = 500
const ROUND_MS = 1000
/** How many open at a time. One that takes longer than `SLOW_MS` goes on, and gives up its place. */
const AT_A_TIME = 32
const SLOW_MS = 1000
const LONGEST_BACKOFF_MS = 60_000

interface Backoff {
  readonly waitMs: number
  readonly until: number
}

/** Keeps opening the due sessions that `picks` accepts. One that fails to open is tried again less and less often. */
export const resumeDue = (host: Host, sessions: Sessions, picks: (session: SessionInfo) => boolean): void => {
  const { store, directory, task } = host
  const broken = new Map<string, Backoff>()

  const backOff = (id: string, error: unknown): void => {
    if (error instanceof SessionBusy || error instanceof AgentClosed) return
    const earlier = broken.get(id)
    if (earlier === undefined) warn(`Session "${id}" could not be resumed`, error)
    const waitMs = earlier && !isOutage(error) ? Math.min(2 * earlier.waitMs || ROUND_MS, LONGEST_BACKOFF_MS) : 0
    broken.set(id, { waitMs, until: Date.now() + waitMs })
  }

  const resume = (session: SessionInfo): Effect.Effect<unknown> => {
    const { id, wakeAt = Infinity } = session
    const open = wakeAt <= host.now() ? sessions.wake(id) : sessions.lend(id, {}, () => Effect.void)
    const opening = task.fork({ kind: "service", name: `Resuming "${id}"` }, () =>
      Effect.suspend(() => (picks(session) ? open : Effect.void)).pipe(
        Effect.matchCause({
          onSuccess: () => broken.delete(id),
          onFailure: (cause) => backOff(id, Cause.squash(cause)),
        }),
      ),
    )
    return opening.hasEnded ? Effect.void : inRealTime(Effect.timeoutOption(opening.ended, SLOW_MS))
  }

  const isCandidate = ({ id, definition }: SessionInfo): boolean =>
    sessions.definitions.has(definition) && !directory.has(id) && (broken.get(id)?.until ?? 0) <= Date.now()

  // A round ends after a second, and the next takes first what has fallen due since. So no backlog delays new work.
  let backlog = new Set<string>()
  const round = Effect.flatMap(store.sessions({ due: true }), (due) => {
    const [fresh, old] = Arr.partition(due.filter(isCandidate), ({ id }) => backlog.has(id))
    const end = Date.now() + ROUND_MS
    backlog = new Set()
    return Effect.forEach(
      [...fresh, ...old],
      (session) =>
        Effect.suspend(() => (Date.now() < end ? resume(session) : Effect.sync(() => backlog.add(session.id)))),
      { concurrency: AT_A_TIME, discard: true },
    )
  })
  // Unlike the other polls, this one keeps the process alive.
  const pause = inRealTime(Effect.suspend(() => Effect.sleep(backlog.size > 0 ? 10 : EVERY_MS)))
  poll(host, "Resuming sessions", pause, round)
}

/** Opens a session that has work due, if this runtime has its definition and nobody else is quicker. */
export const resumeHere =
  (sessions: Sessions) =>
  ({ id, definition }: SessionInfo): Effect.Effect<void> =>
    sessions.definitions.has(definition)
      ? Effect.catchAll(
          sessions.lend(id, {}, () => Effect.void),
          (error) =>
            error._tag === "SessionBusy" || error._tag === "AgentClosed"
              ? Effect.void
              : Effect.sync(() => warn(`Session "${id}" could not be resumed`, error)),
        )
      : Effect.void
