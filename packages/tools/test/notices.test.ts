import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { text } from "node:stream/consumers"
import Sqlite from "better-sqlite3"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
import { isSettled } from "../src/notices/fingerprints.ts"
import { callAll, eventsOf, failure, workbench } from "./workbench.ts"

const noticesIn = async (agent) =>
  (await agent.transcript()).filter(({ source }) => source === "inject").map(({ content }) => textOf(content))

/** Runs a turn, and gives the notices that it brought. */
const turn = async (agent) => {
  const before = (await noticesIn(agent)).length
  expect((await (await agent.followup("go")).result()).reason).toBe("completed")
  return (await noticesIn(agent)).slice(before)
}

const having = async (files, options) => {
  const bench = await workbench(files, options)
  await callAll(
    bench.agent,
    Object.keys(files).map((path) => ({ name: "read_file", input: { path } })),
  )
  return bench
}

const one = (pattern) => [expect.stringMatching(pattern)]
const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("")

describe("a file that the agent has seen", () => {
  it("counts as seen by a child that is forked from it, and by no other", async () => {
    const { agent, call, write, read } = await having({ a: "old\n", b: "old\n" })
    const [fork, fresh] = [await agent.spawn({ fork: true }), await agent.spawn()]

    write("a", "new\n")
    expect(await turn(fork)).toEqual(one(/- changed: a\n@@.*\n-old\n\+new\n/))
    expect(await turn(fresh)).toEqual([])

    fork.ctx.hook({ beforeTool: () => write("b", "theirs\n") })
    expect(await call("write_file", { path: "b", content: "mine" }, fork)).toMatchObject(failure(/has changed/))
    expect(read("b")).toBe("theirs\n")
  })

  it("is told of later if the inbox is full, and the turn goes on", async () => {
    const { agent, write } = await having({ a: "old\n" })
    write("a", "new\n")
    const revoke = agent.ctx.hook({
      beforeTool: async () => {
        revoke()
        write("a", "newer\n")
        const crowd = await Promise.all(Array.from({ length: 10_000 }, () => agent.followup("later")))
        const leave = agent.ctx.hook({
          beforeStep: async () => {
            leave()
            await Promise.all(crowd.map(({ id }) => agent.withdraw(id)))
          },
        })
      },
    })
    await callAll(agent, [{ name: "glob", input: { pattern: "*" } }])

    expect(await noticesIn(agent)).toEqual(one(/-old\n\+new\n/))
    expect(await turn(agent)).toEqual(one(/-new\n\+newer\n/))
  })

  it("gives one notice for a burst of saves by rename, and the next diff starts there", async () => {
    const { agent, write, at } = await having({ a: "zero\n" })
    for (const word of ["one", "two", "three"]) {
      write("a.swp", `${word}\n`)
      fs.renameSync(at("a.swp"), at("a"))
    }
    expect(await turn(agent)).toEqual(one(/from="extension:files">\n1 file .*\n- changed: a\n@@.*\n-zero\n\+three\n</))
    expect(await turn(agent)).toEqual([])

    write("a", "four\n")
    expect(await turn(agent)).toEqual(one(/-three\n\+four/))
  })

  it("gives none for the agent's own writes, or for a save that changes nothing", async () => {
    const { agent, call, write } = await having({ a: "old\n", b: "same\n" }, { watch: ["**"] })
    write("b", "same\n")
    await call("edit_file", { path: "a", old_text: "old", new_text: "new" })
    await call("write_file", { path: "c", content: "created" })
    await turn(agent)
    expect(await noticesIn(agent)).toEqual([])
  })

  it("is judged by content, also when its size and modification time stay the same", async () => {
    const { agent, write, at } = await having({ a: "aaa\n" })
    fs.utimesSync(at("a"), 1000, 1000)
    // A minute on, the file is settled, so its hash is cached.
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 })
    onTestFinished(() => vi.useRealTimers())
    await turn(agent)

    const { ctimeMs } = fs.statSync(at("a"))
    while (fs.statSync(at("a")).ctimeMs === ctimeMs) write("a", "bbb\n")
    fs.utimesSync(at("a"), 1000, 1000)
    expect(await turn(agent)).toEqual(one(/\+bbb/))
  })

  it("is not trusted by its timestamps while another write could leave them as they are", () => {
    expect(isSettled({ mtimeMs: 0, ctimeMs: 10_000 }, 12_000)).toBe(false)
    expect(isSettled({ mtimeMs: 99_000, ctimeMs: 0 }, 20_000)).toBe(false)
    expect(isSettled({ mtimeMs: 10_000, ctimeMs: 10_000 }, 20_000)).toBe(true)
    expect([10_050, 10_200].map((now) => isSettled({ mtimeMs: 10_004, ctimeMs: 10_004 }, now))).toEqual([false, true])
  })

  it("is reported when it goes and when it comes back, but not when the agent itself puts it back", async () => {
    const { agent, call, write, at } = await having({ "dir/a": "text" })
    fs.rmSync(at("dir"), { recursive: true })
    expect(await turn(agent)).toEqual(one(/- deleted: dir\/a/))
    write("dir/a", "text")
    expect(await turn(agent)).toEqual(one(/- restored: dir\/a/))

    fs.rmSync(at("dir/a"))
    await call("write_file", { path: "dir/a", content: "text" })
    await turn(agent)
    expect(await noticesIn(agent)).toHaveLength(3)
  })

  it("counts as deleted when a FIFO, or a link that leaves the workspace, takes its place", async () => {
    const { agent, write, at } = await having({ fifo: "a", link: "b" })
    for (const name of ["fifo", "link"]) fs.rmSync(at(name))
    execFileSync("mkfifo", [at("fifo")])
    write("../private", "PRIVATE")
    fs.symlinkSync(at("../private"), at("link"))
    expect(await turn(agent)).toEqual(one(/- deleted: fifo\n- deleted: link\n</))
  })

  it("may be overwritten after a notice that showed the whole change, and not after one that did not", async () => {
    const { agent, call, write } = await having({ crlf: "a\n", long: "a\n", short: "a\n" })
    write("crlf", "a\r\n")
    write("long", lines(1000, "line"))
    write("short", "b\n")
    expect(await turn(agent)).toEqual(one(/crlf \(only in its line endings.*long \(read it again.*short\n@@/s))
    expect(await turn(agent)).toEqual([])

    const overwrite = (path) => call("write_file", { path, content: "mine" })
    expect(await overwrite("long")).toMatchObject(failure(/Read it again/))
    for (const path of ["crlf", "short"]) expect((await overwrite(path)).isError).toBe(false)
  })

  it("is reported to the child that saw it, and a child's edit to the parent", async () => {
    const { agent, call, write } = await having({ shared: "old\n" })
    write("own", "old\n")
    const child = await agent.spawn()
    await call("read_file", { path: "own" }, child)
    await call("edit_file", { path: "shared", old_text: "old", new_text: "new" }, child)
    write("own", "new\n")

    expect(await turn(child)).toEqual(one(/1 file .*\n- changed: own/))
    expect(await turn(agent)).toEqual(one(/1 file .*\n- changed: shared/))
  })
})

