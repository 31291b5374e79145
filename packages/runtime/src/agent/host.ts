import { EventEmitter } from "node:events"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as FiberRef from "effect/FiberRef"
import * as EffectRuntime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import * as Scheduler from "effect/Scheduler"
import * as Scope from "effect/Scope"
import type { AgentContext } from "../api/context.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import type { Model } from "../model/model.ts"
import type { Prices } from "../model/prices.ts"
import { Pace } from "../task/pace.ts"
import { currentCaller, type Fork, Task } from "../task/task.ts"
import { Directory } from "./directory.ts"
import type { DryRun } from "./dry-run.ts"
import type { Feed } from "./feed.ts"
import { sharedMemories } from "./shared.ts"
import { Streaming } from "./streaming.ts"

/** What the agents of one runtime share. */
export interface Host {
  readonly store: Store
  readonly shared: AgentContext["shared"]
  readonly model: Model | undefined
  readonly prices: Prices
  /** The root of the task tree, and the scope that each root agent's is forked from. */
  readonly task: Task
  readonly scope: Scope.Scope
  /** For the two kinds of fiber that outlive a stopped tree: its writer, and its close. */
  readonly fork: Fork
  readonly now: () => number
  readonly pace: Pace
  readonly directory: Directory
  /** Signals, under a root's id, that its tree has committed events or closed an agent. */
  readonly news: EventEmitter
  /** By root, for the trees that have readers here. */
  readonly feeds: Map<string, Feed>
  readonly streaming: Streaming
  readonly dryRun?: DryRun | undefined
  /** Its store is a copy that will be thrown away. */
  readonly isScratch?: boolean | undefined
  /** Whether a session is opened only to be examined. Its set-up runs, and its loop never does. */
  readonly isInert?: ((session: string) => boolean) | undefined
}

const oneQueue = Scheduler.make((task, priority) => Scheduler.defaultScheduler.scheduleTask(task, priority))

/** Effect's defaults give each fiber a task queue and metrics of its own, which cost more than a short fiber's work. */
const withLessOverhead = (runtime: EffectRuntime.Runtime<never>): EffectRuntime.Runtime<never> =>
  runtime.pipe(
    EffectRuntime.disableRuntimeFlag(RuntimeFlags.RuntimeMetrics),
    EffectRuntime.setFiberRef(FiberRef.currentScheduler, oneQueue),
    EffectRuntime.deleteFiberRef(currentCaller),
  )

/** Lists a session as due once its wake time has passed. The store cannot do that alone, as it has no clock. */
const withClock = (store: Store, now: () => number): Store => {
  const marked = (info: SessionInfo): SessionInfo =>
    (info.wakeAt ?? Infinity) <= now() ? { ...info, due: true } : info
  return {
    ...store,
    session: (id) => Effect.map(store.session(id), (info) => info && marked(info)),
    sessions: (query) =>
      Effect.suspend(() => Effect.map(store.sessions({ now: now(), ...query }), (found) => found.map(marked))),
  }
}

/** The agents' fibers get the caller's services and clock. The end of the caller's scope closes them all. */
export const makeHost = Effect.fnUntraced(function* (
  given: Pick<Host, "store" | "model" | "prices" | "dryRun" | "isInert" | "isScratch">,
  wallClock?: Pick<Host, "now">,
): Effect.fn.Return<Host, never, Scope.Scope> {
  const fork: Fork = EffectRuntime.runFork(withLessOverhead(yield* Effect.interruptible(Effect.runtime())))
  const clock = yield* Effect.clock
  const now = (): number => Math.floor(wallClock ? wallClock.now() : clock.unsafeCurrentTimeMillis())
  const task = Task.root(fork)
  const directory = new Directory()

  yield* Effect.addFinalizer(() => task.stopChildren())
  const scope = yield* Scope.fork(yield* Effect.scope, ExecutionStrategy.parallel)
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const root of directory.roots) root.stop()
      task.stop()
    }),
  )

  const news = new EventEmitter().setMaxListeners(0)
  const feeds = new Map<string, Feed>()
  return {
    ...given,
    store: withClock(given.store, now),
    shared: sharedMemories(given.store),
    task,
    scope,
    fork,
    now,
    pace: new Pace(),
    directory,
    news,
    feeds,
    streaming: new Streaming(feeds),
  }
})
