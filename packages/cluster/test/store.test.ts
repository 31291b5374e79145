import { basename } from "node:path"
import { inspect } from "node:util"
import * as Effect from "effect/Effect"
import * as TestContext from "effect/TestContext"
import Pg from "pg"
import { expect, onTestFinished, test } from "vitest"
import { postgres } from "wakeline/cluster"
import { freePort, PASSWORD, query, usePostgres } from "../../../test/support/postgres.ts"
import { ASKS_OF_FORMAT_1, batch, connectTo, listing, row, storeContract } from "../../runtime/test/store-contract.ts"
import { ask, calls, exported, logOf, open, simpleTool, stage } from "../../runtime/test/support.ts"
import { connect, serverAt } from "../src/postgres/connection.ts"
import { migrate } from "../src/postgres/migrate.ts"
import { dueAndUnowned } from "../src/postgres/reads.ts"
import { MIGRATIONS } from "../src/postgres/schema.ts"
import { faultyNetwork } from "./network.ts"

const server = usePostgres()

storeContract("PostgreSQL", async () => postgres(await server.database()).open)

const first = (id) => batch({ listings: [listing(id)], rows: [row(id, 1)] })
const everythingIn = (error) =>
  [error, error.cause]
    .map((part) => `${JSON.stringify(part)} ${inspect(part, { depth: null, showHidden: true })}`)
    .join()
const refusal = (db) => open({ db }).then(expect.unreachable, (error) => error)

test("appends to many trees share commits", async () => {
  const url = await server.database()
  const store = await connectTo(postgres(url).open)
  const leases = await Promise.all(Array.from({ length: 50 }, (_, n) => store.claim(`s${n}`)))
  await Promise.all(leases.map((lease) => store.append(lease, first(lease.root))))
  const [{ events, commits }] = await query(
    url,
    "SELECT count(*)::int AS events, count(DISTINCT xmin::text)::int AS commits FROM wakeline.events",
  )
  expect(events).toBe(50)
  expect(commits).toBeLessThanOrEqual(2)
})

test.each([
  ["an empty database", "SELECT"],
  ["one that publishes its changes", "CREATE PUBLICATION everything FOR ALL TABLES"],
  ["one that is serializable by default", "ALTER DATABASE NAME SET default_transaction_isolation = serializable"],
])("of several stores that start at once on %s, all open and one gets the tree", async (_, setUp) => {
  const url = await server.database()
  await query(url, setUp.replace("NAME", basename(url)))
  const stores = await Promise.all(Array.from({ length: 5 }, () => connectTo(postgres(url).open)))
  const claims = await Promise.allSettled(stores.map((store) => store.claim("a")))
  expect(claims.map(({ reason }) => reason?._tag).sort()).toEqual([...Array(4).fill("SessionBusy"), undefined])
})

test("a session of many parts is imported and forked whole, and an import that is cut leaves nothing", async () => {
  const [{ runtime }, url] = [await stage(), await server.database()]
  const agent = await runtime.agent({ id: "s" })
  for (let n = 0; n < 10; n++) await agent.ctx.emit("note", "é".repeat(200_000))
  await agent.ctx.putBlob(Buffer.alloc(600_000))
  const [text, target] = [await exported(runtime, "s"), await open({ db: postgres(url), durability: undefined })]

  await expect(target.import(text.slice(0, -9))).rejects.toThrow("nothing was imported")
  const left = ["events", "blobs", "unlisted"].map((table) => `SELECT FROM wakeline.${table}`).join(" UNION ALL ")
  expect(await query(url, left)).toEqual([])
  expect(await exported(target, await target.import(text))).toBe(text)
  expect(await logOf(target, (await target.fork("s")).id, "custom")).toHaveLength(10)
})

/** Runs `use(sql, server)` on one connection. */
const connected = (url, use) =>
  Effect.flatMap(serverAt(url, 10_000), (at) => Effect.flatMap(connect(at, { max: 1 }), (sql) => use(sql, at))).pipe(
    Effect.scoped,
    Effect.runPromise,
  )

