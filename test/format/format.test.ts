// What a release stored must open, whole, in every later one. The model in these sessions was scripted.
import { copyFileSync, readFileSync } from "node:fs"
import { join } from "node:path"
import Sqlite from "better-sqlite3"
import * as Schema from "effect/Schema"
import { describe, expect, onTestFinished, test } from "vitest"
import { anthropic } from "wakeline"
import { SessionEvent } from "wakeline/effect"
import { collect, open, tempPath } from "../../packages/runtime/test/support.ts"
import { startProvider } from "../support/provider/index.ts"
import { pinnedAgent } from "./agent.ts"

const FORMATS = [{ version: 1, eventTypes: 39 }]

describe.each(FORMATS)("format $version", ({ version, eventTypes }) => {
  const pinned = (name) => join(import.meta.dirname, `v${version}`, name)
  const linesOf = (name) => readFileSync(pinned(name), "utf8").trimEnd().split("\n")

  describe.each(["database", "database without its snapshots", "export"])("the %s", (source) => {
    const load = async (model?) => {
      const db = tempPath()
      if (source !== "export") copyFileSync(pinned("sessions.sqlite"), db)
      if (source.includes("without")) new Sqlite(db).exec("DELETE FROM snapshots").close()
      const runtime = await open({ db, model, agents: { pinned: pinnedAgent } })
      if (source === "export") await runtime.import(readFileSync(pinned("export.jsonl")))
      return runtime
    }

    test("holds every type of event, each as it was written", async () => {
      const events = await collect((await load()).events("s", { follow: false, children: true }))
      expect(events).toEqual(linesOf("export.jsonl").flatMap((line) => JSON.parse(line).event ?? []))
      expect(new Set(events.map(({ type }) => type)).size).toBe(eventTypes)
      expect(events.every(Schema.is(SessionEvent))).toBe(true)
    })

    test("replays, and gives each request byte for byte", async () => {
      const runtime = await load()
      const requests = linesOf("requests.txt")
        .map((line) => /^(\S+) (\d+) (.*)/.exec(line).slice(1))
        .filter(([id]) => id !== "origin")
      expect(await runtime.replay("s")).toMatchObject({ sessions: 2, requests: requests.length, divergences: [] })
      for (const [id, n, body] of requests) expect(await runtime.request(id, Number(n))).toBe(body)
    })

    test("goes on with its ask, inbox, mail, memory, spills, ids and signed thinking", async () => {
      const provider = await startProvider([])
      onTestFinished(provider.close)
      const runtime = await load(anthropic({ apiKey: "key", baseURL: provider.url }))
      const agent = await runtime.agent({ id: "s" })

      await agent.answer((await agent.asks())[0].id, true)
      expect(await agent.result("queued")).toMatchObject({ reason: "completed" })
      expect(provider.refusals).toEqual([])
      expect(provider.requests[0].raw).toContain('"signature"')
      expect(provider.requests.map(({ latest }) => latest)).toEqual([
        expect.stringMatching(/paid.*paid.*in the mail/s),
        "Wait in the inbox.",
      ])

      expect(agent.ctx.memory("pinned").get("kept")).toEqual([1])
      expect(await agent.output(provider.requests[0].results[0].id)).toHaveLength(703)
      expect(await (await agent.followup("Again.", { id: "typed" })).result()).toMatchObject({ output: { n: 1 } })
      expect((await runtime.replay("s")).divergences).toEqual([])
    })
  })
})
