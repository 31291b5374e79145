import * as fs from "node:fs"
import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import * as Effect from "effect/Effect"
import * as Supervisor from "effect/Supervisor"
import { expect, test, vi } from "vitest"
import { makeRuntime, subagents, textOf } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { Handle } from "../src/agent/handle.ts"
import { delegatedBy } from "../src/subagent/worker.ts"
import { simpleTool, tempPath } from "./support.ts"

setFlagsFromString("--expose-gc")
const collectGarbage = runInNewContext("gc")

const ten = Array.from({ length: 10 }, (_, n) => ({ name: "task", input: { prompt: "work", background: n % 2 > 0 } }))
const model = scriptedModel(({ latest }) => (textOf(latest.at(-1).content) === "delegate" ? { calls: ten } : "done"))

const sizeOf = (task) => [...task.children].reduce((sum, child) => sum + sizeOf(child), 1)

const census = (root, fibers) => {
  const { host, registry, task, receipts, children, scopes } = Handle.live(root)
  return {
    registrations: Object.values(registry).map((kind) => kind?.items?.length),
    listeners: [host.news.listenerCount(`tree:${root.id}`), task.watch.waiters.size, receipts.awaited.size],
    agents: [
      host.directory.residents.size,
      children.size,
      delegatedBy(root).size,
      scopes.children.state.finalizers.size,
    ],
    tasks: sizeOf(host.task),
    fibers: Effect.runSync(fibers.value).length,
    descriptors: fs.readdirSync("/dev/fd").length,
    handles: process.getActiveResourcesInfo().filter((kind) => !["Timeout", "Immediate"].includes(kind)),
  }
}

test(
  "after 1,000 children, registrations, listeners, tasks, fibers and open handles are back where they started",
  () =>
    Effect.gen(function* () {
      const fibers = yield* Supervisor.track
      const runtime = yield* Effect.supervised(makeRuntime({ db: tempPath(), durability: "process", model }), fibers)
      const root = yield* runtime.agent({ id: "root", use: [subagents({ maxRunning: 7 })] })

      const children = []
      let mostFibers = 0
      root.ctx.descendants((ctx) => {
        children.push(new WeakRef(ctx.agent))
        mostFibers = Math.max(mostFibers, Effect.runSync(fibers.value).length)
        ctx.tool(simpleTool("own"))
        ctx.on(() => {})
      })
      const turn = (text) => Effect.all([root.followup(text), root.idle(), Effect.sleep("5 millis")])

      yield* turn("warm up")
      const before = census(root, fibers)
      for (let round = 0; round < 100; round++) yield* turn("delegate")

      expect(children).toHaveLength(1000)
      expect(mostFibers).toBeGreaterThan(before.fibers + 10)
      yield* Effect.promise(() => vi.waitFor(() => expect(census(root, fibers)).toEqual(before)))
      collectGarbage()
      expect(children.filter((child) => child.deref())).toEqual([])
    }).pipe(Effect.scoped, Effect.runPromise),
  180_000,
)