test("a node finds the due sessions with no owner without reading those that run", async () => {
  const url = await server.database()
  const [alive, dead] = [await connectTo(postgres(url).open), await connectTo(postgres(url, { leaseMs: 1e6 }).open)]
  const start = async (store, id) => {
    const lease = await store.claim(id)
    await store.append(lease, { ...first(id), listings: [listing(id, { definition: "d" })], due: true })
    return lease
  }
  await Promise.all(Array.from({ length: 1000 }, (_, n) => start(alive, `s${n}`)))
  await alive.release(await start(alive, "released"))
  await dead.stage(await start(dead, "orphan"), { rows: [row("half", 1)], blobs: [] })
  await query(url, "UPDATE wakeline.owners SET lease = '0' WHERE lease > '100 s'; ANALYZE")

  const [found, [{ read }]] = await connected(url, (sql, at) =>
    sql.withTransaction(
      Effect.all([
        dueAndUnowned(sql, at, ["d"], 0),
        sql`SELECT sum(seq_tup_read + idx_tup_fetch)::int AS read FROM pg_stat_xact_user_tables`,
      ]),
    ),
  )
  expect(found.map(({ id }) => id).sort()).toEqual(["orphan", "released"])
  expect(read).toBeLessThan(100)

  // What the dead owner had staged goes too.
  await alive.sweep()
  const left = "SELECT count(*)::int FROM wakeline.events WHERE session NOT IN (SELECT no FROM wakeline.sessions)"
  expect(await query(url, left)).toEqual([{ count: 0 }])
})

test("the migration marks a session as asking only if an ask is open, and counts its mail", async () => {
  const url = await server.database()
  const sessions = await connected(url, (sql, at) =>
    Effect.gen(function* () {
      yield* migrate(sql, at, MIGRATIONS.slice(0, 1))
      for (const [index, { events }] of ASKS_OF_FORMAT_1.entries()) {
        yield* sql`INSERT INTO wakeline.sessions (id, root, title, params) VALUES (${index}, '', '', 'null')`
        for (const [seq, event] of events.entries()) {
          yield* sql`INSERT INTO wakeline.events VALUES (${index + 1}, 0, ${seq + 1}, 0, ${event.type}, NULL, ${JSON.stringify(event)})`
        }
      }
      yield* sql`INSERT INTO wakeline.mail (session, id, wakes, body) VALUES (1, 'a', true, 'é'), (1, 'b', false, 'x')`
      yield* migrate(sql, at, MIGRATIONS)
      return yield* sql`SELECT * FROM wakeline.sessions ORDER BY no`
    }),
  )
  expect(sessions.map(({ asking }) => asking)).toEqual(ASKS_OF_FORMAT_1.map(({ asking }) => asking))
  expect(sessions[0]).toMatchObject({ mail_count: 2, mail_bytes: "3", mail_waking: 1 })
})

test("migrations run once each, and a failed one changes nothing", async () => {
  const url = await server.database()
  const upgrade = (migrations) => connected(url, (sql, at) => migrate(sql, at, migrations))

  const steps = ["CREATE TABLE wakeline.t (a int)", "INSERT INTO wakeline.t VALUES (1)"]
  await upgrade(steps.slice(0, 1))
  await Promise.all([upgrade(steps), upgrade(steps), upgrade(steps)])
  await expect(upgrade([...steps, "INSERT INTO wakeline.t VALUES (2)", "nonsense"])).rejects.toThrow()
  expect(await query(url, "SELECT a, version FROM wakeline.t, wakeline.format")).toEqual([{ a: 1, version: 2 }])
})

test.each([
  ["a newer format", /format 99.*Upgrade/, "CREATE TABLE wakeline.format AS SELECT 99 AS version"],
  ["another program's schema", /another program/, "CREATE TABLE wakeline.things (a int)"],
])("%s is refused by name and left untouched", async (_, reason, sql) => {
  const url = await server.database()
  await query(url, `CREATE SCHEMA wakeline; ${sql}`)
  expect(await refusal(postgres(url))).toMatchObject({ reason: "unusable", message: expect.stringMatching(reason) })
  expect(await query(url, "SELECT FROM pg_tables WHERE schemaname = 'wakeline'")).toHaveLength(1)
})

