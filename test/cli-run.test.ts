import { execFileSync } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:http"
import * as path from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { lacksSandbox } from "../packages/tools/test/workbench.ts"
import { jsonLines, REPOSITORY, stage } from "./support/cli.ts"
import { onlyGrows } from "./support/provider/index.ts"

const use = (name, input) => ({ calls: [{ name, input }] })
const bash = (command) => use("bash", { command })
const never = () => new Promise(() => {})
/** The first request is never answered, and each later one gets its number. */
const hangsOnce = ({ n }) => (n === 1 ? never() : `answer ${n}`)

test("an agent finds, reads, changes and checks code in a copy of this repository", async () => {
  const file = "packages/cli/src/process/input.ts"
  const { cwd, provider, ok, read } = await stage([
    { text: "Searching.", ...use("grep", { pattern: "const FIRST_BYTE_SECONDS" }) },
    use("read_file", { path: file }),
    use("edit_file", { path: file, old_text: "FIRST_BYTE_SECONDS = 3", new_text: "FIRST_BYTE_SECONDS = 5" }),
    use("write_file", { path: "notes/stdin.md", content: "The wait is 5 s.\n" }),
    bash("git status --short"),
    "The wait is now five seconds.",
  ])

  const sources = (name) => !["node_modules", "test"].includes(path.basename(name))
  fs.cpSync(path.join(REPOSITORY, "packages"), path.join(cwd, "packages"), { recursive: true, filter: sources })
  execFileSync("sh", ["-c", "git init -q && git add ."], { cwd, env: { PATH: process.env.PATH } })

  const { stdout, stderr } = await ok(["run", "--session", "s", "Wait longer for stdin", "--permissions", "full"])

  expect(stdout).toBe("The wait is now five seconds.\n")
  expect(read(file)).toContain("FIRST_BYTE_SECONDS = 5")
  expect(provider.requests[1].latest).toContain(file)
  expect(provider.requests[2].latest).toContain("export const pipedText")
  expect(provider.requests[5].latest).toContain(`AM ${file}`)
  expect(provider.requests[5].latest).toContain("?? notes/")
  expect(onlyGrows(provider.requests)).toBe(true)
  expect(stderr).toMatch(/Searching\.\n● grep .*● edit_file .*\+const FIRST_BYTE_SECONDS = 5.*session s: .* cost \$/s)

  expect((await ok(["request", "s", "4"])).stdout).toBe(`${provider.requests[3].raw}\n`)
  expect((await ok(["log", "s"])).stdout).toMatch(/Wait longer for stdin.*● bash git status.*turn 1 completed/s)
})

describe("input", () => {
  test("piped text joins the prompt, or is the prompt", async () => {
    const { provider, ok } = await stage()
    await ok(["-p", "Review"], { input: "\ufeffthe diff\n" })
    await ok(["run"], { input: "only piped" })
    expect(provider.requests.map(({ latest }) => latest)).toEqual([
      expect.stringContaining("Review\n\nthe diff"),
      expect.stringContaining("only piped"),
    ])
  })

  test("a pipe that stays open and silent does not hold up a prompt", async () => {
    const { ok } = await stage()
    expect((await ok(["run", "go"], { input: null })).stderr).toContain("Nothing came on stdin")
  })

  test.each(["mkdir", "mkfifo"])("a .env made by %s is passed over", async (make) => {
    const { cwd, ok } = await stage()
    execFileSync(make, [".env"], { cwd })
    expect((await ok(["run", "go"])).stdout).toBe("done\n")
  })
})

