// How a durable call waits for a time or a signal, and how the log learns that the whole call is waiting.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { throughOutage } from "../log/outage.ts"
import type { Signal } from "../log/records.ts"
import { openCall } from "../session/calls.ts"
import type { Checkpoint } from "../session/state.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import type { LiveAgent } from "./live-agent.ts"

type Ending = Effect.Effect<Pick<Checkpoint, "value">, unknown>

/** Waits in `task` for a signal that was sent in time, or else for the wait's alarm, and logs which it was. */
export const awaitEnd = (
  agent: LiveAgent,
  task: Task,
  call: string,
  name: string,
  signal: string | undefined,
): Ending => {
  const { root } = agent
  const logged = (): Checkpoint | undefined =>
    openCall(agent.state, call)?.checkpoints?.findLast((point) => point.name === name)
  const until = logged()?.until ?? Number.POSITIVE_INFINITY
  const offered = (): Signal | undefined =>
    root.state.signals.find(({ name, sent }) => name === signal && sent <= until)
  const isOver = (): boolean => offered() !== undefined || logged()?.due === true

  const pause = Effect.suspend(() => {
    if (isOver()) return Effect.void
    const reason = signal === undefined ? "time" : "signal"
    return task.waitOn({ reason, activity: () => (isOver() ? "busy" : "waiting") }, root.task.watch.until(isOver))
  })

  // Finding a signal and taking it are one synchronous step, and both logs get their event in one commit.
  const end = Effect.suspend((): Ending => {
    if (task.isStopped) return Effect.interrupt
    // Another wait may have been quicker.
    if (!isOver()) return attempt
    const taken = offered()
    if (taken) root.log({ type: "signal.taken", id: taken.id })
    const outcome = { signal: taken?.id, value: taken?.value }
    return Effect.as(agent.log({ type: "wait.ended", call, name, ...outcome }), outcome)
  })
  const attempt: Ending = Effect.zipRight(pause, throughOutage(end))
  return attempt
}

/** While `run` lasts, logs whether the whole call is waiting. A crash in a wait does not count towards giving it up. */
export const loggingWaits = <A>(agent: LiveAgent, task: Task, id: string, run: Effect.Effect<A>): Effect.Effect<A> => {
  const update = (): void => {
    const call = openCall(agent.state, id)
    if (call === undefined || task.isStopped || agent.tree.writer.failure) return

    const { waitsFor } = task
    const reason = waitsFor === undefined || waitsFor === "time" || waitsFor === "signal" ? waitsFor : "child"
    if (reason === call.suspended) return
    agent.log(reason ? { type: "tool.suspended", call: id, reason } : { type: "tool.continued", call: id })
  }
  return Effect.acquireUseRelease(
    Effect.sync(() => task.watch.listen(update)),
    () => run,
    (stop) => Effect.sync(stop),
  )
}

/** The same for an idempotent call that is not durable, which is logged as waiting only while it awaits a child. */
export const logChildWaits = (agent: LiveAgent, call: string): TaskSpec["onWait"] => {
  let waits = 0
  return ({ reason }) => {
    if (reason !== "child") return undefined
    if (waits++ === 0) agent.log({ type: "tool.suspended", call, reason })
    return () => (--waits === 0 ? agent.log({ type: "tool.continued", call }) : undefined)
  }
}

/** Ends once the task has spent `ms` on anything but waiting. */
export const ranFor = Effect.fnUntraced(function* (task: Task, ms: number): Effect.fn.Return<void> {
  const isWaiting = (): boolean => task.waitsFor !== undefined
  const clock = yield* Effect.clock

  for (let left = ms; left > 0; ) {
    yield* task.watch.until(() => !isWaiting())
    const since = clock.unsafeCurrentTimeMillis()
    if (Option.isNone(yield* Effect.timeoutOption(task.watch.until(isWaiting), left))) return
    left -= clock.unsafeCurrentTimeMillis() - since
  }
})
