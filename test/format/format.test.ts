// What a release stored must open, whole, in every later one. The model in these sessions was scripted.
import { copyFileSync, readFileSync } from "node:fs"
import { join } from "node:path"
import Sqlite from "better-sqlite3"
import * as Schema from "effect/Schema"
import { describe, expect, onTestFinished, test } from "vitest"
import { anthropic } from "wakeline"
import { postgres } from "wakeline/cluster"
import { SessionEvent } from "wakeline/effect"
import { collect, open, tempPath } from "../../packages/runtime/test/support.ts"
import { stage as commandLine } from "../support/cli.ts"
import { freePort, query, usePostgres } from "../support/postgres.ts"
import { startProvider } from "../support/provider/index.ts"
import { pinnedAgent } from "./agent.ts"

const FORMATS = [{ version: 1, eventTypes: 39 }]

const SCHEMA = `
  SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable, column_default) AS part
    FROM information_schema.columns WHERE table_schema = 'wakeline'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'wakeline'
  UNION SELECT definition FROM pg_views WHERE schemaname = 'wakeline'
  UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'wakeline'::regnamespace
  ORDER BY part`

describe.each(FORMATS)("format $version", ({ version, eventTypes }) => {
  const pinned = (name) => join(import.meta.dirname, `v${version}`, name)
  const linesOf = (name) => readFileSync(pinned(name), "utf8").trimEnd().split("\n")

  const agents = { pinned: pinnedAgent }
  const copied = () => {
    const db = tempPath()
    copyFileSync(pinned("sessions.sqlite"), db)
    return db
  }

  describe("the SQLite database", () => isWhole((model) => open({ db: copied(), model, agents })))

  test("wakeline check leaves the SQLite database as it is, unless told to upgrade it", async () => {
    const { cli } = await commandLine([])
    const db = copied()
    expect(await cli(["check", "--db", db])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("earlier format"),
    })
    expect(readFileSync(db).equals(readFileSync(pinned("sessions.sqlite")))).toBe(true)
    expect((await cli(["check", "--db", db, "--upgrade"])).stdout).toContain("definition-missing")
  })

  test("the agent that made it raises no alarm in a replay or a check", async () => {
    const runtime = await open({ db: copied(), model: anthropic({ apiKey: "key" }), agents })
    await runtime.replay("s", { agent: pinnedAgent })
    expect((await runtime.check()).findings.filter(({ kind }) => kind !== "cache-lost")).toEqual([])
  })

  describe("the SQLite database without its snapshots", () =>
    isWhole((model) => {
      const db = copied()
      new Sqlite(db).exec("DELETE FROM snapshots").close()
      return open({ db, model, agents })
    }))

  describe("the export", () =>
    isWhole(async (model) => {
      const runtime = await open({ db: tempPath(), model, agents })
      await runtime.import(readFileSync(pinned("export.jsonl")))
      return runtime
    }))

  describe("the PostgreSQL dump", () => {
    const server = usePostgres()
    const restored = async () => {
      const url = await server.database()
      await query(url, readFileSync(pinned("postgres.sql"), "utf8"))
      return url
    }
    isWhole(async (model) => open({ db: postgres(await restored()), model, agents }))

    test("is left as it is with upgrade: false", async () => {
      const url = await restored()
      await expect(open({ db: postgres(url), upgrade: false })).rejects.toThrow(`earlier format ${version}`)
      expect(await query(url, "SELECT version FROM wakeline.format")).toEqual([{ version }])
    })

    test("has, once a node has joined it, the same tables and functions as a new database", async () => {
      const schemaOf = async (url) => {
        await open({ db: postgres(url, { runner: `127.0.0.1:${await freePort()}` }) })
        return query(url, SCHEMA)
      }
      expect(await schemaOf(await restored())).toEqual(await schemaOf(await server.database()))
    })
  })

  function isWhole(load) {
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
      const listed = await runtime.asks()
      const agent = await runtime.agent({ id: "s" })
      expect(listed).toEqual(await agent.asks())

      await agent.answer(listed[0].id, true)
      expect(await agent.result("queued")).toMatchObject({ reason: "completed" })
      expect(provider.refusals).toEqual([])
      expect(provider.requests[0].raw).toContain('"signature"')
      expect(provider.requests.at(-1).raw).not.toContain("eager_input_streaming")
      expect(provider.requests.map(({ latest }) => latest)).toEqual([
        expect.stringMatching(/paid.*paid.*in the mail/s),
        "Wait in the inbox.",
      ])

      expect(agent.ctx.memory("pinned").get("kept")).toEqual([1])
      expect(await agent.output(provider.requests[0].results[0].id)).toHaveLength(703)
      expect(await (await agent.followup("Again.", { id: "typed" })).result()).toMatchObject({ output: { n: 1 } })
      expect((await runtime.replay("s")).divergences).toEqual([])
    })
  }
})
