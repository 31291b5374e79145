// What it means for the calling task to wait for an agent: a wait in the tree if that is a child, and else a deadlock.
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type * as Scope from "effect/Scope"
import { warn } from "../errors.ts"
import { waiterActivity } from "./activity.ts"
import { type Caller, currentCaller, type EndWait, type Task } from "./task.ts"

type Method = "idle" | "result" | "compact" | "events" | "spawn"
type End = EndWait | undefined

const DEADLOCK_AFTER_MS = 5000

/** Runs one of an agent's methods that wait, on behalf of the calling task. */
export const waitingFor = <A, E>(agent: Task, method: Method, effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.flatMap(FiberRef.get(currentCaller), (caller) =>
    caller ? Effect.scoped(Effect.zipRight(waitInScope(agent, method), effect)) : effect,
  )

/** The same, for as long as the scope lasts. */
export const waitInScope = (agent: Task, method: Method): Effect.Effect<unknown, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.map(
      FiberRef.get(currentCaller),
      (caller) => caller && onceAwaited(caller, () => begin(caller.task, agent, method)),
    ),
    (end) => Effect.ignore(end?.() ?? Effect.void),
  )

const onceAwaited = ({ awaited }: Caller, begin: () => End): End => {
  if (awaited === undefined) return begin()
  let isOver = false
  let end: End
  awaited.then(() => {
    if (!isOver) end = begin()
  })
  return () => {
    isOver = true
    return end?.()
  }
}

const begin = (task: Task, agent: Task, method: Method): End => {
  if (agent !== task.agent && agent.isWithin(task.agent)) {
    return task.wait({ reason: "child", activity: () => waiterActivity(agent.activity) })
  }
  if (!holdsUp(task, agent, method)) return undefined

  const timer = setTimeout(() => {
    if (task.isStopped) return
    warn(
      `Deadlock: ${task.spec.name} waits for ${method}() of ${agent.spec.name}, which waits for it in turn. ` +
        `Call ${method}() without awaiting it, or from outside the agent.`,
    )
  }, DEADLOCK_AFTER_MS)
  return () => void clearTimeout(timer)
}

/** `idle` waits for the whole subtree. A result or a summary waits only for what the agent's own loop waits for. */
const holdsUp = (task: Task, agent: Task, method: Method): boolean => {
  if (method === "events" || method === "spawn" || task.spec.kind === "service") return false
  return method === "idle" ? task.isWithin(agent) : task.agent === agent && task.spec.kind !== "work"
}
