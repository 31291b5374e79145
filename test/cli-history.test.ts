import { execSync } from "node:child_process"
import { readdirSync } from "node:fs"
import * as path from "node:path"
import { expect, test } from "vitest"
import { jsonLines, stage } from "./support/cli.ts"

test("a session is forked, moved to another database, searched and deleted", async () => {
  const { home, provider, cli, ok } = await stage()
  const ids = async (...flags) => jsonLines((await ok(["sessions", "--json", ...flags])).stdout).map(({ id }) => id)
  await ok(["run", "--session", "s", "FIRST"])
  await ok(["run", "--session", "s", "SECOND"])

  expect((await ok(["fork", "s", "--before-turn", "2", "--as", "retry"])).stdout).toBe("retry\n")
  await ok(["run", "--session", "retry", "OTHER"])
  expect(provider.requests[2].text).toMatch(/FIRST.*OTHER/s)
  expect(provider.requests[2].text).not.toContain("SECOND")
  expect(await ids("--search", "other")).toEqual(["retry"])

  const elsewhere = ["--db", path.join(home, "other.db")]
  const recording = (await ok(["export", "s"])).stdout
  expect((await cli(["import", "-", ...elsewhere], { input: recording.slice(0, -50) })).code).toBe(2)
  expect((await ok(["import", "-", ...elsewhere], { input: recording })).stdout).toBe("s\n")
  expect((await ok(["request", "s", "2", ...elsewhere])).stdout).toBe(`${provider.requests[1].raw}\n`)

  await ok(["delete", "s"])
  expect(await ids()).toEqual(["retry"])
})

test("prune keeps recent sessions, and those with work waiting", async () => {
  const { ok } = await stage()
  await ok(["run", "--session", "quiet", "go"])
  await ok(["run", "--session", "waiting", "go"])
  expect((await ok(["send", "waiting", "--followup", "more", "--id", "m"])).stdout).toBe("accepted m\n")

  expect((await ok(["sessions", "--due"])).stdout).toMatch(/^SESSION.*\nwaiting .* due .*\n$/)
  expect((await ok(["prune", "--older-than", "30d"])).stdout).toBe("")
  expect((await ok(["prune", "--older-than", "0s"])).stdout).toBe("quiet\n")
})

test("replay with live tools works in the recorded workspace, and shows what changed there", async () => {
  const { home, cli, ok, write } = await stage([{ calls: [{ name: "read_file", input: { path: "config" } }] }])
  write("config", "RECORDED\n")
  await ok(["run", "--session", "s", "--max-steps", "5", "go"])
  await ok(["replay", "s", "--live-tools"], { cwd: home })

  write("config", "TODAY\n")
  await ok(["replay", "s"])
  expect(await cli(["replay", "s", "--live-tools"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/read_file.*\n-.*RECORDED.*\n\+.*TODAY/s),
  })
})

test("a fork restores files only where the user is or says, and names those that it leaves", async () => {
  const create = (path) => ({ name: "write_file", input: { path, content: "new" } })
  const { home, cwd, cli, ok, read, write } = await stage([{ calls: [create("a"), create("b")] }])
  write("a", "old")
  await ok(["run", "--session", "s", "go"])
  write("b", "mine")
  const fork = (...flags) => cli(["fork", "s", "--before-turn=1", "--as=f", "--restore-files", ...flags], { cwd: home })

  expect(await fork()).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(`add --cwd ${cwd}`) })
  expect(read("a")).toBe("new")

  const restored = await fork("--cwd", cwd)
  expect(restored).toMatchObject({ code: 1, stdout: "f\n", stderr: expect.stringMatching(/restored a\nskipped b: /) })
  expect([read("a"), read("b")]).toEqual(["old", "mine"])
})

test("a read-only session stays read-only until a flag says otherwise", async () => {
  const write = { calls: [{ name: "write_file", input: { path: "a", content: "x" } }] }
  const s = await stage(({ latest }) => (latest.includes("WRITE") ? write : "done"))
  for (const flags of [["--permissions", "read-only"], [], []]) await s.ok(["run", "--session", "s", ...flags, "WRITE"])
  expect(() => s.read("a")).toThrow(/ENOENT/)
  await s.ok(["run", "--session", "s", "--permissions", "workspace", "WRITE"])
  expect(s.read("a")).toBe("x")
})

test("replay with live tools writes nothing for a read-only session", async () => {
  const { ok, read } = await stage([{ calls: [{ name: "write_file", input: { path: "a", content: "x" } }] }])
  await ok(["run", "--session", "s", "--permissions", "read-only", "go"])

  await ok(["replay", "s", "--live-tools"])
  expect(() => read("a")).toThrow(/ENOENT/)
})

test("diff, blame and bisect see what commands did, in a folder of a repository", async () => {
  const bash = (command) => ({ name: "bash", input: { command } })
  const commands = ["echo one >> notes", "echo 81 > port; printf '\\0\\377' > data", "echo two >> notes"]
  const { home, cwd, ok, read, write } = await stage([{ calls: commands.map(bash) }])
  execSync("git init -q", { cwd: home })
  write("../.gitignore", "deps\n")
  write("deps/test.sh", "touch ran; grep -qx 80 port\n")
  write("port", "80\n")
  write("notes", "mine\n")
  await ok(["run", "--session", "s", "--permissions", "full", "go"])

  const [patch, blame, bisect] = await Promise.all(
    [
      ["diff", "s"],
      ["blame", "s", "notes"],
      ["bisect", "s", "--permissions", "full", "--", "sh", "deps/test.sh"],
    ].map(async (args) => (await ok(args)).stdout),
  )
  expect(blame).toMatch(/^ +1 │ mine\nturn 1 bash (\S+) 2 │ one\nturn 1 bash (?!\1)\S+ 3 │ two\n$/)
  expect(bisect).toContain(commands[1])

  execSync("git apply --reverse", { cwd, input: patch })
  expect([readdirSync(cwd), read("notes"), read("port")]).toEqual([["deps", "notes", "port"], "mine\n", "80\n"])
  execSync("git apply", { cwd, input: patch })
  await ok(/wakeline (fork .*)/.exec(bisect)[1].split(" "))
  expect([read("notes"), read("port")]).toEqual(["mine\none\n", "80\n"])
})

test("--no-checkpoints takes none, and --max-tokens-total ends the turn", async () => {
  const { cli } = await stage([{ calls: [{ name: "write_file", input: { path: "a", content: "x" } }] }])
  const { code, stdout } = await cli(["run", "--json", "--no-checkpoints", "--max-tokens-total", "1", "go"])
  const names = jsonLines(stdout).map(({ name }) => name)
  expect([code, names.includes("file.changed"), names.includes("checkpoint")]).toEqual([3, true, false])
})
