import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { describe, expect, it } from "vitest"
import { callAll, failure, workbench } from "./workbench.ts"

const PROJECT = {
  ".gitignore": "dist/\n*.log\n",
  ".config/a.ts": "needle\n",
  "b.md": "hay\r\nneedle\r\n",
  "debug.log": "needle\n",
  "dist/c.ts": "needle\n",
  "src/deep/d.ts": "NEEDLE\n--files $(touch ran)\n",
}

describe("grep", () => {
  it("lists matches in order, and obeys .gitignore outside a repository too", async () => {
    const { call } = await workbench(PROJECT)
    expect((await call("grep", { pattern: "needle$" })).text).toBe(".config/a.ts:1:needle\nb.md:2:needle")
    expect((await call("grep", { pattern: "(?i)needle", path: "src" })).text).toBe("src/deep/d.ts:1:NEEDLE")
    expect((await call("grep", { pattern: "needle", path: "dist/c.ts" })).text).toBe("dist/c.ts:1:needle")
    expect(await call("grep", { pattern: "thread" })).toMatchObject({ isError: false, text: "(no matches)" })
  })

  it("takes a glob, which brings back no ignored file, and can ignore case", async () => {
    const { call } = await workbench(PROJECT)
    const grep = async (glob) => (await call("grep", { pattern: "needle", glob, ignore_case: true })).text
    expect(await grep("*.{ts,log}")).toBe(".config/a.ts:1:needle\nsrc/deep/d.ts:1:NEEDLE")
    expect(await grep("!*.ts")).toBe("b.md:2:needle")
  })

  it.each([
    ["!src/gen/**", "src", "src/(app)/b.ts src/c.test.ts"],
    ["!gen/", "src", "src/(app)/b.ts src/c.test.ts"],
    ["!src/(app)/**", ".", "src/c.test.ts src/gen/a.ts"],
    ["!(*.test).ts", ".", "src/(app)/b.ts src/gen/a.ts"],
  ])("leaves out what %s excludes under %s", async (glob, path, files) => {
    const { call } = await workbench({ "src/gen/a.ts": "x", "src/(app)/b.ts": "x", "src/c.test.ts": "x" })
    expect(
      (await call("grep", { pattern: "x", glob, path })).text
        .split(/:1:x\n?/, 3)
        .join(" ")
        .trim(),
    ).toBe(files)
  })

  it("shows the lines around each match, in groups", async () => {
    const { call } = await workbench({ "a-1-": "x\n2\n3\n4\nx\n", b: "1\nx\n", c: "x\n" })
    expect((await call("grep", { pattern: "x", context: 1, glob: "!c" })).text).toBe(
      "a-1-:1:x\na-1--2-2\n--\na-1--4-4\na-1-:5:x\n--\nb-1-1\nb:2:x",
    )
  })

  it("looks neither into .git, nor through links, nor at a .gitignore above the repository", async () => {
    const { call, at } = await workbench({ a: "needle", ".git/x": "needle", "../.gitignore": "*", "../b": "needle" })
    fs.symlinkSync("../b", at("link"))
    expect((await call("grep", { pattern: "needle" })).text).toBe("a:1:needle")
  })

  it("takes a pattern for text, and explains a bad one", async () => {
    const { call, exists } = await workbench(PROJECT)
    expect((await call("grep", { pattern: "--files|$(touch ran)" })).text).toMatch(/^src\/deep\/d.ts:2:/)
    expect(exists("ran")).toBe(false)
    expect(await call("grep", { pattern: "call(" })).toMatchObject(failure(/unclosed group[\s\S]*Correct the pattern/))
    expect(await call("grep", { pattern: "hay\nneedle" })).toMatchObject(failure(/not allowed/))
  })

  it("bounds the number and the length of matches", async () => {
    const { call } = await workbench({ a: `${"x".repeat(100_000)}\n${"x\n".repeat(200_000)}` })
    const lines = (await call("grep", { pattern: "x" })).text.split("\n")
    expect(lines[0].length).toBeLessThan(400)
    expect(lines.slice(199)).toEqual(["a:200:x", expect.stringMatching(/first 200 matches/)])
  })

  it("does not wait on a FIFO", async () => {
    const { call, at } = await workbench()
    execFileSync("mkfifo", [at("fifo")])
    expect((await call("grep", { pattern: "x" })).text).toBe("(no matches)")
    expect(await call("grep", { pattern: "x", path: "fifo" })).toMatchObject(failure(/FIFO/))
    expect(await call("grep", { pattern: "x", path: "missing" })).toMatchObject(failure(/does not exist/))
  })

  it("gives each of many parallel searches its result", async () => {
    const { agent } = await workbench({ a: "needle" })
    const results = await callAll(agent, Array(30).fill({ name: "grep", input: { pattern: "needle" } }))
    expect(results.map(({ text }) => text)).toEqual(Array(30).fill("a:1:needle"))
  })
})

