// Work that must grow no faster than its input. These tests count the work, and never time it.
import Sqlite from "better-sqlite3"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test, vi } from "vitest"
import { scriptedModel } from "wakeline/testing"
import { MIGRATIONS, migrate } from "../src/log/sqlite/schema.ts"
import { sqliteStore } from "../src/log/sqlite/store.ts"
import { decide } from "../src/session/decide.ts"
import { foldAll } from "../src/session/fold.ts"
import { initialState } from "../src/session/state.ts"
import { sumOf } from "../src/transfer/recording.ts"
import { ASKS_OF_FORMAT_1 } from "./store-contract.ts"
import { ask, calls, collect, exported, gate, logOf, open, simpleTool, stage, tempPath } from "./support.ts"

const MB = 1024 * 1024
const lengthOf = (items) => items.reduce((sum, { body, bytes }) => sum + (body ?? bytes).length, 0)

/** A runtime that notes what goes to its store and what comes from it. */
const watched = async (script = () => "ok") => {
  const path = tempPath()
  const seen = { writes: [], reads: [], snapshots: 0 }
  const watch = (store) => ({
    ...store,
    read: (...args) => Effect.tap(store.read(...args), (rows) => void seen.reads.push(lengthOf(rows))),
    ...Object.fromEntries(
      ["append", "stage"].map((name) => [
        name,
        (lease, part) => {
          seen.writes.push(lengthOf([...part.rows, ...part.blobs]))
          seen.snapshots += part.snapshots?.length ?? 0
          return store[name](lease, part)
        },
      ]),
    ),
  })
  const db = { open: Effect.map(sqliteStore({ path, durability: "process" }), watch) }
  const runtime = await open({ db, durability: undefined, model: scriptedModel(script) })
  const raw = new Sqlite(path)
  onTestFinished(() => void raw.close())
  return { runtime, seen, raw, count: (table) => raw.prepare(`SELECT count(*) FROM ${table}`).pluck().get() }
}

const large = async (runtime) => {
  const agent = await runtime.agent({ id: "s" })
  for (let n = 0; n < 30; n++) await agent.ctx.emit("note", "é".repeat(100_000))
  await agent.ctx.putBlob(Buffer.from("a blob"))
  await ask(agent)
  await agent.close()
}

const image = [{ type: "image", mediaType: "image/png", data: "A".repeat(300_000) }]

test.each([
  ["images", (agent) => ask(agent, image), 0],
  ["queued messages", (agent) => agent.inject("x".repeat(300_000)), 0],
  ["memory", (agent, n) => agent.ctx.memory("m").set({ [n]: "x".repeat(300_000) }), 0],
  ["memory that is overwritten", (agent) => agent.ctx.memory("m").set({ key: `${Math.random()}`.padEnd(300_000) }), 2],
])("a snapshot is taken only where it spares reading: %s", async (_, grow, snapshots) => {
  const { runtime, seen } = await watched()
  const agent = await runtime.agent()
  for (let n = 0; n < 10; n++) await grow(agent, n)
  await agent.close()
  expect(seen.snapshots).toBe(snapshots)
})

test("delivering injects copies the inbox a fixed number of times", () => {
  let copied = 0
  // Every copy of the inbox is of this class too, and counts its length.
  class Counted extends Array {
    constructor(length) {
      super(length)
      copied += Math.max(1, length)
    }
  }
  const copiedFor = (length) => {
    const inject = (_, n) => ({ id: `${n}`, kind: "inject", sender: { kind: "user" }, content: [] })
    const state = { ...initialState, inbox: Counted.from({ length }, inject) }
    copied = 0
    expect(foldAll(state, decide(state, { kind: "begin" })).turn.messages).toHaveLength(length)
    expect(state.inbox).toHaveLength(length)
    return copied
  }
  expect(copiedFor(500)).toBeLessThan(3 * 500)
})

test("a large session is read, forked, exported and imported a part at a time", async () => {
  const [source, target] = [await watched(), await watched()]
  await large(source.runtime)
  await source.runtime.fork("s", { as: "f" })
  await Promise.all([source.runtime.messages("s"), source.runtime.request("s", 1), source.runtime.replay("s")])
  await target.runtime.import(source.runtime.export("f"))

  expect(await exported(target.runtime, "f")).toBe(await exported(source.runtime, "f"))
  expect((await logOf(target.runtime, "f", "custom")).length).toBe(30)
  for (const { seen } of [source, target]) expect(Math.max(...seen.reads, ...seen.writes)).toBeLessThan(MB)
})

test("an import that breaks off leaves nothing, and a delete erases all", async () => {
  const [source, { runtime, count }] = [await watched(), await watched()]
  await large(source.runtime)
  const lines = await collect(source.runtime.export("s"))
  async function* broken() {
    yield* lines.slice(0, -1)
    expect([count("events") > 0, await runtime.sessions()]).toEqual([true, []])
    throw new Error("the line went dead")
  }
  const left = () => ["events", "blobs", "unlisted", "leases"].map(count)

  await expect(runtime.import(broken())).rejects.toThrow(
    "cannot be read (the line went dead), and nothing was imported",
  )
  expect(left()).toEqual([0, 0, 0, 0])
  await runtime.delete(await runtime.import(lines.join("")))
  expect(left()).toEqual([0, 0, 0, 0])
})

