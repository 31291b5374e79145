// What every store must do. `makeDatabase` gives an Effect that opens one more store on the same new database.
import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { describe, expect, onTestFinished, test } from "vitest"
import { emptyBatch } from "../src/log/writer.ts"
import { run } from "../src/promise/bridge.ts"

export const row = (session, seq, more = {}) => ({
  session,
  seq,
  time: 1_800_000_000_000 + seq,
  type: "custom",
  key: null,
  body: "{}",
  checksum: -seq,
  ...more,
})
export const listing = (id, more = {}) => ({ id, parent: null, title: "", definition: null, params: null, ...more })
export const batch = (parts) => ({ ...emptyBatch(), ...parts })
const letter = (id, more = {}) => ({ session: "a", id, wakes: true, body: `"${id}"`, ...more })
const quiet = (id, more = {}) => letter(id, { wakes: false, ...more })
const inbox = (more) => ({ session: "a", count: 0, bytes: 0, idle: false, ...more })
const ROOMY = { count: 99, bytes: Number.POSITIVE_INFINITY }

const opened = (id) => ({ type: "ask.opened", id, call: `call "${id}"`, text: "nul \0" })
const answered = (id) => ({ type: "ask.answered", id, answer: "nul \0" })
/** Logs for the migration from format 1, and whether each has an open ask. */
export const ASKS_OF_FORMAT_1 = [
  { asking: true, events: [opened("a")] },
  { asking: false, events: [opened("a"), answered("a")] },
  { asking: true, events: [opened("a"), opened("b"), answered("b"), { type: "tool.finished", call: 'call "b"' }] },
  { asking: false, events: [opened("a"), { type: "tool.finished", call: 'call "a"' }] },
  { asking: false, events: [opened("a"), { type: "turn.ended" }] },
]

const postEach = async (store, limits, letters) => {
  const outcomes = []
  for (const mail of letters) outcomes.push(await store.post(mail, limits))
  return outcomes
}

/** A store whose methods give Promises. */
export const connectTo = async (opening) => {
  const scope = await run(Scope.make())
  const close = () => run(Scope.close(scope, Exit.void))
  onTestFinished(close)
  const store = await run(Scope.extend(opening, scope))
  const promised = Object.entries(store).map(([name, method]) => [
    name,
    (...args) => run(Effect.isEffect(method) ? method : method(...args)),
  ])
  return { ...Object.fromEntries(promised), close }
}

