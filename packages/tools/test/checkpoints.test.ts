import { execFileSync, execSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test, vi } from "vitest"
import { tool } from "wakeline"
import { fileHistory, pruneCheckpoints, restoreFiles } from "wakeline/tools"
import { ask, callAll, eventsOf, eventually, lacksSandbox, warningsOf, workbench } from "./workbench.ts"

const skipped = (path, reason) => ({ path, outcome: "skipped", reason: expect.stringMatching(reason) })

/** Each file below a directory, with its bytes and whether it can be run, or with its target. */
const contents = (root, below = "") =>
  Object.assign(
    {},
    ...fs.readdirSync(Buffer.from(path.join(root, below), "latin1"), "latin1").map((entry) => {
      const name = path.join(below, entry)
      const file = Buffer.from(path.join(root, name), "latin1")
      const stat = fs.lstatSync(file)
      if (stat.isDirectory()) return contents(root, name)
      if (stat.isSymbolicLink()) return { [name]: `-> ${fs.readlinkSync(file)}` }
      return { [name]: `${stat.mode & 0o100 ? "x" : "-"} ${fs.readFileSync(file, "latin1")}` }
    }),
  )

/** A host in a process of its own, which has the session run one command. */
const HOST = `import { createRuntime } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
const [db, cwd, command] = process.argv.slice(1)
const model = scriptedModel(() => ({ calls: [{ name: "bash", input: { command } }] }))
const runtime = await createRuntime({ db, model })
const agent = await runtime.agent({ id: "bench", permissions: "full", use: [codingTools({ cwd, checkpoints: true })] })
await (await agent.followup("Go")).result()`

const bench = async (files = {}, options = {}) => {
  const b = await workbench(files, options)
  vi.stubEnv("XDG_DATA_HOME", b.at("../data"))
  onTestFinished(() => void vi.unstubAllEnvs())
  await b.agent.close()

  const self = {
    ...b,
    notes: [],
    stores: b.at("../data/wakeline/checkpoints"),
    reopen: async () => {
      self.agent = await b.open({ checkpoints: true })
    },
    call: (name, input, caller = self.agent) => b.call(name, input, caller),
    bash: (command, caller?) => self.call("bash", { command }, caller),
    sh: (command) => execSync(command, { cwd: b.cwd, shell: "bash", stdio: "pipe" }),
    now: async () => (await b.runtime.session("bench")).seq,
    restore: (after = 0, id = "bench") => {
      self.notes.length = 0
      const onNote = (text) => self.notes.push(text)
      return restoreFiles(b.runtime, id, { after, cwd: b.cwd, secrets: options.secrets, onNote })
    },
    takeBack: () => self.sh(self.notes.find((note) => note.includes("files back"))?.split("\n")[1] ?? ":"),
    /** Kills a host between a call's two checkpoints. */
    kill: async (command) => {
      await self.agent.close()
      const words = ["--input-type=module", "-e", HOST, b.at(options.db), b.cwd, `${command}; touch ../cut; sleep 60`]
      const host = spawn(process.execPath, words, { cwd: path.join(import.meta.dirname, "../../.."), stdio: "inherit" })
      const exited = once(host, "exit")
      await eventually(() => fs.rmSync(b.at("../cut"))).finally(() => host.kill("SIGKILL"))
      await exited
      await self.reopen()
      await self.agent.idle()
    },
  }
  await self.reopen()
  return self
}