describe("both searches", () => {
  it("pass over what the host protects, whatever its name", async () => {
    const files = { "a[1] *{b,c} ": "needle", "src/Keys/k": "needle", "src/open": "needle", "lib/src/keys": "needle" }
    const { call } = await workbench(files, { protect: ["a[1] *{b,c} ", "src/keys", "../elsewhere"] })

    expect((await call("grep", { pattern: "needle" })).text).toBe("lib/src/keys:1:needle\nsrc/open:1:needle")
    expect((await call("grep", { pattern: "needle", path: "src" })).text).toBe("src/open:1:needle")
    expect((await call("glob", { pattern: "*" })).text).toBe("lib/src/keys\nsrc/open")
  })

  it("enter node_modules only when path leads there, with no .gitignore too", async () => {
    const { call } = await workbench({ a: "x", "node_modules/p/node_modules/q/b": "x", "app/node_modules/c": "x" })

    expect((await call("glob", { pattern: "*" })).text).toBe("a")
    expect((await call("grep", { pattern: "x", path: "app" })).text).toBe("(no matches)")
    expect((await call("glob", { pattern: "*", path: "node_modules" })).text).toBe("node_modules/p/node_modules/q/b")
  })

  it.each(["grep", "glob"])("explain a pattern that %s cannot take", async (name) => {
    const { call } = await workbench()
    expect(await call(name, { pattern: "a\0" })).toMatchObject(failure(/NUL/))
    expect(await call(name, { pattern: "a".repeat(200_000) })).toMatchObject(failure(/10000 characters/))
  })
})

describe("glob", () => {
  it("finds a folder with parentheses, a folder by its name, and a pattern that repeats its path", async () => {
    const { call } = await workbench({ "app/(shop)/[id]/page.tsx": "", "src/a.ts": "" })
    const glob = async (pattern, path) => (await call("glob", { pattern, path })).text

    expect(await glob("app/(shop)/[id]/*.tsx")).toBe("app/(shop)/[id]/page.tsx")
    expect(await glob("*.(ts|js)")).toBe("src/a.ts")
    expect(await glob("src/")).toBe("src/a.ts")
    expect(await glob("src/*.ts", "src")).toBe("src/a.ts")
  })

  it("matches names at any depth and paths from where it starts, but never an ignored file", async () => {
    const { call, at } = await workbench(PROJECT)
    const glob = async (pattern, path) => (await call("glob", { pattern, path })).text.split("\n")

    expect(await glob("*.{ts,log}")).toEqual([".config/a.ts", "src/deep/d.ts"])
    expect(await glob("**/*")).toEqual([".config/a.ts", ".gitignore", "b.md", "src/deep/d.ts"])
    expect(await glob("deep/*.ts", "src")).toEqual(["src/deep/d.ts"])
    expect(await glob("./src/**")).toEqual(["src/deep/d.ts"])
    expect(await glob(at("*.md"))).toEqual(["b.md"])
    expect(await glob("*", "dist")).toEqual(["dist/c.ts"])
    expect(await glob("../*")).toEqual(["(no files)"])
  })
})