describe("a watched file", () => {
  it("is named when it is created, changed or deleted, also while the session is closed", async () => {
    const files = { "logs/a.log": "a", "logs/b.log": "b", "logs/skip.log": "", ".gitignore": "logs" }
    const { agent, open, write, at } = await workbench(files, { watch: ["**/*.log", "!**/skip.log"] })
    await agent.close()
    for (const name of ["logs/a.log", "logs/c\n.log", "logs/skip.log", "node_modules/x/d.log", "e.txt"])
      write(name, "2")
    fs.rmSync(at("logs/b.log"))

    const reopened = await open()
    expect(await turn(reopened)).toEqual(one(/:\n- changed: logs\/a.log\n- deleted: logs\/b.log\n- created: "logs/))
    expect(await turn(reopened)).toEqual([])
    expect((await noticesIn(reopened))[0]).toContain("3 files")
  })

  it("is not called created or deleted merely because the globs have changed", async () => {
    const { agent, open, write } = await workbench({ a: "1", b: "1", c: "1" }, { watch: ["a", "b"] })
    await agent.close()
    write("b", "2")
    const reopened = await open({ watch: ["b", "c"] })
    expect(await turn(reopened)).toEqual(one(/1 file .*\n- changed: b\n/))

    write("c", "2")
    expect(await turn(reopened)).toEqual(one(/1 file .*\n- changed: c\n/))
  })

  it("among 5,000 that change gives one short notice and a few events", async () => {
    const names = Array.from({ length: 5000 }, (_, index) => `src/${index % 50}/${index}.ts`)
    const files = Object.fromEntries(names.map((name) => [name, "main\n"]))
    const { agent, call, write } = await workbench(files, { watch: ["src"] })
    await call("read_file", { path: names[4999] })
    for (const name of names) write(name, "branch\n")

    const notices = await turn(agent)
    expect(notices).toEqual(one(/5000 files .*4999.ts\n@@.*\+branch.*And 4980 more \(4980 changed\)/s))
    expect(notices[0].length).toBeLessThan(1000)
    expect(await turn(agent)).toEqual([])
    expect((await eventsOf(agent)).length).toBeLessThan(60)
  })

  it("is never the session's database, which no tool opens either", async () => {
    const { agent, call } = await workbench({}, { db: "agents.db", watch: ["**"] })
    expect(await call("read_file", { path: "agents.db" })).toMatchObject(failure(/protected/))
    await turn(agent)
    expect(await noticesIn(agent)).toEqual([])
  })

  it("must lie in the workspace", async () => {
    await expect(workbench({}, { watch: ["../*.log"] })).rejects.toThrow(/"\.\.\/\*\.log" cannot be watched/)
  })
})

describe("a notice", () => {
  it("arrives exactly once, after whichever event the log ends", async () => {
    const { agent, runtime, cwd, write } = await having({ seen: "old\n" }, { watch: ["*.log"] })
    write("seen", "new\n")
    write("a.log", "")
    const { seq: from } = await agent.status()
    await turn(agent)
    const events = await eventsOf(agent)
    const started = events.find(({ seq, type }) => seq > from && type === "message.delivered").seq
    const sent = events.findLast(({ type }) => type === "model.requested").seq
    expect(sent - started).toBeGreaterThan(4)

    await agent.close()
    for (let seq = started; seq <= sent; seq++) {
      // What a kill leaves: the same session, without its later events.
      const db = `${cwd}-killed-${seq}.db`
      const survivor = await createRuntime({ db, model: scriptedModel(() => "done") })
      onTestFinished(() => survivor.close())
      await survivor.import(await text(runtime.export(agent.id)))
      const sqlite = new Sqlite(db)
      sqlite.exec(`DELETE FROM events WHERE place & 0xffffffff > ${seq}; DELETE FROM snapshots`)
      sqlite.close()

      const recovered = await survivor.agent({ id: agent.id, use: [codingTools({ cwd, watch: ["*.log"] })] })
      await recovered.idle()
      await turn(recovered)
      expect(await noticesIn(recovered), `event ${seq}`).toEqual(one(/\+new\n- created: a.log/))
      expect((await survivor.replay(agent.id)).divergences).toEqual([])
    }
  })
})

describe("a host's watcher", () => {
  it("has each real change told once, also after a close, and is stopped with the agent", async () => {
    const bench = await workbench(
      { gone: "1", kept: "1", "both.md": "1", "secret.db": "1" },
      { protect: ["secret.db"] },
    )
    await bench.agent.close()
    const stop = vi.fn()
    let report
    const watcher = (given) => {
      report = given
      return stop
    }
    const agent = await bench.open({ watcher, watch: ["*.md"] })

    const written = ["kept", "new", "both.md", "secret.db", ".wakeline-1.tmp", "node_modules/x", "../outside"]
    for (const path of written) bench.write(path, "2")
    fs.rmSync(bench.at("gone"))
    for (const path of [...written, bench.at("gone"), "came-and-went.swp", "."]) report(path)
    expect(await turn(agent)).toEqual(
      one(/^[^-]*4 files.*\n- changed: both.md\n- deleted: gone\n- changed: kept\n- created: new/),
    )

    report("kept")
    expect(await turn(agent)).toEqual([])
    await agent.close()
    expect(stop).toHaveBeenCalledOnce()

    bench.write("kept", "3")
    expect(await turn(await bench.open({ watcher }))).toEqual(one(/1 file.*\n- changed: kept/))
  })
})
