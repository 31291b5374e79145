import { EventEmitter } from "node:events"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as EffectRuntime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import * as Scheduler from "effect/Scheduler"
import type * as Scope from "effect/Scope"
import type { WakelineError } from "../errors.ts"
import { sqliteStore } from "../log/sqlite/store.ts"
import { priceTable } from "../model/prices.ts"
import type { RuntimeOptions } from "../runtime/runtime.ts"
import { Pace } from "../task/pace.ts"
import type { Host } from "./core.ts"
import { Directory } from "./directory.ts"
import type { Fork } from "./fibers.ts"

const oneQueue = Scheduler.make((task, priority) => Scheduler.defaultScheduler.scheduleTask(task, priority))

/** Effect's defaults give each fiber a task queue and metrics of its own, which cost more than a short fiber's work. */
const frugal = (runtime: EffectRuntime.Runtime<never>): EffectRuntime.Runtime<never> =>
  runtime.pipe(
    EffectRuntime.disableRuntimeFlag(RuntimeFlags.RuntimeMetrics),
    EffectRuntime.setFiberRef(FiberRef.currentScheduler, oneQueue),
  )

/** Opens the store, and gathers what the agents of a runtime share. Their fibers get the caller's services. */
export const makeHost = Effect.fnUntraced(function* ({
  db,
  durability,
  model,
  prices,
}: RuntimeOptions): Effect.fn.Return<Host, WakelineError, Scope.Scope> {
  const store = yield* typeof db === "string" ? sqliteStore({ path: db, durability }) : db.open
  const fork: Fork = EffectRuntime.runFork(frugal(yield* Effect.interruptible(Effect.runtime())))
  const news = new EventEmitter().setMaxListeners(0)
  return { store, model, prices: priceTable(prices), fork, pace: new Pace(), directory: new Directory(fork), news }
})
