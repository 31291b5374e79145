// What a release stored must open, whole, in every later one. The model in these sessions was scripted.
import { copyFileSync, readFileSync } from "node:fs"
import Sqlite from "better-sqlite3"
import * as Schema from "effect/Schema"
import { describe, expect, onTestFinished, test } from "vitest"
import { anthropic, textOf } from "wakeline"
import { postgres } from "wakeline/cluster"
import { SessionEvent } from "wakeline/effect"
import { testClock } from "wakeline/testing"
import { collect, logOf, open, tempPath } from "../../packages/runtime/test/support.ts"
import { stage as commandLine } from "../support/cli.ts"
import { freePort, query, usePostgres } from "../support/postgres.ts"
import { startProvider } from "../support/provider/index.ts"
import { pinnedAgent } from "./agent.ts"
import { eventsIn, linesIn, pinnedIn, SCHEMA, VERSIONS } from "./files.ts"
import { commandsFor, HOUR, SHARED, START, waiter } from "./waiter.ts"

test("the latest format's sessions hold every type of event", () => {
  const events = ["export.jsonl", "waits.jsonl"].map(pinnedIn(VERSIONS.at(-1))).flatMap(eventsIn)
  expect(new Set(events.map(({ type }) => type))).toEqual(
    new Set(SessionEvent.members.map(({ fields }) => fields.type.literals[0])),
  )
})

describe.each(VERSIONS)("format %i", (version) => {
  const pinned = pinnedIn(version)
  const isEarlier = version < VERSIONS.at(-1)
  // Session "s" is in every format, and "w", which waits, from format 2 on.
  const roots = version === 1 ? { s: "export.jsonl" } : { s: "export.jsonl", w: "waits.jsonl" }

  const agents = { pinned: pinnedAgent, waiter: waiter() }
  const copied = () => {
    const db = tempPath()
    copyFileSync(pinned("sessions.sqlite"), db)
    return db
  }

  describe("the SQLite database", () => isWhole((options) => open({ db: copied(), agents, ...options })))

  test.runIf(isEarlier)("wakeline check leaves the SQLite database as it is, unless told to upgrade it", async () => {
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
    isWhole((options) => {
      const db = copied()
      new Sqlite(db).exec("DELETE FROM snapshots").close()
      return open({ db, agents, ...options })
    }))

  describe("the export", () =>
    isWhole(
      async (options) => {
        const runtime = await open({ db: tempPath(), agents, ...options })
        for (const file of Object.values(roots)) await runtime.import(readFileSync(pinned(file)))
        return runtime
      },
      { isExport: true },
    ))

  describe("the PostgreSQL dump", () => {
    const server = usePostgres()
    const restored = async () => {
      const url = await server.database()
      await query(url, readFileSync(pinned("postgres.sql"), "utf8"))
      return url
    }
    isWhole(async (options) => open({ db: postgres(await restored()), agents, ...options }))

    test.runIf(isEarlier)("is left as it is with upgrade: false", async () => {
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

  function isWhole(load, { isExport = false } = {}) {
    test("holds each event as it was written, replays, and gives each request byte for byte", async () => {
      const runtime = await load()
      const requests = linesIn(pinned("requests.txt")).map((line) => /^(\S+) (\d+) (.*)/.exec(line).slice(1))

      for (const [root, file] of Object.entries(roots)) {
        const events = await collect(runtime.events(root, { follow: false, children: true }))
        const bySession = (all) => all.toSorted((a, b) => a.session.localeCompare(b.session))
        expect(bySession(events)).toEqual(bySession(eventsIn(pinned(file))))
        expect(events.every(Schema.is(SessionEvent))).toBe(true)

        const own = requests.filter(([id]) => id.split(".")[0] === root)
        expect(await runtime.replay(root)).toMatchObject({ sessions: 2, requests: own.length, divergences: [] })
        for (const [id, n, body] of own) expect(await runtime.request(id, Number(n))).toBe(body)
      }
    })

    test("goes on with its ask, inbox, mail, memory, spills, ids and signed thinking", async () => {
      const provider = await startProvider([])
      onTestFinished(provider.close)
      const runtime = await load({ model: anthropic({ apiKey: "key", baseURL: provider.url }) })
      const listed = (await runtime.asks()).filter(({ session }) => session === "s")
      const agent = await runtime.agent({ id: "s" })
      expect(listed).toEqual(await agent.asks())

      await agent.answer(listed[0].id, true)
      expect(await agent.result("queued")).toMatchObject({ reason: "completed" })
      expect(provider.refusals).toEqual([])
      expect(provider.requests[0].raw).toContain('"signature"')
      expect(provider.requests.at(-1).raw.includes("eager_input_streaming")).toBe(version > 1)
      expect(provider.requests.map(({ latest }) => latest)).toEqual([
        expect.stringMatching(/paid.*paid.*in the mail/s),
        "Wait in the inbox.",
      ])

      expect(agent.ctx.memory("pinned").get("kept")).toEqual([1])
      expect(await agent.output(provider.requests[0].results[0].id)).toHaveLength(703)
      expect(await (await agent.followup("Again.", { id: "typed" })).result()).toMatchObject({ output: { n: 1 } })
      expect((await runtime.replay("s")).divergences).toEqual([])
    })

    if (version === 1) return
    test("goes on with its timers, schedules, steps, waits, signals, commands and shared memory", async () => {
      const provider = await startProvider([])
      onTestFinished(provider.close)
      const clock = testClock(START + HOUR)
      const runtime = await load({ model: anthropic({ apiKey: "key", baseURL: provider.url }), clock })
      const listed = (await runtime.sessions({ user: "ann", roots: true })).at(0)
      expect(listed).toMatchObject({ id: "w", wakeAt: START + 2 * HOUR, asking: true })
      // An export has neither shared memory nor commands.
      if (isExport) await Promise.all(commandsFor(runtime, (await runtime.inspect("w")).asks[0]).map((send) => send()))
      else expect(Object.fromEntries(await runtime.shared("user:ann").entries())).toEqual(SHARED)

      const agent = await runtime.agent({ id: "w" })
      await agent.idle()
      await clock.advance(12 * HOUR)
      const since = (await logOf(runtime, "w")).slice(listed.seq)
      const texts = (type) => since.filter((event) => event.type === type).map(({ content }) => textOf(content))

      expect(texts("background.finished").sort()).toEqual(["charged once, parcel", "refunded"])
      // The wake finds nothing parked.
      const applied = since.filter(({ type }) => type === "command.handled").map(({ applied }) => applied)
      expect(applied.sort()).toEqual([false, ...Array(7).fill(true)])
      expect(provider.requests.map(({ latest }) => latest).slice(-3)).toEqual(
        ["Edited by mail.", "Report.", "Set by mail."].map((text) => expect.stringContaining(text)),
      )
      expect(await runtime.signal("w", "shipped:2", "again", { id: "kept" })).toMatchObject({ outcome: "duplicate" })
      expect(await logOf(runtime, "w.child", "turn.ended")).toMatchObject([{ reason: "cancelled" }])
      expect(await runtime.inspect("w")).toMatchObject({ pending: [], waits: [], asks: [] })
      expect([provider.refusals, (await runtime.replay("w")).divergences]).toEqual([[], []])
    })
  }
})
