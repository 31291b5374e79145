// What a SQLite store does when its files, or its driver's, are not where they should be.
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import Sqlite from "better-sqlite3"
import { build } from "esbuild"
import { expect, onTestFinished, test } from "vitest"
import { sqliteStore } from "../src/log/sqlite/store.ts"
import { batch, connectTo, listing, row } from "./store-contract.ts"
import { ask, exported, logOf, stage, tempPath } from "./support.ts"

const GONE = { reason: "unusable", message: expect.stringMatching(/deleted, moved or replaced.*open it again/) }

const remove = (path, suffixes = ["", "-wal", "-shm"]) => {
  for (const suffix of suffixes) fs.rmSync(path + suffix, { recursive: true })
}

const owning = async (options = {}) => {
  const path = tempPath()
  const store = await connectTo(sqliteStore({ path, ...options }))
  const lease = await store.claim("a")
  await store.append(lease, batch({ listings: [listing("a")], rows: [row("a", 1)] }))
  return { path, store, append: () => store.append(lease, batch({ rows: [row("a", 2)] })) }
}

test.each([
  ["its file is deleted", (path) => remove(path, [""])],
  ["its write-ahead log is deleted", (path) => remove(path, ["-wal"])],
  ["its shared memory is deleted", (path) => remove(path, ["-shm"])],
  ["its folder is deleted", (path) => remove(dirname(path), [""])],
  [
    "another file is moved over it",
    (path) => {
      fs.writeFileSync(`${path}.new`, "")
      fs.renameSync(`${path}.new`, path)
    },
  ],
])("a database takes no more writes once %s", async (_, harm) => {
  const { path, store, append } = await owning()
  harm(path)
  await expect(append()).rejects.toMatchObject(GONE)
  await expect(store.claim("b")).rejects.toMatchObject(GONE)
  const mail = { session: "a", id: "m", wakes: true, body: "{}" }
  await expect(store.post(mail, { count: 9, bytes: 99 })).rejects.toMatchObject(GONE)
})

test.each([[["-shm"]], [["-wal", "-shm"]]])(
  "a store that has lost %j closes without undoing what another process has written since",
  async (suffixes) => {
    const { path, store } = await owning()
    remove(path, suffixes)
    const write = `new (require("better-sqlite3"))(process.argv[1]).exec("CREATE TABLE later AS SELECT 1 AS a")`
    execFileSync(process.execPath, ["-e", write, path], { cwd: import.meta.dirname })
    await store.close()

    const db = new Sqlite(path)
    onTestFinished(() => void db.close())
    expect(db.prepare("SELECT * FROM later, pragma_integrity_check").all()).toEqual([{ a: 1, integrity_check: "ok" }])
  },
)

test("a backup that has no write-ahead log yet takes writes", async () => {
  const { path } = await owning()
  new Sqlite(path).exec(`VACUUM INTO '${path}.backup'`).close()
  const store = await connectTo(sqliteStore({ path: `${path}.backup` }))
  await store.release(await store.claim("a"))
})

test("a runtime whose database is deleted refuses sends, still exports, and closes without harm to a new one", async () => {
  const { runtime, reopen, db } = await stage()
  const agent = await runtime.agent({ id: "old" })
  await ask(agent)
  remove(db)
  await expect(agent.followup("lost")).rejects.toMatchObject(GONE)

  const successor = await reopen()
  await successor.import(await exported(runtime, "old"))
  await expect(runtime.agent({ id: "old" })).rejects.toMatchObject(GONE)
  await runtime.close()

  expect(await ask(await successor.agent({ id: "old" }))).toMatchObject({ reason: "completed" })
  await successor.close()
  expect(await logOf(await reopen(), "old", "turn.ended")).toHaveLength(2)
})

test("an owner whose folder of owners is deleted is fenced if another takes its tree, and keeps those it claims later", async () => {
  const { path, store, append } = await owning()
  const rival = await connectTo(sqliteStore({ path }))
  remove(path, ["-owners"])
  await rival.claim("a")
  await expect(append()).rejects.toMatchObject({ _tag: "SessionBusy" })

  await store.claim("b")
  await expect(rival.claim("b")).rejects.toMatchObject({ _tag: "SessionBusy" })
})

test("an owner whose folder of owners is deleted shows itself again at its next heartbeat", async () => {
  const { path, append } = await owning({ leaseMs: 100 })
  const rival = await connectTo(sqliteStore({ path }))
  remove(path, ["-owners"])
  await expect.poll(() => rival.isOwned("a"), { timeout: 5000 }).toBe(true)
  await append()
})

test.each([
  ["missing", undefined],
  ["not for this system", "some other machine's code"],
])("a native binding that is %s is reported with the way to build it", async (_, binary) => {
  const script = tempPath("open.mjs")
  const modules = join(dirname(script), "node_modules")
  const driver = createRequire(import.meta.url).resolve("better-sqlite3/package.json")
  for (const part of ["package.json", "lib"]) {
    fs.cpSync(join(dirname(driver), part), join(modules, "better-sqlite3", part), { recursive: true })
  }
  fs.symlinkSync(dirname(createRequire(driver).resolve("bindings")), join(modules, "bindings"))
  if (binary) {
    fs.mkdirSync(join(modules, "better-sqlite3/build"))
    fs.writeFileSync(join(modules, "better-sqlite3/build/better_sqlite3.node"), binary)
  }

  const contents = `
    import * as Effect from "effect/Effect"
    import { sqliteStore } from "../src/log/sqlite/store.ts"
    console.log(JSON.stringify(await Effect.runPromise(Effect.flip(Effect.scoped(sqliteStore({ path: "log.db" }))))))`
  const stdin = { contents, resolveDir: import.meta.dirname }
  await build({ stdin, outfile: script, bundle: true, format: "esm", platform: "node", external: ["better-sqlite3"] })

  const error = JSON.parse(execFileSync(process.execPath, [script], { cwd: dirname(script), encoding: "utf8" }))
  expect(error).toMatchObject({
    reason: "unusable",
    message: expect.stringMatching(/^[^\n]*native binding.*npm rebuild better-sqlite3.*pnpm approve-builds/),
  })
})