test("each way of failing to connect has its own message, and none shows the password", async () => {
  const url = await server.database()
  await query(url, `CREATE ROLE ${basename(url)} LOGIN PASSWORD '${PASSWORD}' CONNECTION LIMIT 0`)
  const cases = [
    [postgres(url.replace(PASSWORD, `${PASSWORD}x`)), /refused the login/],
    [postgres(url.replace(`:${PASSWORD}`, "")), /refused the login/],
    [postgres(`${url}x`), /no such database/],
    [postgres(url.replace(/:\d+\//, `:${await freePort()}/`)), /cannot be reached.*ECONNREFUSED/],
    [postgres(await server.database("TEMPLATE template0 ENCODING LATIN1")), /encoding LATIN1/],
    [postgres(url.replace(PASSWORD, `1/${PASSWORD}`)), /percent-encode/],
    [postgres(url.replace(/:\d+\//, ":port/")), /Cannot read the PostgreSQL URL/],
    [postgres(`${url}&password=${PASSWORD}`), /Cannot read the PostgreSQL URL/],
    [postgres(`${url}?sslmode=verify-full`), /no trusted TLS.*sslrootcert/],
    [postgres(url.replace("wakeline:", `${basename(url)}:`)), /no connection to spare.*max_connections/],
    [postgres(url, { leaseMs: 0 }), /leaseMs must be/],
    [postgres(url, { runer: "127.0.0.1:1" }), /"runer" is not an option/],
    [url, /pass postgres\(url\)/],
  ]
  for (const [db, message] of cases) {
    const error = await refusal(db)
    expect(error.message).toMatch(message)
    expect(`${error.stack} ${everythingIn(error)}`).not.toContain(PASSWORD)
  }
})

test("the cause of a write that broke or timed out does not show the password", async () => {
  const network = await faultyNetwork(await server.database())
  const store = await connectTo(postgres(network.url, { timeoutMs: 2000 }).open)
  for (const fault of [() => network.loseAnswerTo('"claim"'), () => network.silence(true)]) {
    await store.release(await store.claim("a"))
    fault()
    const error = await store.claim("b").catch((error) => error)
    expect(error).toMatchObject({ inDoubt: true, cause: expect.any(Error) })
    expect(everythingIn(error)).not.toContain(PASSWORD)
  }
})

test.each([
  ["DROP SCHEMA wakeline CASCADE", "unusable", /has lost wakeline's tables.*Restore a backup/],
  ["DROP TABLE wakeline.events", "unusable", /has lost wakeline's tables.*Restore a backup/],
  ["DELETE FROM wakeline.sessions", "damaged", /session "s".*Restore a backup/],
  ["DELETE FROM wakeline.events", "damaged", /session "s".*Restore a backup/],
  ["TRUNCATE wakeline.sessions, wakeline.events, wakeline.leases", undefined, /in use by a later owner/],
])("after %s under a live owner, a send is refused and the runtime closes", async (sql, reason, message) => {
  const url = await server.database()
  const runtime = await (await stage()).reopen({ db: postgres(url) })
  const agent = await runtime.agent({ id: "s" })
  await ask(agent)
  await query(url, sql)

  const error = await agent.followup("lost").then(expect.unreachable, (error) => error)
  expect([error.reason, error.message]).toEqual([reason, expect.stringMatching(message)])
  await runtime.close()
})

test("a store closes while a query hangs, though its caller's clock stands still", async () => {
  const url = await server.database()
  const opening = postgres(url, { timeoutMs: 3_600_000 }).open
  const store = await connectTo(Effect.provide(opening, TestContext.TestContext))
  const holder = new Pg.Client(url)
  await holder.connect()
  onTestFinished(() => holder.end())
  await holder.query("BEGIN; LOCK wakeline.sessions")

  const listed = store.sessions({})
  const blocked = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
  await expect.poll(() => query(url, blocked), { timeout: 30_000 }).toHaveLength(1)
  await store.close()
  await holder.query("ROLLBACK")
  await listed
})

test("an owner keeps its tree while its heart beats, loses it by silence, and then cannot append", async () => {
  const url = await server.database()
  const network = await faultyNetwork(url)
  const owner = await connectTo(postgres(network.url, { leaseMs: 2000, timeoutMs: 2000 }).open)
  const rival = await connectTo(postgres(url).open)
  const lease = await owner.claim("a")

  const [{ since }] = await query(url, "SELECT now()::text AS since")
  const outlived = () => query(url, "SELECT FROM wakeline.owners WHERE seen > $1::timestamptz + lease", [since])
  await expect.poll(outlived, { timeout: 30_000 }).toHaveLength(1)
  await expect(rival.claim("a")).rejects.toThrow(`in use by process ${process.pid}`)

  network.silence(true)
  await expect.poll(() => rival.claim("a"), { timeout: 30_000 }).toMatchObject({ root: "a" })
  network.silence(false)
  const refused = () => owner.append(lease, first("a")).catch(({ _tag }) => _tag)
  await expect.poll(refused, { timeout: 30_000 }).toBe("SessionBusy")
  expect(await rival.sessions({})).toEqual([])
})

test("a transaction that someone holds open on one tree fails that tree's writes alone", async () => {
  const url = await server.database()
  const store = await connectTo(postgres(url, { timeoutMs: 4000 }).open)
  const leases = [await store.claim("a"), await store.claim("b")]
  const holder = new Pg.Client(url)
  await holder.connect()
  onTestFinished(() => holder.end())
  await holder.query("BEGIN; SELECT FROM wakeline.leases WHERE root = 'a' FOR UPDATE")

  const outcomes = await Promise.allSettled(leases.map((lease) => store.append(lease, first(lease.root))))
  expect(outcomes).toMatchObject([{ reason: { reason: "unavailable" } }, { status: "fulfilled" }])
  await holder.query("ROLLBACK")
  await store.append(leases[0], first("a"))
})

test("while a whole table is locked, the writes of a group do not each wait their turn to fail", async () => {
  const url = await server.database()
  const store = await connectTo(postgres(url, { timeoutMs: 2000 }).open)
  const leases = await Promise.all(Array.from({ length: 40 }, (_, n) => store.claim(`s${n}`)))
  const holder = new Pg.Client(url)
  await holder.connect()
  onTestFinished(() => holder.end())
  await holder.query("BEGIN; LOCK wakeline.events")

  const outcomes = await Promise.allSettled(leases.map((lease) => store.append(lease, first(lease.root))))
  expect(outcomes).toMatchObject(leases.map(() => ({ reason: { message: expect.stringContaining("lock timeout") } })))
  await holder.query("ROLLBACK")
  await store.append(leases[0], first("s0"))
  const [{ attempts }] = await query(url, "SELECT commits::int AS attempts FROM wakeline.owners")
  expect(attempts).toBeLessThan(leases.length / 2)
})

test("a write that takes too long fails with the remedy, and is not in doubt", async () => {
  const url = await server.database()
  await connectTo(postgres(url).open)
  const store = await connectTo(postgres(`${url}?statement_timeout=1000`).open)
  await query(url, "ALTER TABLE wakeline.events ADD CHECK (pg_sleep(60) IS NOT NULL)")

  const error = await store.append(await store.claim("a"), first("a")).catch((error) => error)
  expect([error.message, error.inDoubt]).toEqual([expect.stringContaining("raise timeoutMs"), undefined])
})

test("a write that was given up for lost cannot land after a later one", async () => {
  const network = await faultyNetwork(await server.database())
  const store = await connectTo(postgres(network.url).open)
  const delayed = network.delay('"claim"')
  await expect(store.claim("a")).rejects.toMatchObject({ inDoubt: true })
  await store.claim("b")
  await (await delayed)()
  expect(await store.claim("a")).toMatchObject({ root: "a" })
})

test("a claim whose answer is lost does not lock its tree", async () => {
  const network = await faultyNetwork(await server.database())
  const store = await connectTo(postgres(network.url).open)
  network.loseAnswerTo('"claim"')
  await expect(store.claim("a")).rejects.toMatchObject({ inDoubt: true })
  await expect.poll(() => store.claim("a"), { timeout: 30_000 }).toMatchObject({ root: "a" })
})

const unreliable = async (options = {}) => {
  const network = await faultyNetwork(await server.database())
  const charges = []
  const tools = [simpleTool("charge", () => `charge ${charges.push(1)}`)]
  const { reopen } = await stage(({ last }) => (last === "pay" ? calls("charge") : "done"))
  const runtime = await reopen({ db: postgres(network.url, options), agents: { shop: { tools } }, resume: true })
  const pay = () => runtime.send("s", "followup", "pay", { id: "m", definition: "shop" })
  return { network, runtime, charges, pay }
}

const ended = (runtime) => expect.poll(() => logOf(runtime, "s", "turn.ended"), { timeout: 30_000 }).toHaveLength(1)

test.each([
  ["message.queued", 1],
  ["tool.started", 0],
  ["tool.finished", 1],
  ["turn.ended", 1],
])("when the answer to the commit of %s is lost, the turn ends unasked and nothing is doubled", async (type, runs) => {
  const { network, runtime, charges, pay } = await unreliable()
  const lost = network.loseAnswerTo(`"type":"${type}"`)
  await pay().catch((error) => expect(error).toMatchObject({ inDoubt: true }))
  await lost
  await ended(runtime)

  expect(await pay()).toMatchObject({ outcome: "duplicate" })
  expect(await logOf(runtime, "s", "message.queued")).toHaveLength(1)
  expect(charges).toHaveLength(runs)
  expect(await runtime.replay("s")).toMatchObject({ divergences: [] })
})

test("a send that is repeated at once after its answer was lost is stored once", async () => {
  const { network, runtime, pay } = await unreliable()
  network.loseAnswerTo('"type":"message.queued"')
  await expect(pay()).rejects.toThrow("repeat a send only with the same id")
  const again = await pay()
  expect([again.outcome, (await again.result()).reason]).toEqual(["duplicate", "completed"])
  expect(await logOf(runtime, "s", "message.queued")).toHaveLength(1)
})

test("a result whose commit never arrived is written again, by the same agent", async () => {
  const { network, runtime, charges, pay } = await unreliable()
  const delayed = network.delay('"type":"tool.finished"')
  expect(await (await pay()).result()).toMatchObject({ reason: "completed" })
  await (await delayed)()
  expect(await logOf(runtime, "s", "tool.finished")).toMatchObject([{ isError: false }])
  expect(charges).toHaveLength(1)
})

test("while the database hangs sends fail with its name, and afterwards they work", async () => {
  const { network, runtime, pay } = await unreliable({ timeoutMs: 2000 })
  network.silence(true)
  await expect(pay()).rejects.toThrow(/PostgreSQL at 127\.0\.0\.1:\d+\/test\d+ cannot be reached/)
  network.silence(false)
  await expect.poll(pay, { timeout: 30_000 }).toMatchObject({ id: "m" })
  await ended(runtime)
})

test("a session moves from SQLite to PostgreSQL and back, byte for byte", async () => {
  const { runtime: sqlite, reopen } = await stage([calls("long")])
  const agent = await sqlite.agent({ id: 'a "quoted\\ id', tools: [simpleTool("long", () => "é\0".repeat(40_000))] })
  await ask(agent, "nul \0 and half \ud83d")
  await ask(await agent.spawn())
  await agent.close()
  await sqlite.send(agent.id, "inject", "for later")
  const recording = await exported(sqlite, agent.id)

  const pg = await reopen({ db: postgres(await server.database()) })
  await pg.import(recording)
  expect(await exported(pg, agent.id)).toBe(recording)
  expect(await pg.replay(agent.id)).toMatchObject({ divergences: [] })
  expect(await ask(await pg.agent({ id: agent.id }))).toMatchObject({ reason: "completed" })

  const back = await open({ db: ":memory:" })
  await back.import(await exported(pg, agent.id))
  expect(await logOf(back, agent.id)).toEqual(await logOf(pg, agent.id))
})
