// What the built-in extensions and the command line stored in a release must work in every later one. The models here
// are scripted, as were those of the recordings.
import { createHash } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test, vi } from "vitest"
import { textOf } from "wakeline"
import { testClock } from "wakeline/testing"
import { restoreFiles } from "wakeline/tools"
import { ask, calls, collect, logOf, stage, tempPath } from "../../packages/runtime/test/support.ts"
import { stage as commandLine } from "../support/cli.ts"
import { coder, FILES, LATER_FILES, RECORDED_IN, writeFiles } from "./coder.ts"
import { pinnedIn, VERSIONS } from "./files.ts"
import { HOUR, START } from "./waiter.ts"

const { "src/deleted.txt": _, ...kept } = FILES
const AS_LEFT = { ...kept, "edited.txt": "after\n", "created.txt": "new\n", "logs/busy.log": "two\n" }
const { "removed.txt": removed, ...keptLater } = LATER_FILES
const AS_LEFT_LATER = { ...keptLater, "made.txt": "made\n", "reported.txt": "two\n" }

const SPACES =
  "acp file-notices job-counters jobs notes seen subagents subagents.background subscriptions todos warned watched"

describe.each(VERSIONS)("format %i", (version) => {
  const pinned = pinnedIn(version)
  const pinnedJson = (name) => JSON.parse(readFileSync(pinned(name), "utf8"))
  const later = (...items) => (version === 1 ? [] : items)

  /** Puts the shared memory and the checkpoints where this release kept them. */
  const restoreStores = async (runtime, cwd) => {
    const shared = pinnedJson("shared.json")
    for (const [scope, values] of Object.entries(shared)) await runtime.shared(scope).set(values)

    const data = dirname(tempPath())
    vi.stubEnv("XDG_DATA_HOME", data)
    const digest = createHash("sha256").update(cwd).digest("hex").slice(0, 24)
    const store = join(data, "wakeline/checkpoints", `${shared["wakeline:checkpoints"].id}-${digest}`)
    const files = Object.entries(pinnedJson("checkpoints.json"))
    writeFiles(store, Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes, "base64")])))
    for (const empty of ["tmp", "omitted", "refs/restores"]) mkdirSync(join(store, empty), { recursive: true })
  }

  /** The session, which waits for an answer in mid-turn, and a new workspace with the files as it left them. */
  const load = async () => {
    const cwd = realpathSync(dirname(tempPath()))
    for (const files of [AS_LEFT, ...later(AS_LEFT_LATER)]) writeFiles(cwd, files)
    const replies = []
    const { runtime, requests } = await stage(
      ({ system, text, last }) => {
        if (last.includes("<summarize>")) return "A summary."
        return system.includes("You are the helper.")
          ? `I recall: ${/heron|your time/.exec(text)}`
          : (replies.shift() ?? "")
      },
      { clock: testClock(START + 48 * HOUR) },
    )
    if (version > 1) await restoreStores(runtime, cwd)
    await runtime.import(readFileSync(pinned("extensions.jsonl")))
    const recorded = await logOf(runtime, "coder")
    const since = () => collect(runtime.events("coder", { after: recorded.length, follow: false }))

    const goOn = async (beforeAnswer?) => {
      const agent = await runtime.agent(coder(cwd, version))
      await beforeAnswer?.(agent)
      await agent.answer((await agent.asks())[0].id, "Yes.")
      await agent.idle()
      return agent
    }
    const call = async (agent, name, input) => {
      replies.push(calls({ name, input }))
      await ask(agent)
      return textOf((await since()).findLast(({ type }) => type === "tool.finished").content)
    }
    const told = async (name) =>
      (await since()).filter(({ sender }) => sender?.name === name).map(({ content }) => textOf(content))
    return { cwd, runtime, requests, recorded, since, goOn, call, told }
  }

  test("the session holds each memory and custom event, and replays before and after it goes on", async () => {
    const { runtime, goOn } = await load()
    const events = await collect(runtime.events("coder", { follow: false, children: true }))
    const distinct = (type, field) => [...new Set(events.flatMap((event) => (event.type === type ? event[field] : [])))]

    expect(distinct("memory.set", "space").sort()).toEqual(
      [...SPACES.split(" "), ...later("reported", "skills")].sort(),
    )
    expect(distinct("custom", "name").sort()).toEqual([
      "acp",
      ...later("call.changed", "checkpoint"),
      "file.changed",
      "warning",
    ])
    expect(await runtime.replay("coder")).toMatchObject({ sessions: 4, divergences: [] })
    await goOn()
    expect(await runtime.replay("coder")).toMatchObject({ sessions: 4, divergences: [] })
  })

  test("what has not changed is not told again: files, instructions and warnings", async () => {
    const { goOn, since, told } = await load()
    await goOn()
    expect(await told("files")).toEqual([])
    const repeated = (await since()).filter(({ type }) => type === "context.projected" || type === "custom")
    expect(repeated.map(({ name }) => name)).toEqual(["environment"])
  })

  test("a file that was seen or watched, and has changed since, is noticed", async () => {
    const { cwd, goOn, told } = await load()
    writeFiles(cwd, { "src/read.txt": "as it is now\n", "logs/quiet.log": "loud\n", "logs/busy.log": "one\n" })
    await goOn()
    expect(await told("files")).toEqual([
      expect.stringMatching(/^3 files.*-as it was read\n\+as it is now.*changed: logs.busy.*changed: logs.quiet/s),
    ])
  })

  test("a notice that was written down but not yet sent is sent", async () => {
    const { cwd, runtime, requests, recorded } = await load()
    await runtime.fork("coder", { at: recorded.find(({ space }) => space === "file-notices").seq, as: "cut" })
    await ask(await runtime.agent({ ...coder(cwd, version), id: "cut" }))
    expect(requests[0].text.match(/deleted: src.deleted.txt\n- changed: logs.busy.log/g)).toHaveLength(1)
  })

  test("todos, notes and instructions come back after a compaction", async () => {
    const { goOn, requests } = await load()
    await goOn((agent) => agent.compact())
    const { text } = requests.find(({ text }) => text.includes("A summary."))
    for (const part of ["[in_progress] Ship it", "It is 7433.", "Indent with tabs.", ...later("Deploy on Fridays.")])
      expect(text).toContain(part)
  })

  test("notes and the rest of a cut result are read", async () => {
    const { goOn, call, recorded } = await load()
    const agent = await goOn()
    expect(await call(agent, "notes", { action: "read", key: "port" })).toBe("It is 7433.")
    const id = recorded.find(({ spill }) => spill).call
    expect(await call(agent, "read_output", { id, offset: 500, limit: 10 })).toContain("1100\n1101")
  })

  test.runIf(version > 1)("the model finds what it remembered and what it planned", async () => {
    const { goOn, call } = await load()
    const agent = await goOn()
    expect(await call(agent, "memory", { action: "read", key: "diet" })).toBe("Vegan.")
    expect(await call(agent, "schedule", { action: "list" })).toMatch(/once at 2100-01-01.*yearly on "0 0 1 1 \*"/s)
  })

  test("the job that was running is reported as gone, and the next has a new number", async () => {
    const { goOn, call, told } = await load()
    const agent = await goOn()
    expect(await told("jobs")).toEqual([expect.stringMatching(/^job-1 is gone.*sleep 600$/)])
    expect(await call(agent, "bash", { command: "sleep 600", background: true })).toContain("job-2")
  })

  test("the background child's ending arrives, and finished children are resumed as what they were", async () => {
    const { goOn, call, told, recorded, runtime } = await load()
    const agent = await goOn()
    const [helper, program, slow] = recorded.flatMap(({ details }) => details?.child ?? [])

    expect(await told(slow)).toEqual([expect.stringMatching(/"Slow work" has ended.*I recall: your time/s)])
    expect(await call(agent, "task", { resume: helper, prompt: "Which word?" })).toContain("I recall: heron")
    const { value: itsSession } = (await logOf(runtime, program, "memory.set")).find(({ key }) => key === "session")
    expect(await call(agent, "task", { resume: program, prompt: "ECHO" })).toContain(`${itsSession}: `)
  })

  test("a subscription goes on after the last event that it handled", async () => {
    const { goOn } = await load()
    const handled = []
    const audit = { name: "audit", types: ["turn.ended"], handle: ({ turn }) => handled.push(turn) }
    await goOn((agent) => agent.ctx.subscribe(audit))
    expect(handled.slice(0, 2)).toEqual([2, 3])
  })

  test("files are restored", async () => {
    const { cwd, runtime } = await load()
    // A change names its file by an absolute path, and is undone only there. So the paths are moved as they are read.
    async function* events(...args) {
      for await (const event of runtime.events(...args)) {
        yield JSON.parse(JSON.stringify(event).replaceAll(RECORDED_IN, cwd))
      }
    }
    const files = await restoreFiles({ ...runtime, events }, "coder", { after: 0, cwd })
    expect(files.map(({ path, outcome }) => `${path} ${outcome}`).sort()).toEqual([
      "created.txt removed",
      "edited.txt restored",
      ...later("made.txt removed", "removed.txt restored"),
    ])
    if (version > 1) expect(readFileSync(join(cwd, "removed.txt"), "utf8")).toBe(removed)
    expect(readFileSync(join(cwd, "edited.txt"), "utf8")).toBe("before\n")
    expect(existsSync(join(cwd, "created.txt"))).toBe(false)
  })

  test("the command line knows its session's workspace, its read-only mode and what it has warned of", async () => {
    const { ok, write, cwd, provider } = await commandLine([
      { calls: [{ name: "write_file", input: { path: "new.txt", content: "" } }] },
    ])
    write(".mcp.json", '{ "mcpServers": {} }')
    await ok(["import", pinned("cli.jsonl")])
    expect((await ok(["log", "cli"])).stdout).toContain(".mcp.json is skipped")

    const { stderr } = await ok(["run", "--session", "cli", "Write."])
    expect(stderr).toContain(`The session's workspace, ${RECORDED_IN}, is gone. ${cwd} takes its place.`)
    expect(stderr).not.toContain(".mcp.json")
    expect(provider.requests[1].latest).toContain("read-only")
    await ok(["replay", "cli"])
  })
})
