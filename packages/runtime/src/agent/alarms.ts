// An open tree wakes itself. One that is not open is woken by `runtime/resume.ts`, or by its node.
import * as Effect from "effect/Effect"
import type { WakelineError } from "../errors.ts"
import { pauseForStore } from "../log/outage.ts"
import { firings, wakeTimeOf } from "../session/alarms.ts"
import { wantsTurn } from "../session/inbox.ts"
import { amend, type ClosedChild, withClosedChildren } from "./closed-children.ts"
import { inOrder } from "./inbox.ts"
import { unpause } from "./lifecycle.ts"
import type { LiveAgent } from "./live-agent.ts"

/** A timer stands still while the machine sleeps and misses a change of the clock, so a long wait is made of short ones. */
const LONGEST_SLEEP_MS = 10_000

/** Whether an alarm of the tree has passed. */
export const isOverdue = ({ state, host }: LiveAgent): boolean => (wakeTimeOf(state) ?? Infinity) <= host.now()

/** Logs every alarm of the tree that has passed. Mail goes first, since an answer or a withdrawal in it came in time. */
export const fireAlarms = (root: LiveAgent): Effect.Effect<void, WakelineError> => {
  const stage = (closed: ReadonlyArray<ClosedChild>, now: number): Effect.Effect<void, WakelineError> => {
    for (const child of closed) amend(child, ({ state }) => firings(state, now))
    for (const agent of root.subtree.toReversed()) {
      // A child's alarm that is still overdue belongs to a log that cannot be read. It is cleared, or it would fire for ever.
      const stale = agent.state.childAlarms.filter(({ at }) => at <= now)
      const events = [
        ...firings(agent.state, now),
        ...stale.map(({ child }) => ({ type: "child.alarm", child }) as const),
      ]
      if (events.length > 0) agent.journal.append(events)
    }
    return root.tree.writer.flush()
  }
  return inOrder(root, () => Effect.succeed(withClosedChildren(root, (closed) => stage(closed, root.host.now()))))
}

/** Fires the alarms of a tree that is open. A message that falls due ends a pause, as its send would have. */
export const wakeOpen = (root: LiveAgent): Effect.Effect<void, WakelineError> =>
  Effect.suspend(() => {
    const before = new Set(root.state.inbox)
    const hasNew = (): boolean => wantsTurn({ ...root.state, inbox: root.state.inbox.filter((m) => !before.has(m)) })
    return Effect.map(fireAlarms(root), () => void (hasNew() && unpause(root)))
  })

/** From its first alarm on, a root has a task that waits for the next. It counts as idle, so it keeps nothing loaded. */
export const watchAlarms = (root: LiveAgent): void => {
  const { task, journal, host } = root
  let seen = journal.durable
  let known = wakeTimeOf(seen)
  const wakeTime = (): number | undefined => {
    if (seen !== journal.durable) known = wakeTimeOf(journal.durable)
    seen = journal.durable
    return known
  }

  const round = Effect.suspend((): Effect.Effect<unknown> => {
    const at = wakeTime()
    const changed = task.watch.until(() => wakeTime() !== at)
    if (at === undefined) return changed
    const left = at - host.now()
    if (left > 0) return Effect.timeoutOption(changed, Math.min(left, LONGEST_SLEEP_MS))
    return Effect.catchAll(wakeOpen(root), () => pauseForStore)
  })
  const start = (): void =>
    void task.fork({ kind: "service", name: `The alarms of "${root.id}"`, activity: () => "idle" }, () =>
      Effect.forever(round),
    )

  if (known === undefined) task.watch.once(() => wakeTime() !== undefined, start)
  else start()
}
