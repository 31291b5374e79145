import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { describe, expect, it } from "vitest"
import { eventsOf, failure, workbench } from "./workbench.ts"

const sha256 = (content) => createHash("sha256").update(content).digest("hex")
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="

describe("read_file", () => {
  it("shows a file with a BOM and CRLF like a clean one, a page at a time", async () => {
    const { call } = await workbench({ a: "\uFEFFone\r\ntwo\r\nthree\r\n", empty: "" })
    expect((await call("read_file", { path: "a" })).text).toBe("1\tone\n2\ttwo\n3\tthree")
    expect((await call("read_file", { path: "a", offset: 2, limit: 1 })).text).toMatch(/^2\ttwo\n\[.*offset 3/)
    expect(await call("read_file", { path: "a", offset: 9 })).toMatchObject(failure(/ends at line 3/))
    expect(await call("read_file", { path: "a", offset: 0 })).toMatchObject(failure(/offset: must be a whole number/))
    expect((await call("read_file", { path: "empty" })).text).toBe("(empty file)")
  })

  it("knows an image by its bytes, and refuses one that a provider would", async () => {
    const wide = Buffer.from(PIXEL, "base64")
    wide.writeUInt32BE(9000, 16)
    const { call } = await workbench({ "a.jpg": Buffer.from(PIXEL, "base64"), wide, "b.png": "text", blob: "\0\0\0" })

    const { content } = await call("read_file", { path: "a.jpg" })
    expect(content[1]).toEqual({ type: "image", mediaType: "image/png", data: PIXEL })
    expect((await call("read_file", { path: "b.png" })).text).toBe("1\ttext")
    expect(await call("read_file", { path: "wide" })).toMatchObject(failure(/9000x1.*smaller copy/))
    expect(await call("read_file", { path: "blob" })).toMatchObject(failure(/binary/))
  })

  it("shows a PDF as a file though it is all ASCII, and refuses one that a provider would", async () => {
    const { call } = await workbench({ "a.PDF": "%PDF-1.4\n", big: `%PDF-1.7${" ".repeat(5e6)}` })
    const { content } = await call("read_file", { path: "a.PDF" })
    expect(content[1]).toEqual({ type: "file", mediaType: "application/pdf", data: btoa("%PDF-1.4\n"), name: "a.PDF" })
    expect(await call("read_file", { path: "big" })).toMatchObject(failure(/4 MB.*Split/))
  })

  it("reads the start of a huge file, which cannot be edited", async () => {
    const { call, at } = await workbench({ huge: "line\n".repeat(2000) })
    fs.truncateSync(at("huge"), 2 ** 36)
    expect((await call("read_file", { path: "huge", limit: 1 })).text).toMatch(/^1\tline\n.*\n.*first 16 MB/)
    expect(await call("edit_file", { path: "huge", old_text: "a", new_text: "b" })).toMatchObject(failure(/16 MB/))
  })

  it("remembers what the agent saw, with the content", async () => {
    const { agent, runtime, call, at } = await workbench({ "src/a": "text" })
    fs.symlinkSync("src/a", at("link"))
    await call("read_file", { path: "link" })
    expect(agent.ctx.memory("seen").entries()).toEqual([["src/a", { hash: sha256("text") }]])
    expect(Buffer.from(await runtime.blob(agent.id, sha256("text"))).toString()).toBe("text")
  })
})

describe("write_file", () => {
  it("makes missing directories and leaves no other file", async () => {
    const { call, read, at } = await workbench()
    const { details } = await call("write_file", { path: "a/b/c", content: "new\n" })
    await call("write_file", { path: "a/b/empty", content: "" })
    expect(read("a/b/c")).toBe("new\n")
    expect(fs.readdirSync(at("a/b"))).toEqual(["c", "empty"])
    expect(details).toEqual({ path: "a/b/c", diff: "--- /dev/null\n+++ b/a/b/c\n@@ -0,0 +1,1 @@\n+new\n" })
  })

  it("refuses to overwrite a change that the agent has not seen, until it reads it", async () => {
    const { call, read, writeMidStep } = await workbench({ a: "one" })
    await call("read_file", { path: "a" })
    writeMidStep("a", "two")
    expect(await call("write_file", { path: "a", content: "mine" })).toMatchObject(failure(/Read it again/))
    expect(read("a")).toBe("two")

    await call("read_file", { path: "a" })
    await call("write_file", { path: "a", content: "mine" })
    await call("write_file", { path: "a", content: "mine again" })
    expect(read("a")).toBe("mine again")
  })

  it("keeps the BOM and line endings of the file that it replaces", async () => {
    const { call, read } = await workbench({ a: "\uFEFFone\r\n" })
    await call("write_file", { path: "a", content: "x\ny\n" })
    expect(read("a")).toBe("\uFEFFx\r\ny\r\n")
  })
})

describe("edit_file", () => {
  it("keeps the mode and the symlink, and takes new text literally", async () => {
    const { call, read, at } = await workbench({ real: "a\r\nb\r\nc\n" })
    fs.chmodSync(at("real"), 0o751)
    fs.symlinkSync("real", at("link"))
    const { details } = await call("edit_file", { path: "link", old_text: "a\nb", new_text: "$1\n$`" })

    expect(read("real")).toBe("$1\r\n$`\r\nc\n")
    expect(fs.statSync(at("real")).mode & 0o777).toBe(0o751)
    expect(fs.readlinkSync(at("link"))).toBe("real")
    expect(details).toEqual({ path: "real", diff: expect.stringContaining("-a\n-b\n+$1\n+$`\n c\n") })
  })

  it.each([
    ["Latin-1", (text) => Buffer.from(text, "latin1")],
    ["UTF-16LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["UTF-8 with a stray byte", (text) => Buffer.concat([Buffer.from(text), Buffer.of(0xfe)])],
  ])("keeps a file in %s as it is", async (_, save) => {
    const { call, at } = await workbench({ a: save("été café\r\n") })
    await call("edit_file", { path: "a", old_text: "café", new_text: "thé" })
    expect(fs.readFileSync(at("a"))).toEqual(save("été thé\r\n"))
  })

  it("says why an edit does not apply, and changes nothing", async () => {
    const { call, read } = await workbench({ a: "\tx = 1\n\tx = 1\n", legacy: Buffer.from("é", "latin1") })
    const edit = (old_text, new_text, path = "a") => call("edit_file", { path, old_text, new_text })

    expect(await edit("  x = 1", "y")).toMatchObject(failure(/has tabs[\s\S]*1\t\tx = 1/))
    expect(await edit("x = 1", "y")).toMatchObject(failure(/line 1, 2.*replace_all/))
    expect(await edit("", "y")).toMatchObject(failure(/old_text/))
    expect(await edit("é", "日", "legacy")).toMatchObject(failure(/not UTF-8/))
    expect(await edit("x", "y", "missing")).toMatchObject(failure(/does not exist/))
    expect(read("a")).toBe("\tx = 1\n\tx = 1\n")
  })

  it("shows what else has changed since the agent saw the file", async () => {
    const { call, writeMidStep } = await workbench({ a: "one\n" })
    await call("read_file", { path: "a" })
    writeMidStep("a", "one\ntheirs\n")
    expect((await call("edit_file", { path: "a", old_text: "one", new_text: "1" })).text).toMatch(/\+theirs/)
  })

  it("loses none of the edits that children make at once, and logs how to undo each on the root", async () => {
    const names = [..."abcdef"]
    const { agent, runtime, call, read, at } = await workbench({ shared: names.join("") })
    const children = await Promise.all(names.map(() => agent.spawn()))
    const capitalize = (name, index) =>
      call("edit_file", { path: "shared", old_text: name, new_text: name.toUpperCase() }, children[index])
    await Promise.all(names.map(capitalize))
    await call("write_file", { path: "new", content: "n" }, children[0])
    expect(read("shared")).toBe("ABCDEF")

    const changes = (await eventsOf(agent)).filter(({ name }) => name === "file.changed").map(({ data }) => data)
    expect(changes.pop()).toEqual({ path: at("new"), before: null, after: sha256("n") })
    expect([...changes.map(({ before }) => before), sha256("ABCDEF")]).toEqual([
      sha256("abcdef"),
      ...changes.map(({ after }) => after),
    ])
    expect(Buffer.from(await runtime.blob(agent.id, changes[0].before)).toString()).toBe("abcdef")
    expect(agent.ctx.memory("seen").entries()).toEqual([])
  })
})

describe("every file tool", () => {
  const attempts = (path) => [
    ["read_file", { path }],
    ["write_file", { path, content: "x" }],
    ["edit_file", { path, old_text: "private", new_text: "x" }],
  ]

  it("refuses a FIFO, a directory and a loop of links at once", async () => {
    const { call, at } = await workbench({ "dir/a": "" })
    execFileSync("mkfifo", [at("fifo")])
    fs.symlinkSync("loop", at("loop"))
    for (const [path, why] of Object.entries({
      fifo: /FIFO/,
      dir: /directory/,
      loop: /loop/,
      "dir/a/b": /is a file/,
    })) {
      for (const attempt of attempts(path)) expect(await call(...attempt)).toMatchObject(failure(why))
    }
  })

  it("stays inside the workspace, even with full permissions", async () => {
    const { call, at, read } = await workbench({ "../workspace-2/a": "private", "..a": "inside" })
    fs.symlinkSync("../workspace-2", at("next"))
    fs.symlinkSync("../workspace-2/new/file", at("dangling"))

    for (const path of ["../workspace-2/a", at("../workspace-2/a"), "next/a", "next/new/b", "dangling", "dangling/c"]) {
      for (const attempt of [...attempts(path), ["grep", { pattern: "p", path }], ["glob", { pattern: "*", path }]]) {
        expect(await call(...attempt)).toMatchObject(failure(/outside the workspace/))
      }
    }
    expect([fs.readdirSync(at("next")), read("next/a")]).toEqual([["a"], "private"])
    expect((await call("read_file", { path: at("..a") })).text).toBe("1\tinside")
  })

  it("leaves a protected database and its journal alone", async () => {
    const { call, at } = await workbench({ "log.db": "private" }, { protect: ["log.db"] })
    fs.symlinkSync("log.db", at("link"))
    for (const attempt of ["log.db", "log.db-wal", "link"].flatMap(attempts)) {
      expect(await call(...attempt)).toMatchObject(failure(/protected/))
    }
  })

  it("goes by the permissions of the child that calls it", async () => {
    const { agent, call, exists } = await workbench({ a: "text" })
    const reader = await agent.spawn({ permissions: "read-only" })
    const worker = await agent.spawn({ permissions: "workspace" })
    const write = (path, caller) => call("write_file", { path, content: "x" }, caller)

    expect((await call("read_file", { path: "a" }, reader)).text).toBe("1\ttext")
    expect(await write("b", reader)).toMatchObject(failure(/read-only/))
    for (const path of [".git/hooks/pre-commit", ".git/config", "lib/.git", ".GIT/modules/lib/hooks/x"]) {
      expect(await write(path, worker)).toMatchObject(failure(/full permissions/))
    }
    expect([exists("b"), exists(".git")]).toEqual([false, false])
    expect((await write(".github/hooks/config", worker)).isError).toBe(false)
    expect((await write(".git/config", agent)).isError).toBe(false)
  })

  it("guards git's hooks and settings wherever the repository keeps them", async () => {
    const { call, cwd, at } = await workbench({ "team.gitconfig": "", "scripts/x": "" }, { permissions: "workspace" })
    const script = "git init -q; git config core.hooksPath .githooks; git config include.path ../team.gitconfig"
    execFileSync("sh", ["-c", script], { cwd, env: { PATH: process.env.PATH } })
    fs.rmSync(at(".git/hooks"), { recursive: true, force: true })
    fs.symlinkSync("../scripts", at(".git/hooks"))
    const write = (path) => call("write_file", { path, content: "x" })

    for (const path of [".githooks/pre-commit", ".GitHooks/pre-push", "team.gitconfig", "scripts/pre-commit"]) {
      expect(await write(path), path).toMatchObject(failure(/full permissions/))
    }
    expect((await write(".githooks.md")).isError).toBe(false)
  })
})

describe("a look-alike character", () => {
  it("in a name leads to the one file that fits, and a new twin is pointed out", async () => {
    const { call, read } = await workbench({ "cafe\u0301/9\u202fAM": "old", "a\u00a0b": "", "a\u202fb": "" })
    const path = "caf\u00e9/9 AM"
    expect((await call("read_file", { path })).text).toMatch(/old\n.*U\+202F/)
    await call("edit_file", { path, old_text: "old", new_text: "new" })
    expect(read("cafe\u0301/9\u202fAM")).toBe("new")
    expect((await call("write_file", { path, content: "" })).text).toContain("It did not replace")
    expect(await call("read_file", { path: "a b" })).toMatchObject(failure(/does not exist/))
  })

  it.each([
    ["Total\u00a0due", "Total due", /file has U\+00A0 \(a no-break space\)/],
    ["it's here", "it\u2019s here", /old_text has U\+2019/],
    ["user\u200bname", "username", /file has U\+200B \(invisible\)/],
    ["const p\u0430ssword", "const password", /file has U\+0430/],
  ])("in %j is named when an edit misses", async (text, old_text, named) => {
    const { call } = await workbench({ a: text })
    expect(await call("edit_file", { path: "a", old_text, new_text: "x" })).toMatchObject(failure(named))
  })
})
