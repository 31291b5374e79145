import * as fs from "node:fs"
import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import { expect, test } from "vitest"
import { subagents, textOf } from "wakeline"
import { makeHost } from "../src/agent/host.ts"
import { openRoot } from "../src/agent/open.ts"
import { scriptedModel } from "../src/model/scripted.ts"
import { jobsOf } from "../src/subagent/jobs.ts"
import { simpleTool, tempPath } from "./support.ts"

setFlagsFromString("--expose-gc")
const collectGarbage = runInNewContext("gc")

const ten = Array.from({ length: 10 }, (_, n) => ({ name: "task", input: { prompt: "work", background: n % 2 > 0 } }))
const model = scriptedModel(({ latest }) => (textOf(latest.at(-1).content) === "delegate" ? { calls: ten } : "done"))

const census = (host, core) => ({
  registrations: ["tools", "sections", "projections", "listeners", "hooks", "forDescendants"].map(
    (shelf) => core.registry[shelf].items.length,
  ),
  listeners: [host.news.listenerCount(`tree:${core.id}`), core.watch.waiters.size, core.receipts.awaited.size],
  agents: [host.directory.residents.size, core.children.size, jobsOf(core.handle).size],
  fibers: Effect.runSync(Metric.value(Metric.fiberActive)).count,
  descriptors: fs.readdirSync("/dev/fd").length,
  handles: process.getActiveResourcesInfo().filter((kind) => !["Timeout", "Immediate"].includes(kind)),
})

test(
  "after 1,000 children, registrations, listeners, fibers and open handles are back where they started",
  () =>
    Effect.gen(function* () {
      const host = yield* makeHost({ db: tempPath(), durability: "process", model })
      const core = yield* openRoot(host, "root", { use: [subagents()] })
      const root = core.handle

      const children = []
      root.ctx.descendants((ctx) => {
        children.push(new WeakRef(ctx.agent))
        ctx.tool(simpleTool("own"))
        ctx.on(() => {})
      })
      const turn = (text) => Effect.zipRight(root.followup(text), root.idle())

      yield* turn("warm up")
      const before = census(host, core)
      for (let round = 0; round < 100; round++) yield* turn("delegate")

      expect(children).toHaveLength(1000)
      expect(before.fibers).toBeGreaterThan(0)
      expect(census(host, core)).toEqual(before)
      yield* Effect.sleep(0)
      collectGarbage()
      expect(children.filter((child) => child.deref())).toEqual([])
      yield* root.close()
    }).pipe(Effect.scoped, Effect.runPromise),
  180_000,
)
