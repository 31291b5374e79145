import { createHash } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import { expect, test } from "vitest"
import { restoreFiles } from "wakeline/tools"
import { workbench } from "./workbench.ts"

const hash = (text) => createHash("sha256").update(text).digest("hex")
const skipped = (path, reason) => ({ path, outcome: "skipped", reason: expect.stringMatching(reason) })

const bench = async (files, options?) => {
  const b = await workbench(files, options)
  const { runtime, agent, cwd, call } = b
  return {
    ...b,
    now: async () => (await agent.status()).seq,
    edit: (path, old_text, new_text, caller?) => call("edit_file", { path, old_text, new_text }, caller),
    restore: (after = 0, more = {}) => restoreFiles(runtime, agent.id, { after, cwd, ...more }),
    /** Logs a change as the file tools do, and does not make it. */
    claim: async (path, before, after) => {
      const kept = before === null ? null : await agent.ctx.putBlob(Buffer.from(before))
      await agent.ctx.emit("file.changed", { path, before: kept, after: hash(after) })
    },
  }
}

test("edits after a point are undone, a child's too, and created files are removed", async () => {
  const { agent, at, call, edit, exists, now, read, restore } = await bench({ "run.sh": "v1\r\n", kept: "k1" })
  fs.chmodSync(at("run.sh"), 0o755)
  await edit("kept", "k1", "k2")
  await edit("run.sh", "v1", "v2")
  const point = await now()
  await edit("run.sh", "v2", "v3")
  await edit("run.sh", "v3", "v4", await agent.spawn())
  await call("write_file", { path: "new/b.txt", content: "b" })

  expect(await restore(point)).toEqual([
    { path: "run.sh", outcome: "restored" },
    { path: "new/b.txt", outcome: "removed" },
  ])
  expect([read("run.sh"), read("kept"), exists("new/b.txt")]).toEqual(["v2\r\n", "k2", false])
  expect(fs.statSync(at("run.sh")).mode & 0o777).toBe(0o755)

  expect(await restore(point)).toEqual([])
  await restore(0)
  expect([read("run.sh"), read("kept")]).toEqual(["v1\r\n", "k1"])
})

test("a file that was changed from outside, after the edits or between them, is left alone", async () => {
  const files = { after: "v1", between: "v1", deleted: "v1", clean: "v1" }
  const { at, call, edit, exists, read, restore, write } = await bench(files)
  for (const name of Object.keys(files)) await edit(name, "v1", "v2")
  await call("write_file", { path: "created", content: "new" })
  for (const name of ["after", "between", "created"]) write(name, "v2 mine")
  fs.rmSync(at("deleted"))
  await call("read_file", { path: "between" })
  await edit("between", "v2", "v3")

  const lost = /would be lost/
  expect(await restore()).toEqual([
    skipped("after", lost),
    skipped("between", lost),
    skipped("deleted", lost),
    { path: "clean", outcome: "restored" },
    skipped("created", lost),
  ])
  expect(["after", "between", "created", "clean"].map(read)).toEqual(["v2 mine", "v3 mine", "v2 mine", "v1"])
  expect(exists("deleted")).toBe(false)
})

test("a change that was logged and never made does not stand in the way", async () => {
  const { at, claim, edit, read, restore } = await bench({ a: "v1" })
  await claim(at("a"), "v1", "lost")
  await edit("a", "v1", "v2")
  await claim(at("a"), "v2", "lost too")
  await claim(at("never"), null, "lost")

  expect(await restore()).toEqual([{ path: "a", outcome: "restored" }])
  expect(read("a")).toBe("v1")
})

test("a file whose earlier content is missing is reported, and an event of another shape is ignored", async () => {
  const { agent, at, read, restore } = await bench({ a: "v2" })
  await agent.ctx.emit("file.changed", "a host's own")
  await agent.ctx.emit("file.changed", { path: at("a"), before: hash("v1"), after: hash("v2") })

  expect(await restore()).toEqual([skipped("a", /missing from the database/)])
  expect(read("a")).toBe("v2")
})

test("whatever a log says, nothing is written outside the workspace, through a link, or where git looks", async () => {
  const { at, claim, cwd, read, restore, write } = await bench({ ".git/config": "x", db: "x", real: "x" })
  const outside = path.join(path.dirname(cwd), "outside")
  write("../outside", "x")
  fs.symlinkSync(outside, at("out"))
  fs.symlinkSync(at("real"), at("in"))
  const paths = [outside, `${cwd}/../outside`, "../outside", "__proto__", ...["out", "in", ".git/config", "db"].map(at)]
  for (const path of paths) await claim(path, "planted", "x")

  const files = await restore(0, { protect: ["db"] })
  expect(files.map(({ outcome }) => outcome)).toEqual(paths.map(() => "skipped"))
  expect(["../outside", "real", ".git/config", "db"].map(read)).toEqual(["x", "x", "x", "x"])
})

test("a child, an unknown session and an event that does not exist are refused", async () => {
  const { agent, cwd, restore, runtime } = await bench({})
  const child = await agent.spawn()
  await expect(restoreFiles(runtime, child.id, { after: 0, cwd })).rejects.toThrow(`logged in "${agent.id}"`)
  await expect(restoreFiles(runtime, "nobody", { after: 0, cwd })).rejects.toMatchObject({ _tag: "UnknownSession" })
  for (const after of [-1, 1.5, 1000]) await expect(restore(after)).rejects.toThrow(/has no event/)
})