test.each([1, 2])("seed %i: commands, edits and kills are restored to any point, and no byte is lost", async (seed) => {
  const random = (n) => {
    seed = (seed * 48271 + 11) % 2147483647
    return (seed >> 4) % n
  }
  const NAMES = ["a", "b", "c", "d", "d/x", "d/y/z", "e/f", "-g h", 'é\n"*', "i", "j"]
  const clash = (a, b) => a.startsWith(`${b}/`) || b.startsWith(`${a}/`)
  let count = 0
  const command = () => {
    const [name, other] = [0, 1].map(() => `'./${NAMES[random(NAMES.length)]}'`)
    const room = `for p in d d/y e; do case ${name} in ./$p/*) [ -d $p -a ! -L $p ] || { rm -f $p; mkdir $p; };; esac; done`
    const clear = `${room}; rm -rf ${name}`
    const isFile = `${room}; [ -f ${name} -a ! -L ${name} ]`
    return [
      `${clear}; printf '${++count}\\r\\n\\0\\377' > ${name}`,
      `${clear}; echo ${count} > ${name}`,
      `${isFile} && echo ${count} >> ${name}`,
      `${isFile} && chmod +x ${name}`,
      `${clear}; ln -s nowhere-${count} ${name}`,
      `${clear}; [ -f ${other} ] && mv ${other} ${name}`,
      clear,
    ][random(7)].concat("; true")
  }

  const b = await bench(
    {
      ".gitattributes": "* text eol=crlf ident\n",
      a: "$Id$\r\n",
      b: "b\n",
      "d/x": "x",
      "e/f": "f",
    },
    { db: "../log.db" },
  )
  const changes = []
  const points = []
  let isInDoubt = false
  const track = async (by, act) => {
    const was = contents(b.cwd)
    await act()
    const [is, seq] = [contents(b.cwd), points.at(-1)]
    for (const name of new Set([...Object.keys(was), ...Object.keys(is)])) {
      if (was[name] !== is[name]) changes.push({ name, by, seq, before: was[name] })
    }
  }

  const outcomes = new Set()
  for (let step = 0; step < 24; step++) {
    const kind = step === 0 ? 0 : random(12)
    if (kind < 8) {
      points.push(await b.now())
      isInDoubt = kind === 7
      const line = `${command()}; ${command()}`
      await track(isInDoubt ? "unknown" : "agent", () => (isInDoubt ? b.kill(line) : b.bash(line)))
    } else await track(isInDoubt ? "unknown" : "user", () => b.sh(command()))
    if (step % 4 !== 3) continue

    const [point, was] = [points[random(points.length)], contents(b.cwd)]
    const report = await b.restore(point)
    const is = contents(b.cwd)
    const since = changes.filter(({ seq }) => seq >= point)
    for (const name of new Set([...Object.keys(was), ...Object.keys(is), ...since.map(({ name }) => name)])) {
      const history = since.filter((change) => change.name === name)
      const first = history.findIndex(({ by }) => by === "agent")
      const { outcome } = report.find(({ path }) => path === Buffer.from(name, "latin1").toString()) ?? {}
      outcomes.add(outcome)

      const isBlocked = Object.keys(is).some((other) => clash(name, other))
      const isAgentsAlone = first >= 0 && history.every(({ by }, at) => by === (at < first ? "user" : "agent"))
      if (isAgentsAlone && !isBlocked) expect(is[name], name).toBe(history[first].before)
      expect(is[name] !== was[name], name).toBe(outcome === "restored" || outcome === "removed")
      if (is[name] === was[name]) continue

      expect(is[name], name).toBe(history[first].before)
      // What it held is the agent's work, or was nothing.
      const author = history.findLast(({ by }) => by !== "agent") === history.at(-1) ? "other" : "agent"
      if (author === "other") expect([undefined, ...history.map(({ before }) => before)], name).toContain(was[name])
    }
    b.takeBack()
    expect(contents(b.cwd)).toEqual(was)
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(["restored", "skipped"]))
})

test("a private file stays private through an undo and back, and its lines stay out of the log", async () => {
  const b = await bench({ "keys/a": "first-key", b: "second-key", c: "plain" })
  const modes = (...names) => names.map((name) => fs.statSync(b.at(name)).mode & 0o777)
  b.sh("chmod 700 keys; chmod 600 keys/a b")
  await b.bash("rm -r keys c; echo more >> b")

  await b.restore()
  expect(modes("keys", "keys/a", "b", "c")).toEqual([0o700, 0o600, 0o600, 0o666 & ~process.umask()])
  b.takeBack()
  expect([b.read("b"), ...modes("b")]).toEqual(["second-keymore\n", 0o600])
  const { diff } = (await eventsOf(b.agent)).find(({ name }) => name === "call.changed").data
  expect([diff.includes("-key"), diff.includes("-plain")]).toEqual([false, true])
})

test("an undo in a workspace that was moved says that it leaves what commands did", async () => {
  const b = await bench({ a: "1" })
  await b.bash("echo 2 > a")
  b.sh("cp -R . ../moved")

  const onNote = (text) => b.notes.push(text)
  expect(await restoreFiles(b.runtime, "bench", { after: 0, cwd: b.at("../moved"), onNote })).toEqual([])
  expect(b.notes).toEqual([expect.stringContaining(`What commands did in ${b.cwd} stays`)])
})

