import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import { warn } from "../errors.ts"
import type { Core } from "./core.ts"
import { isBusy, isTreeDue, onlyWaitsForAnswers } from "./rest.ts"

/** How long one extension's finalizers, or one last write, may take. */
const PATIENCE = "5 seconds"

const setLife = (core: Core, life: Core["life"]): void => {
  core.life = life
  core.changed()
}

/** Lets the running steps of a subtree finish, for up to `ms`. */
export const drain = (core: Core, ms: number): Effect.Effect<void> =>
  Effect.suspend(() => {
    for (const agent of core.subtree) if (agent.life === "open") setLife(agent, "draining")
    return Effect.asVoid(Effect.timeoutOption(Effect.interruptible(core.watch.until(() => !isBusy(core))), ms))
  })

/** Closes a subtree. The work runs in a fiber of its own, so that it happens once, and to its end. */
export const close = (core: Core): Effect.Effect<void> =>
  Effect.suspend(() => {
    core.dueAtClose ??= core.parent ? undefined : isTreeDue(core) && !onlyWaitsForAnswers(core)

    // All stop at once, so that no tool sees its child close and logs that as a result.
    const closing = core.subtree.filter(({ isClosed }) => !isClosed)
    for (const agent of closing) agent.life = "closing"
    for (const { loop, activities, work } of closing) for (const fibers of [loop, activities, work]) fibers.interrupt()
    for (const agent of closing) core.host.fork(finish(agent))

    return core.watch.until(() => core.life === "closed")
  })

const finish = Effect.fnUntraced(function* (core: Core): Effect.fn.Return<void> {
  const { host, parent } = core
  const patiently = (effect: Effect.Effect<unknown, unknown>): Effect.Effect<unknown> =>
    Effect.timeoutOption(Fiber.await(host.fork(Effect.ignore(effect))), PATIENCE)

  core.changed()
  yield* Effect.all([core.loop.stop(), core.activities.stop(), core.work.stop()], { concurrency: "unbounded" })
  yield* core.watch.until(() => core.children.size === 0)

  parent?.log({ type: "child.closed", child: core.id })
  yield* patiently(core.writer.flush())
  const snapshot = core.journal.leave()
  if (snapshot) yield* patiently(snapshot)

  core.registry.revokeAll()
  for (const scope of core.scopes.splice(0).reverse()) {
    const report = (cause: Cause.Cause<never>) => Effect.sync(() => warn("A finalizer failed", Cause.squash(cause)))
    yield* patiently(Effect.catchAllCause(Scope.close(scope, Exit.void), report))
  }
  if (parent === undefined) yield* patiently(core.writer.release())

  core.receipts.close()
  host.directory.residents.delete(core.id)
  parent?.children.delete(core)
  setLife(core, "closed")
  host.news.emit(`tree:${core.root.id}`)
})