export const storeContract = (name, makeDatabase) =>
  describe(`the ${name} store`, () => {
    const started = async (parts = {}) => {
      const opening = await makeDatabase()
      const store = await connectTo(opening)
      const lease = await store.claim("a")
      await store.append(lease, batch({ listings: [listing("a")], rows: [row("a", 1)], ...parts }))
      return {
        store,
        lease,
        another: () => connectTo(opening),
        all: (id = "a") => store.read(id, { after: 0, limit: 1000 }),
      }
    }

    test("gives back rows byte for byte, in pages and by type", async () => {
      const body = JSON.stringify({ z: "nul \0, half \ud83d, whole 😀", a: 1.0 })
      const rows = [row("a", 1), row("a", 2, { body, type: "b" }), row("a", 3), row("a", 4, { type: "b" })]
      const { store, all } = await started({ rows })
      expect(await all()).toEqual(rows)
      expect(await store.read("a", { after: 1, limit: 2 })).toEqual(rows.slice(1, 3))
      expect(await store.read("a", { after: 2, limit: 9, types: ["b"] })).toEqual([rows[3]])
      expect(await all("nobody")).toEqual([])
    })

    test("ends a page at the row that reaches its size, and finds a rare type far down the log", async () => {
      const rows = Array.from({ length: 4100 }, (_, n) => row("a", n + 1, { body: '"é"', type: n % 4099 ? "c" : "b" }))
      const { store } = await started({ rows })
      const seqs = async (options) => (await store.read("a", { after: 0, limit: 9, ...options })).map(({ seq }) => seq)
      expect([await seqs({ bytes: 1 }), await seqs({ bytes: 8 }), await seqs({ bytes: 9 })]).toEqual([
        [1],
        [1, 2],
        [1, 2, 3],
      ])
      expect(await seqs({ types: ["b"] })).toEqual([1, 4100])
    })

    test("shows what was staged only once it is listed, and no sweep takes it from a live lease", async () => {
      const { store, another, all } = await started()
      const [other, lease] = [await another(), await store.claim("b")]
      await store.stage(lease, { rows: [row("b", 1), row("c", 1, { time: 1_900_000_000_000 })], blobs: [] })
      await store.stage(lease, {
        rows: [row("b", 2)],
        blobs: [{ session: "c", hash: "h", seq: 1, bytes: Buffer.of(1) }],
      })
      await other.sweep()
      expect([await all("b"), await other.session("b"), (await other.sessions({})).length]).toEqual([[], undefined, 1])

      await store.append(lease, batch({ listings: [listing("b"), listing("c", { parent: "b" })], rows: [row("b", 3)] }))
      await store.release(lease)
      await other.sweep()
      expect(await all("b")).toEqual([row("b", 1), row("b", 2), row("b", 3)])
      expect(await other.blobs("c")).toEqual([{ hash: "h", seq: 1 }])
      expect(await other.sessions({ limit: 1 })).toMatchObject([{ id: "c", parent: "b", root: "b" }])
    })

    test("changes shared memory whole or not at all, by what it held and within its limits", async () => {
      const { store, another } = await started()
      const other = await another()
      const [scope, key] = [`nul \0 ${randomBytes(2000).toString("hex")}`, 'a "key" \0 😀']
      const put = (...changes) => other.putShared(scope, changes, { keys: 2, bytes: 10 })

      expect(await put({ key, value: '"é"', was: null }, { key: "b", value: "null" })).toBe("done")
      expect(await put({ key: "b", value: null }, { key, value: "1", was: null })).toBe("stale")
      expect(await put({ key: "b", value: "1", was: null })).toBe("stale")
      expect(await put({ key: "c", value: "1" })).toBe("full")
      expect(await put({ key: "b", value: '"ééx"' })).toBe("full")
      expect(await store.shared(scope, "b")).toEqual([{ key: "b", value: "null" }])
      expect(await put({ key: "b", value: null, was: "null" }, { key: "c", value: '"éé"' })).toBe("done")
      expect(await put({ key: "c", value: null })).toBe("done")
      expect([await store.shared(scope), await store.shared("other")]).toEqual([[{ key, value: '"é"' }], []])
    })

    test("lets one of two stores that race for a shared key have it", async () => {
      const { store, another } = await started()
      const stores = [store, await another()]
      for (const key of "abcdefgh") {
        const change = [{ key, value: "1", was: null }]
        const outcomes = await Promise.all(stores.map((one) => one.putShared("s", change, { keys: 9, bytes: 9 })))
        expect(outcomes.sort()).toEqual(["done", "stale"])
      }
    })

    test("shares a tree's output with those who watch it, for as long as its lease lasts", async () => {
      const { store, lease, another } = await started()
      const reader = await another()
      expect(await store.watched(["a"])).toEqual([])
      expect([await reader.watch(["a", "b"]), await store.watched(["a", "b"])]).toEqual([new Map(), ["a"]])

      await store.share("a", "so far")
      await reader.share("a", "not the owner's")
      await reader.dropDeadOutput()
      expect(await reader.watch(["a"])).toEqual(new Map([["a", "so far"]]))
      await store.release(lease)
      expect([await store.watched(["a"]), await reader.watch(["a"])]).toEqual([[], new Map()])
    })

    test("drops the output that a dead owner left", async () => {
      const { store, another } = await started()
      await store.share("a", "so far")
      await store.close()
      const reader = await another()
      await reader.dropDeadOutput()
      expect(await reader.watch(["a"])).toEqual(new Map())
    })

    test("finds a row by its key, in its own session only", async () => {
      const keyed = row("a", 1, { key: "m:'x'; 😀" })
      const { store } = await started({
        listings: [listing("a"), listing("c", { parent: "a" })],
        rows: [keyed, row("c", 1)],
      })
      expect(await store.find("a", keyed.key)).toEqual(keyed)
      expect(await store.find("c", keyed.key)).toBeUndefined()
    })

    test("keeps any text in a title, a key or an id, and finds nothing under a name that none can have", async () => {
      const odd = 'nul \0, \\u0000, "quoted", $1'
      const keyed = row("a", 1, { key: `c:${odd}${randomBytes(4000).toString("hex")}` })
      const { store } = await started({ listings: [listing("a", { title: odd, definition: odd })], rows: [keyed] })
      await store.post(letter(odd, { body: "{}" }), ROOMY)
      expect(await store.session("a")).toMatchObject({ title: odd, definition: odd })
      expect([await store.find("a", keyed.key), await store.find("a", `${keyed.key}!`)]).toEqual([keyed, undefined])
      expect(await store.mail("a")).toMatchObject([{ id: odd }])
      expect([await store.session("a\0"), await store.blob("a", "\0")]).toEqual([undefined, undefined])
      expect(await store.read("a", { after: Number.MAX_SAFE_INTEGER, limit: 9, types: [] })).toEqual([])
    })

    test("commits a batch across a tree whole or not at all", async () => {
      const { store, lease, all } = await started()
      const listings = [listing("c", { parent: "a" })]
      await expect(store.append(lease, batch({ listings, rows: [row("c", 1), row("a", 1)] }))).rejects.toThrow()
      expect(await store.session("c")).toBeUndefined()
      await store.append(lease, batch({ listings, rows: [row("c", 1), row("a", 2)] }))
      expect([(await all()).length, (await all("c")).length]).toEqual([2, 1])
    })

    test("refuses rows whose session or earlier rows are gone", async () => {
      const { store, lease, all } = await started()
      for (const lost of [row("a", 3), row("c", 1)]) {
        await expect(store.append(lease, batch({ rows: [lost] }))).rejects.toMatchObject({
          reason: "damaged",
          message: expect.stringMatching(new RegExp(`session "${lost.session}".*Restore a backup`)),
        })
      }
      expect(await all()).toEqual([row("a", 1)])
    })

    test("keeps the driver's error as the cause of its own", async () => {
      const { store, lease } = await started()
      const error = await store.append(lease, batch({ rows: [row("a", 1)] })).catch((error) => error)
      expect(error.cause.code).toMatch(/^(SQLITE_CONSTRAINT|23505)/)
    })

    test("lets one tree's bad batch fail alone", async () => {
      const { store, lease } = await started()
      const other = await store.claim("b")
      const outcomes = await Promise.allSettled([
        store.append(lease, batch({ rows: [row("a", 1)] })),
        store.append(other, batch({ listings: [listing("b")], rows: [row("b", 1)] })),
      ])
      expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"])
    })

    test("has one owner for a tree, and fences the one before", async () => {
      const { store, lease, another } = await started()
      const second = await another()
      await expect(second.claim("a")).rejects.toMatchObject({ _tag: "SessionBusy" })
      await expect(store.claim("a")).rejects.toMatchObject({ _tag: "SessionBusy" })
      expect(await second.isOwned("a")).toBe(true)
      await store.release(lease)
      expect(await second.isOwned("a")).toBe(false)
      const taken = await second.claim("a")
      await expect(store.append(lease, batch({ rows: [row("a", 2)] }))).rejects.toMatchObject({ _tag: "SessionBusy" })
      await expect(store.remove(lease)).rejects.toMatchObject({ _tag: "SessionBusy" })
      await store.release(lease)
      await second.append(taken, batch({ rows: [row("a", 2)] }))
    })

    test("replaces an owner that has gone without releasing", async () => {
      const { store, another } = await started()
      await store.close()
      expect(await (await another()).claim("a")).toMatchObject({ root: "a" })
    })

    test("keeps one tree from writing a session of another", async () => {
      const { store } = await started()
      const stolen = batch({
        listings: [listing("b"), listing("a", { parent: "b" })],
        rows: [row("b", 1), row("a", 2)],
      })
      await expect(store.append(await store.claim("b"), stolen)).rejects.toMatchObject({ _tag: "SessionBusy" })
      expect(await store.sessions({})).toMatchObject([{ id: "a", seq: 1 }])
    })

    test("lists a root as due from its wake time on", async () => {
      const { store, lease } = await started()
      const wakeAt = Date.UTC(2040, 0)
      await store.append(lease, batch({ listings: [listing("a", { wakeAt })] }))
      expect(await store.sessions({ due: true, now: wakeAt - 1 })).toEqual([])
      expect(await store.sessions({ due: true, now: wakeAt })).toMatchObject([{ id: "a", wakeAt }])
      await store.append(lease, batch({ listings: [listing("a")] }))
      expect(await store.sessions({ due: true, now: wakeAt })).toEqual([])
    })

    test("lets no waking mail pass strict limits", async () => {
      const { store, lease } = await started()
      await store.append(lease, batch({ inboxes: [{ session: "a", count: 1, bytes: 1, idle: true }] }))
      const letter = { session: "a", id: "timed", wakes: true, body: "{}" }
      expect(await store.post(letter, { count: 1, bytes: 100, strict: true })).toBe("full")
      expect(await store.post(letter, { count: 1, bytes: 100 })).toBe("posted")
    })

    test("lists sessions, most recently active first", async () => {
      const { store, lease } = await started()
      const named = listing("a", { title: "Hello", definition: "bot", params: { z: 1, a: "\0" } })
      await store.append(
        lease,
        batch({ listings: [named, listing("c", { parent: "a" })], rows: [row("c", 1), row("a", 2)] }),
      )
      const info = { ...named, root: "a", seq: 2, created: row("a", 1).time, updated: row("a", 2).time, due: false }
      expect(await store.session("a")).toEqual(info)
      expect(await store.sessions({})).toMatchObject([info, { id: "c", parent: "a", root: "a" }])
      expect(await store.sessions({ root: "c" })).toEqual([])
      expect(await store.lengths(["a", "c", "nobody"])).toEqual(new Map([["a", 3]]))
    })

    test("lists by the last event, within a tick and across ticks, and marks the root of a child that asks", async () => {
      const { store, lease } = await started()
      const at = (session, seq, ms) => row(session, seq, { time: row("a", 1).time + ms })
      const children = [listing("b", { parent: "a", asking: true }), listing("c", { parent: "a" })]
      await store.append(lease, batch({ listings: children, rows: [at("b", 1, 9002), at("c", 1, 9001)] }))
      const listed = async (query) => (await store.sessions(query)).map(({ id, asking }) => id + (asking ? "?" : ""))
      expect([await listed({}), await listed({ roots: true })]).toEqual([["b?", "c", "a?"], ["a?"]])
      expect(await listed({ after: await store.session("b") })).toEqual(["c", "a?"])

      // An owner's clock may also be behind the last one's.
      await store.append(lease, batch({ rows: [at("a", 2, 20_000), at("b", 2, -5000)] }))
      expect(await listed({ limit: 2 })).toEqual(["a?", "c"])
      expect(await listed({ after: await store.session("c") })).toEqual(["b?"])
    })

    test("counts a root as due when it is marked so, or its tree has waking mail", async () => {
      const { store, lease } = await started({
        listings: [listing("a"), listing("c", { parent: "a" })],
        rows: [row("a", 1), row("c", 1)],
        due: true,
      })
      const due = async () => (await store.sessions({ due: true })).map(({ id }) => id)
      await store.append(lease, batch({}))
      expect(await due()).toEqual(["a"])
      await store.append(lease, batch({ due: false, mail: [letter("quiet", { wakes: false })] }))
      expect(await due()).toEqual([])
      await store.post(letter("loud", { session: "c" }), ROOMY)
      expect(await due()).toEqual(["a"])
    })

    test("holds mail in order, once for each id, up to a limit, and tells only the owner", async () => {
      const { store, another } = await started()
      const sender = await another()
      const outcomes = []
      for (const id of ["z", "z", "b", "c"]) outcomes.push(await sender.post(letter(id), { ...ROOMY, count: 2 }))
      expect(outcomes).toEqual(["posted", "duplicate", "posted", "full"])
      expect(await sender.post(letter("x", { session: "nobody" }), { ...ROOMY, count: 2 })).toBe("unknown")
      expect(await store.mail("a")).toEqual([letter("z"), letter("b")])
      expect([await store.mailed(), await sender.mailed()]).toEqual([["a"], []])
      await store.dropMail("a", ["z", "b"])
      expect(await store.mailed()).toEqual([])
    })

    test("counts the inbox that the owner last reported against the limit on mail", async () => {
      const { store, lease, another } = await started({ inboxes: [inbox({ count: 2 })] })
      const [sender, limits] = [await another(), { ...ROOMY, count: 3 }]
      await store.append(lease, batch({ rows: [row("a", 2)], listings: [listing("a", { title: "Renamed" })] }))
      const outcomes = await postEach(sender, limits, [letter("x"), letter("y"), letter("x")])
      expect(outcomes).toEqual(["posted", "full", "duplicate"])

      await store.append(lease, batch({ inboxes: [inbox({ count: 1 })] }))
      expect(await postEach(sender, limits, [letter("y"), letter("z")])).toEqual(["posted", "full"])
    })

    test("holds the inbox, the mail and the new message to a limit in bytes of UTF-8", async () => {
      const body = '"é😀"'
      const { store } = await started({ inboxes: [inbox({ count: 1, bytes: 2 ** 32 })], mail: [quiet("x", { body })] })
      const post = (bytes) => store.post(quiet("y", { body }), { ...ROOMY, bytes: 2 ** 32 + bytes })
      expect([await post(15), await post(16)]).toEqual(["full", "posted"])
    })

    test("takes any one message when the inbox and the mail are empty", async () => {
      const { store, lease } = await started({ inboxes: [inbox({ count: 1 })] })
      const limits = { count: 9, bytes: 1 }
      expect(await store.post(quiet("x"), limits)).toBe("full")
      await store.append(lease, batch({ inboxes: [inbox({ count: 0 })] }))
      expect(await postEach(store, limits, [quiet("x"), quiet("y"), letter("z")])).toEqual(["posted", "full", "full"])
    })

    test("takes one waking message for a full inbox, once its session is idle", async () => {
      const full = { count: 2, bytes: 20 }
      const { store, lease } = await started({ inboxes: [inbox(full)], mail: [quiet("w")] })
      expect(await store.post(letter("x"), full)).toBe("full")
      await store.append(lease, batch({ inboxes: [inbox({ ...full, idle: true })] }))
      expect(await postEach(store, full, [quiet("x"), letter("y"), letter("z")])).toEqual(["full", "posted", "full"])
    })

    test("counts a session that never reported as empty and idle, whatever another tree says of it", async () => {
      const { store } = await started()
      await store.append(await store.claim("b"), batch({ inboxes: [inbox({ count: 9 })] }))
      const outcomes = await postEach(store, { ...ROOMY, count: 1 }, [quiet("x"), quiet("y"), letter("z")])
      expect(outcomes).toEqual(["posted", "full", "posted"])
    })

    test("lets senders that race fill an inbox exactly", async () => {
      const { store, another } = await started({ inboxes: [inbox({ count: 2 })] })
      const senders = [await another(), await another(), await another()]
      const posts = senders.flatMap((sender, n) =>
        ["x", "y", "z"].map((id) => sender.post(letter(id + n), { ...ROOMY, count: 6 })),
      )
      await Promise.all(posts)
      expect(await store.mail("a")).toHaveLength(4)
    })

    test("keeps each blob once and the last snapshot", async () => {
      const blob = { session: "a", hash: "h", seq: 1, bytes: Buffer.from([0, 255]) }
      const { store, lease } = await started({ blobs: [blob], snapshots: [{ session: "a", seq: 1, body: "old" }] })
      await store.append(
        lease,
        batch({ blobs: [{ ...blob, seq: 2 }], snapshots: [{ session: "a", seq: 2, body: "new" }] }),
      )
      expect(await store.blobs("a")).toEqual([{ hash: blob.hash, seq: blob.seq }])
      expect([await store.blob("a", "h"), await store.blob("a", "other")]).toEqual([blob.bytes, undefined])
      expect(await store.snapshot("a")).toEqual({ session: "a", seq: 2, body: "new" })
    })

    test("spares a tree that has waking mail, if asked to", async () => {
      const { store, lease } = await started()
      await store.post({ ...letter("quiet"), wakes: false }, ROOMY)
      await store.post({ ...letter("loud"), wakes: true }, ROOMY)
      expect([await store.remove(lease, { unlessWoken: true }), (await store.mail("a")).length]).toEqual([false, 2])
      await store.dropMail("a", ["loud"])
      expect([await store.remove(lease, { unlessWoken: true }), await store.sessions({})]).toEqual([true, []])
    })

    test("removes a tree with all that it holds", async () => {
      const { store, lease, all } = await started({
        listings: [listing("a"), listing("c", { parent: "a" })],
        rows: [row("a", 1), row("c", 1)],
        blobs: [{ session: "a", hash: "h", seq: 1, bytes: Buffer.from("x") }],
        snapshots: [{ session: "a", seq: 1, body: "x" }],
        mail: [letter("m")],
      })
      await store.remove(lease)
      expect([await store.sessions({}), await all(), await all("c")]).toEqual([[], [], []])
      await store.append(lease, batch({ listings: [listing("a")], rows: [row("a", 1)] }))
      expect([await store.blobs("a"), await store.mail("a"), await store.snapshot("a")]).toEqual([[], [], undefined])
    })
  })