test("a file that a checkpoint left out is never taken for a new one", async () => {
  const secret = "hunter2-hunter2"
  const files = { ".gitignore": "*.env\nout\n", "a.env": "1", "b.env": "2", "out/c": "3", key: secret, "sub/e": "5" }
  const b = await bench(files, { secrets: [secret] })
  b.sh("echo 6 > f.env; echo 7 > over; git init -q sub; head -c 17000000 /dev/zero > big")
  await b.bash("true")
  await b.bash("mv b.env moved; mv f.env over; : > .gitignore; echo open > key; rm -rf sub/.git; echo small > big")

  expect(await b.restore()).toEqual(
    expect.arrayContaining([
      { path: ".gitignore", outcome: "restored" },
      skipped("moved", /only copy/),
      skipped("over", /only copy/),
      skipped("key", /secret/),
      skipped("big", /16 MB/),
    ]),
  )
  expect(["a.env", "moved", "out/c", "key", "sub/e", "big"].map(b.read)).toEqual([
    "1",
    "2",
    "3",
    "open\n",
    "5",
    "small\n",
  ])
  expect(b.notes.join()).toMatch(/not undone, such as .*a\.env/)
})

test("in a monorepo, the rules above apply, names need not be UTF-8, and the file tools' ignored files return", async () => {
  const b = await bench({ "../.gitignore": "/work*/dist\n*.log\n/src\n", "../other": "1", "src/a": "1", "dist/b": "1" })
  b.sh("git init -q ..; echo 1 > $'\\xff'")
  vi.stubEnv("GIT_DIR", b.at("../.git"))
  const before = contents(b.cwd)
  await b.call("edit_file", { path: "dist/b", old_text: "1", new_text: "2" })
  await b.bash("echo 2 | tee ../other src/a $'\\xff' x.log; mkdir -p new/er; touch new/er/c")

  await b.restore()
  expect(contents(b.cwd)).toEqual({ ...before, "x.log": "- 2\n" })
  expect([b.read("../other"), b.exists("new"), b.exists("../.git/index")]).toEqual(["2\n", false, false])
})

test("calls that overlap, a child's, a program's and a cancelled one are undone, from a fork too", async () => {
  const b = await bench({ a: "0\n" })
  const append = tool({
    name: "append",
    description: "",
    input: { type: "object" },
    concurrent: true,
    run: ({ line }) => String(fs.appendFileSync(b.at("a"), `${line}\n`)),
  })
  b.agent.ctx.tool(append)
  const run = (_, { callTool }) => callTool("bash", { command: "echo 5 >> a" })
  b.agent.ctx.tool(tool({ name: "program", description: "", input: { type: "object" }, writes: false, run }))
  await callAll(
    b.agent,
    [1, 2, 3].map((line) => ({ name: "append", input: { line } })),
  )
  await b.bash("echo 4 >> a", await b.agent.spawn())
  await b.call("program", {})
  await ask(b.agent, [{ name: "bash", input: { command: "echo 6 >> a; sleep 60" } }])
  await eventually(() => expect(b.read("a")).toMatch(/4\n5\n6\n$/))
  await b.agent.cancel()
  await b.agent.idle()

  const { id } = await b.runtime.fork("bench")
  expect(await b.restore(0, id)).toEqual([{ path: "a", outcome: "restored" }])
  expect(b.read("a")).toBe("0\n")
  expect((await b.runtime.replay("bench")).divergences).toEqual([])
})

test("a subagent's command that a close cuts short is undone, and so are earlier ones from the fork", async () => {
  const b = await bench({ a: "0\n" })
  await b.bash("echo 1 >> a", await b.agent.spawn())
  const point = await b.now()
  await ask(await b.agent.spawn(), [{ name: "bash", input: { command: "echo 2 >> a; sleep 60" } }])
  await eventually(() => expect(b.read("a")).toMatch(/2/))
  await b.agent.close()

  const { id } = await b.runtime.fork("bench", { at: point })
  expect(await b.restore(point)).toEqual([{ path: "a", outcome: "restored" }])
  expect(b.read("a")).toBe("0\n1\n")
  expect((await b.runtime.replay("bench")).divergences).toEqual([])
  await b.runtime.delete("bench")
  await b.restore(0, id)
  expect(b.read("a")).toBe("0\n")
})

