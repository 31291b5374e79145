import { readFileSync, statSync, writeFileSync } from "node:fs"
import Sqlite from "better-sqlite3"
import * as Effect from "effect/Effect"
import * as TestContext from "effect/TestContext"
import { expect, test } from "vitest"
import { MIGRATIONS, migrate } from "../src/log/sqlite/schema.ts"
import { sqliteStore } from "../src/log/sqlite/store.ts"
import { writeSession } from "../src/transfer/write-tree.ts"
import { batch, connectTo, listing, row, storeContract } from "./store-contract.ts"
import { ask, logOf, open, stage, tempPath } from "./support.ts"

storeContract("SQLite", () => sqliteStore({ path: tempPath() }))

const withSqlite = (path, use) => {
  const db = new Sqlite(path)
  try {
    return use(db)
  } finally {
    db.close()
  }
}

test("a new database and its folders are for their owner alone", async () => {
  const path = tempPath("deep/er/log.db")
  await connectTo(sqliteStore({ path }))
  for (const file of [path, `${path}-wal`, `${path}/..`.replace("/log.db/..", "")])
    expect(statSync(file).mode & 0o077).toBe(0)
})

test.each([
  ["text", /other kind of file/, (path) => writeFileSync(path, "notes\n".repeat(999))],
  ["another program's database", /another program/, (path) => withSqlite(path, (db) => db.exec("CREATE TABLE t (a)"))],
  [
    "a newer format",
    new RegExp(`format ${MIGRATIONS.length + 1}.*Upgrade`),
    (path) => withSqlite(path, (db) => migrate(db, [...MIGRATIONS, "SELECT 1"])),
  ],
])("%s is refused by name and left untouched", async (_, reason, make) => {
  const db = tempPath()
  make(db)
  const before = readFileSync(db)
  await expect(open({ db })).rejects.toMatchObject({ _tag: "StoreError", message: expect.stringMatching(reason) })
  await expect(open({ db })).rejects.toThrow(db)
  expect(readFileSync(db)).toEqual(before)
})

test("migrations run once each, and a failed one changes nothing", () => {
  const steps = ["CREATE TABLE t (a)", "INSERT INTO t VALUES (1)"]
  withSqlite(tempPath(), (db) => {
    migrate(db, steps.slice(0, 1))
    migrate(db, steps)
    expect(() => migrate(db, [...steps, "INSERT INTO t VALUES (2); nonsense"])).toThrow()
    expect(db.prepare("SELECT a FROM t").pluck().all()).toEqual([1])
    expect(db.pragma("user_version", { simple: true })).toBe(2)
  })
})

test("a write waits for another's lock without blocking the event loop", async () => {
  const path = tempPath()
  const store = await connectTo(sqliteStore({ path }))
  const other = new Sqlite(path).exec("BEGIN IMMEDIATE")
  const claimed = store.claim("a")
  setTimeout(() => other.exec("COMMIT").close(), 30)
  expect(await claimed).toMatchObject({ root: "a" })
})

test("a write waits for another's lock in real time, though its caller's clock stands still", async () => {
  const path = tempPath()
  const store = await connectTo(Effect.provide(sqliteStore({ path }), TestContext.TestContext))
  const other = new Sqlite(path).exec("BEGIN IMMEDIATE")
  const claimed = store.claim("a")
  setTimeout(() => other.exec("COMMIT").close(), 30)
  expect(await claimed).toMatchObject({ root: "a" })
})

test("an owner that has been silent past its lease is replaced, and cannot append", async () => {
  const path = tempPath()
  const [silent, eager] = [await connectTo(sqliteStore({ path })), await connectTo(sqliteStore({ path, leaseMs: 20 }))]
  const lease = await silent.claim("a")
  await expect.poll(() => eager.claim("a")).toMatchObject({ root: "a" })
  await expect(silent.append(lease, batch({ listings: [listing("a")], rows: [row("a", 1)] }))).rejects.toMatchObject({
    _tag: "SessionBusy",
  })
})

test.each([
  ["damaged", "UPDATE events SET body = replace(body, 'go', 'no') WHERE place & 65535 = 2"],
  ["missing", "DELETE FROM events WHERE place & 65535 = 2"],
])("a %s event is reported by session and seq, and what came before it can be forked", async (how, sql) => {
  const { runtime, db } = await stage()
  const agent = await runtime.agent({ id: "s" })
  await ask(agent)
  await agent.close()
  withSqlite(db, (raw) => raw.exec(sql))
  await expect(runtime.agent({ id: "s" })).rejects.toThrow(`Event 2 of session "s" is ${how}`)
  await expect(logOf(runtime, "s")).rejects.toMatchObject({ reason: "damaged" })
  await runtime.fork("s", { at: 1, as: "saved" })
  expect(await ask(await runtime.agent({ id: "saved" }))).toMatchObject({ reason: "completed" })
})

test("a new session that another writer stores just before the claim is refused by name", async () => {
  const events = [{ session: "s", seq: 1, time: 1, type: "session.created" }]
  const write = (store) => writeSession(store, "s", events)
  const contested = Effect.flatMap(sqliteStore({ path: tempPath() }), (store) =>
    write({ ...store, claim: (root) => Effect.zipRight(write(store), store.claim(root)) }),
  )
  await expect(Effect.runPromise(Effect.scoped(contested))).rejects.toThrow(/exists already/)
})
