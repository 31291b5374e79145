// Taking the files of format 1 to today's format, with a kill in the middle, and with the first release still running.
import { createHash, randomUUID } from "node:crypto"
import { copyFileSync, readFileSync, statSync } from "node:fs"
import Sqlite from "better-sqlite3"
import Pg from "pg"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { postgres } from "wakeline/cluster"
import { MIGRATIONS as POSTGRES } from "../../packages/cluster/src/postgres/schema.ts"
import { MIGRATIONS as SQLITE } from "../../packages/runtime/src/log/sqlite/schema.ts"
import { collect, open, tempPath } from "../../packages/runtime/test/support.ts"
import { stage as commandLine } from "../support/cli.ts"
import { query, usePostgres } from "../support/postgres.ts"
import { eventsIn, pinnedIn, SCHEMA } from "./files.ts"

const pinned = pinnedIn(1)
const until = (check) => vi.waitFor(check, { timeout: 50_000 })

const expectWhole = async (db) => {
  const runtime = await open({ db })
  expect(await collect(runtime.events("s", { follow: false, children: true }))).toEqual(
    eventsIn(pinned("export.jsonl")),
  )
  expect((await runtime.replay("s")).divergences).toEqual([])
  expect([(await runtime.asks()).length, (await runtime.inspect("s")).pending.length]).toEqual([1, 2])
}

test("the released migrations are as they were released", () => {
  const digests = (migrations) =>
    migrations.slice(0, 2).map((sql) => createHash("sha256").update(sql).digest("hex").slice(0, 16))
  expect({ sqlite: digests(SQLITE), postgres: digests(POSTGRES) }).toEqual({
    sqlite: ["6fed44d0e3642913", "4a4414632b7ce4ed"],
    postgres: ["7b0f0f517c25ae42", "a082ef209a8f633e"],
  })
})

describe("SQLite", () => {
  const copied = () => {
    const path = tempPath()
    copyFileSync(pinned("sessions.sqlite"), path)
    const db = new Sqlite(path)
    onTestFinished(() => void db.close())
    return db
  }
  const contentsOf = (db) => {
    const schema = db.prepare("SELECT type, name, sql FROM sqlite_schema").all()
    const rows = schema
      .filter(({ type }) => type === "table")
      .map(({ name }) => db.prepare(`SELECT * FROM ${name}`).all())
    return { schema, rows, version: db.pragma("user_version") }
  }

  test("a kill in the middle of the migration leaves format 1, and the next open migrates it", async () => {
    const db = copied()
    const before = contentsOf(db)
    // The migration's first update overflows the cache, so that its changes reach the disk, and then never ends.
    db.exec(`CREATE TRIGGER stall AFTER UPDATE ON sessions BEGIN
      INSERT INTO blobs VALUES (0, '', 0, zeroblob(30000000));
      SELECT count(*) FROM (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n FROM endless) SELECT n FROM endless);
    END`)

    const migrating = (await commandLine()).start(["sessions", "--db", db.name])
    await until(() => expect(statSync(`${db.name}-wal`).size).toBeGreaterThan(1_000_000))
    expect(await migrating.kill("SIGKILL")).toMatchObject({ code: null })

    expect(contentsOf(db.exec("DROP TRIGGER stall"))).toEqual(before)
    await expectWhole(db.name)
  })

  test("a process of the first release loses its sessions, and can claim none", async () => {
    const db = copied()
    const claim = db.prepare("INSERT OR REPLACE INTO leases VALUES (@root, @token, @owner)")
    const lease = { root: "s", token: "token", owner: "first release" }
    claim.run(lease)

    await open({ db: db.name })
    expect(() => claim.run(lease)).toThrow("table leases has 5 columns but 3 values were supplied")
    expect(db.prepare("SELECT * FROM leases").all()).toEqual([])
  })
})

describe("PostgreSQL", () => {
  const server = usePostgres()
  const restored = async () => {
    const url = await server.database()
    await query(url, readFileSync(pinned("postgres.sql"), "utf8"))
    return url
  }

  test("a kill in the middle of the migration leaves format 1, and the next open migrates it", async () => {
    const url = await restored()
    const contents = () =>
      Promise.all([SCHEMA, "TABLE wakeline.format", "TABLE wakeline.sessions"].map((text) => query(url, text)))
    const before = await contents()
    // The migration's last statements, which put triggers on this table, wait for the lock.
    const blocker = new Pg.Client(url)
    await blocker.connect()
    await blocker.query("BEGIN; LOCK wakeline.mail IN ROW EXCLUSIVE MODE")

    const migrating = (await commandLine()).start(["sessions", "--db", url])
    const waiting = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock' AND backend_xid IS NOT NULL`
    await until(async () => expect(await query(url, waiting)).toHaveLength(1))
    expect(await migrating.kill("SIGKILL")).toMatchObject({ code: null })
    await blocker.end()

    expect(await contents()).toEqual(before)
    await expectWhole(postgres(url))
  })

  test("a process of the first release loses its sessions, and can write nothing", async () => {
    const url = await restored()
    const jobs = JSON.stringify([{ kind: "claim", subject: "s", token: randomUUID() }])
    const claim = () =>
      query(url, "SELECT wakeline.commit($1, 'first release', 9000, 1, $2) AS answers", [randomUUID(), jobs])
    expect(await claim()).toEqual([{ answers: ["done"] }])

    await open({ db: postgres(url) })
    await expect(claim()).rejects.toThrow(/now has format \d+, and this wakeline writes format 1. Upgrade wakeline/)
    expect(await query(url, "TABLE wakeline.leases")).toEqual([])
  })
})