test("an undo tells of a subagent's job, of an older job that still runs, and of a forked subagent's past", async () => {
  const b = await bench()
  const [job, jobs] = [{ command: "sleep 60", background: true }, expect.stringMatching(/background jobs/)]
  const child = await b.agent.spawn()
  await b.call("bash", job, child)
  await b.restore()
  expect(b.notes).toEqual([jobs])

  await b.call("bash", job)
  await b.restore(await b.now())
  expect(b.notes).toEqual([jobs])

  await b.restore(0, (await b.runtime.fork(child.id)).id)
  expect(b.notes).toContainEqual(expect.stringMatching(/as a subagent stays/))
})

test("bisect tells a program that was never there from one that a call deleted", async () => {
  const b = await bench({ check: "#!/bin/sh\n" })
  b.sh("chmod +x check")
  await b.bash("rm check")
  const history = await Effect.runPromise(
    fileHistory(b.runtime[Symbol.for("wakeline/runtime")], "bench", { cwd: b.cwd }),
  )
  const bisect = (program) => Effect.runPromise(history.bisect({ command: [program], unconfined: lacksSandbox() }))

  await expect(bisect("no-such-program")).rejects.toThrow(/cannot be run.*no-such-program/)
  expect(await bisect("./check")).toMatchObject({ outcome: "found", moment: { edge: "after" } })
})

test("a checkpoint that fails is not restored from, and the next one works", async () => {
  const b = await bench({ a: "1", b: "1" })
  await b.bash(`echo 2 > a; echo broken > ${b.stores}/*/index`)
  await b.bash("echo 2 > b")

  expect(await warningsOf(b.agent)).toEqual([expect.stringMatching(/^A checkpoint failed/)])
  expect(await b.restore()).toEqual([skipped("a", /cut off/), { path: "b", outcome: "restored" }])
})

test("a home directory has no checkpoints, and neither have calls that only read", async () => {
  const b = await bench({ a: "1" })
  await b.call("read_file", { path: "a" })
  expect((await eventsOf(b.agent)).filter(({ name }) => name === "checkpoint")).toEqual([])

  vi.stubEnv("HOME", b.cwd)
  await b.bash("echo 2 > a")
  expect(await warningsOf(b.agent)).toEqual([expect.stringMatching(/^Checkpoints are off.*home directory/)])
  const after = await b.now()
  await b.bash("echo 3 > a")
  expect([await b.restore(after), fs.existsSync(b.stores)]).toEqual([[], false])
  expect(b.notes).toEqual([expect.stringMatching(/no checkpoints/)])
})

test("checkpoints last while a session names them", async () => {
  const b = await bench({ a: "kept" })
  await b.bash("echo first > a")
  const { id } = await b.runtime.fork("bench")
  await b.bash("echo dropped > a")
  await b.bash("echo first > a")
  await b.agent.close()
  const store = path.join(b.stores, fs.readdirSync(b.stores)[0])
  const objects = () => String(execFileSync("git", ["--git-dir", store, "cat-file", "--batch-all-objects", "--batch"]))
  const drop = async (session) => {
    await b.runtime.delete(session)
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 120_000)
    await pruneCheckpoints(b.runtime).finally(() => later.mockRestore())
  }

  expect(objects()).toContain("dropped")
  await drop("bench")
  expect(objects()).not.toContain("dropped")
  await b.restore(0, id)
  expect(b.read("a")).toBe("kept")
  await drop(id)
  expect(fs.readdirSync(b.stores)).toEqual([])
})

test.skipIf(lacksSandbox())(
  "an empty workspace is recorded, and a sandboxed command cannot read the store",
  async () => {
    const b = await bench({}, { permissions: "workspace" })
    // Inside the workspace, where nothing else would hide it.
    vi.stubEnv("XDG_DATA_HOME", b.at("data"))
    await b.agent.close()
    await b.reopen()

    expect((await b.bash("touch a; find data -type f")).text).not.toContain("HEAD")
    expect([await b.restore(), await warningsOf(b.agent)]).toEqual([[{ path: "a", outcome: "removed" }], []])
  },
)

test.each([{ durable: true }, { background: true }, { writes: false }])("%o takes no checkpoint", async (traits) => {
  const b = await bench({ a: "1" })
  b.agent.ctx.tool(tool({ name: "work", description: "", input: { type: "object" }, run: () => "ok", ...traits }))
  expect((await b.call("work", {})).isError).toBe(false)
  await b.agent.idle()
  expect((await eventsOf(b.agent)).filter(({ name }) => name === "checkpoint")).toEqual([])
})