describe("output", () => {
  test("a warning from the agent's start is shown", async () => {
    const { cwd, ok } = await stage()
    execFileSync("sh", ["-c", "seq 50001 | xargs touch"], { cwd })
    expect((await ok(["run", "--watch", "*", "go"])).stderr).toContain("! Over 50000 files match")
  })

  test("a long answer reaches a pipe whole", async () => {
    const answer = "a long line of the answer\n".repeat(8000)
    const { ok } = await stage([answer])
    expect((await ok(["run", "go"])).stdout === answer).toBe(true)
  })

  test("--json prints the same bytes as log --json, and only the new events", async () => {
    const { ok } = await stage([bash("echo hi")])
    const first = await ok(["run", "--session", "s", "--permissions", "full", "--json", "one"])
    const second = await ok(["run", "--session", "s", "--permissions", "full", "--json", "two"])
    expect(first.stdout + second.stdout).toBe((await ok(["log", "s", "--json"])).stdout)
    expect(first.stderr).toBe("")
  })

  test("a reader that goes away causes no error", async () => {
    const { ok, start } = await stage()
    await ok(["run", "--session", "s", "go"])
    const reading = start(["log", "s", "--json"])
    reading.child.stdout.destroy()
    expect(await reading.ended).toMatchObject({ code: 0, stderr: "" })
  })

  test("a failed turn exits with 1 even when nobody reads its events", async () => {
    const { start } = await stage([{ status: 403, message: "No access to this model" }])
    const running = start(["run", "--json", "go"])
    running.child.stdout.destroy()
    expect(await running.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("No access to this model") })
  })

  test("commands that nobody can approve are refused, with one hint", async () => {
    const unconfined = (command) => use("bash", { command, unconfined: "It needs the network" })
    const { ok } = await stage([unconfined("echo one"), unconfined("echo two")])
    expect((await ok(["run", "go"])).stderr.match(/--permissions full lets/g)).toHaveLength(1)
  })

  test("a limit exits with 3", async () => {
    const { cli } = await stage(() => use("glob", { pattern: "*" }))
    expect(await cli(["run", "--max-steps", "2", "go"])).toMatchObject({ code: 3, stdout: "" })
  })
})

describe("sessions", () => {
  test("a session goes on in its own workspace, and --continue finds it from there", async () => {
    const { home, cwd, provider, ok, write } = await stage(({ latest }) =>
      latest.includes("READ") ? use("read_file", { path: "here.txt" }) : "done",
    )
    write("here.txt", "IN THE WORKSPACE")
    await ok(["run", "--session", "s", "FIRST"])

    await ok(["run", "--session", "s", "READ"], { cwd: home })
    expect(provider.requests.at(-1).latest).toContain("IN THE WORKSPACE")

    await ok(["run", "ELSEWHERE"], { cwd: home })
    await ok(["run", "--continue", "yes"])
    expect(provider.requests.at(-1).text).toMatch(/FIRST.*yes/s)

    const [latest] = jsonLines((await ok(["sessions", "--json"])).stdout)
    expect(latest).toMatchObject({ id: "s", definition: "coding", params: { cwd } })
  })

  test("--continue passes over a session that failed to start", async () => {
    const { provider, cli, ok } = await stage()
    await ok(["run", "FIRST"])
    expect((await cli(["run", "--watch", "../outside", "SECOND"])).code).toBe(2)

    await ok(["run", "--continue", "THIRD"])
    expect(provider.requests.at(-1).text).toMatch(/FIRST.*THIRD/s)
  })

  test("a new prompt after a kill waits for the killed turn", async () => {
    const { provider, start, ok } = await stage(hangsOnce)
    const running = start(["run", "--session", "s", "OLD"])
    await provider.request(1)
    await running.kill("SIGKILL")

    expect((await ok(["run", "--session", "s", "NEW"])).stdout).toBe("answer 3\n")
    expect(provider.requests[1].text).not.toContain("NEW")
  })

  test.each([
    ["SIGTERM", 143, "answer 2\n"],
    ["SIGINT", 130, ""],
  ] as const)("%s exits with %i, and the next run prints %j", async (signal, code, answer) => {
    const { provider, start, ok } = await stage(hangsOnce)
    const running = start(["run", "--session", "s", "go"])
    await provider.request(1)

    expect(await running.kill(signal)).toMatchObject({ code, stderr: expect.stringContaining("session s:") })
    expect((await ok(["run", "--session", "s"])).stdout).toBe(answer)
  })

  test("log --follow shows what another process does", async () => {
    const { start, ok } = await stage(["one", "SECOND ANSWER"])
    await ok(["run", "--session", "s", "go"])
    const following = start(["log", "s", "--follow"])
    await following.shows("turn 1 completed")

    await ok(["send", "s", "--followup", "- more"])
    await ok(["run", "--session", "s"])
    await following.shows("SECOND ANSWER")
    expect((await following.kill("SIGINT")).code).toBe(130)
  })
})

test.skipIf(lacksSandbox())("--allow-net lets a sandboxed command reach that host", async () => {
  const server = createServer((_, response) => response.end("REACHED"))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  const host = `127.0.0.1:${server.address().port}`
  const { ok, provider } = await stage([{ calls: [{ name: "bash", input: { command: `curl -s http://${host}` } }] }])
  await ok(["run", "--allow-net", host, "go"])
  expect(provider.requests[1].latest).toContain("REACHED")
})