test("an export whose session is deleted meanwhile fails, and does not pass a part for the whole", async () => {
  const { runtime } = await watched()
  await large(runtime)
  const reading = (async () => {
    for await (const line of runtime.export("s")) if (line.includes('"seq":1,')) await runtime.delete("s")
  })()
  await expect(reading).rejects.toMatchObject({ _tag: "UnknownSession" })
})

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(text, "utf16le").swap16()],
])("an import in %s may arrive a byte at a time", async (_, encode) => {
  const [{ runtime }, target] = [await stage(), await stage()]
  await (await runtime.agent({ id: "s" })).inject("é😀")
  const text = await exported(runtime, "s")
  async function* bytes() {
    for (const byte of encode(`\ufeff${text.replaceAll("\n", "\r\n")}`)) yield Uint8Array.of(byte)
  }
  expect(await exported(target.runtime, await target.runtime.import(bytes()))).toBe(text)
})

test("an export from between a background call's result and its message imports as due", async () => {
  const [{ runtime }, target] = [await stage([calls("slow")]), await stage()]
  const { hold, release } = gate()
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("slow", () => hold("ok"), { background: true })] })
  await ask(agent)
  release()
  await agent.idle()

  const lines = (await collect(runtime.export("s"))).map((line) => ({ ...JSON.parse(line), sum: undefined }))
  const cut = lines.slice(0, lines.findIndex(({ event }) => event?.type === "background.finished") + 1)
  let sum = ""
  const signed = [...cut, { end: true }].map((line) => {
    sum = sumOf(sum, line)
    return JSON.stringify({ ...line, sum })
  })
  expect(await target.runtime.session(await target.runtime.import(signed.join("\n")))).toMatchObject({ due: true })
})

test("the migration marks a session as asking only if an ask is open, and counts its mail", () => {
  const db = new Sqlite(":memory:")
  migrate(db, MIGRATIONS.slice(0, 1))
  for (const [no, { events }] of ASKS_OF_FORMAT_1.entries()) {
    db.prepare("INSERT INTO sessions VALUES (?, ?, '', NULL, '', NULL, 'null', 0)").run(no, `s${no}`)
    const put = db.prepare("INSERT INTO events VALUES ((? << 32) | ?, 0, ?, NULL, 0, ?)")
    for (const [index, event] of events.entries()) put.run(no, index + 1, event.type, JSON.stringify(event))
  }
  db.exec("INSERT INTO mail VALUES (1, 's0', 'a', 1, 'é'), (2, 's0', 'b', 0, 'x')")
  migrate(db, MIGRATIONS)

  const sessions = db.prepare("SELECT * FROM sessions ORDER BY no").all()
  expect(sessions.map(({ asking }) => asking === 1)).toEqual(ASKS_OF_FORMAT_1.map(({ asking }) => asking))
  expect(sessions[0]).toMatchObject({ mail_count: 2, mail_bytes: 3, mail_waking: 1 })
})

test("mail to a closed session does not go over the mail that waits", async () => {
  const statements = new Set()
  const { runtime, raw } = await watched()
  await (await runtime.agent({ id: "s" })).close()
  const prototype = Object.getPrototypeOf(raw.prepare("SELECT 1"))
  for (const method of ["get", "all"]) {
    const original = prototype[method]
    vi.spyOn(prototype, method).mockImplementation(function (...args) {
      statements.add(this.source)
      return original.apply(this, args)
    })
  }
  await runtime.send("s", "followup", "hello").finally(() => vi.restoreAllMocks())
  expect([...statements].filter((sql) => /(FROM|JOIN) mail\b/.test(sql))).toEqual([
    "SELECT 1 FROM mail WHERE session = ? AND id = ?",
  ])
})

test("a list of all sessions is read in pages", async () => {
  const { runtime, raw } = await watched()
  raw.exec(`
    WITH RECURSIVE n(no) AS (SELECT 1 UNION ALL SELECT no + 1 FROM n WHERE no < 1200)
    INSERT INTO sessions (no, id, root, title, params, tick) SELECT no, no, no, '', 'null', no / 250 FROM n;
    INSERT INTO events SELECT (no << 32) + 1, no, 'session.created', NULL, 0, '{}' FROM sessions`)
  const newestFirst = Array.from({ length: 1200 }, (_, n) => `${1200 - n}`)
  expect((await runtime.sessions()).map(({ id }) => id)).toEqual(newestFirst)
  expect((await runtime.sessions({ limit: 700 })).map(({ id }) => id)).toEqual(newestFirst.slice(0, 700))
})
