import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import * as fc from "effect/FastCheck"
import { build } from "esbuild"
import { afterAll, beforeAll, expect, test, vi } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { testClock } from "wakeline/testing"
import { restoreFiles } from "wakeline/tools"
import { calls, collect, tempPath } from "../../packages/runtime/test/support.ts"
import { REPOSITORY } from "../support/cli.ts"
import { startProvider } from "../support/provider/index.ts"

const KILLS = Number(process.env.SOAK_KILLS ?? 9)
const SEED = Number(process.env.SOAK_SEED ?? 1)

const charge = (label) => ({ name: "charge", input: { label } })
const STAGES = [
  calls(charge("left"), charge("right")),
  calls(
    { name: "task", input: { prompt: "JOB-fore" } },
    { name: "task", input: { prompt: "JOB-back", background: true } },
  ),
  calls({ name: "refund", input: { label: "refund" } }),
  calls({ name: "read", input: { page: 1 } }),
  calls({ name: "read", input: { page: 2 } }),
  calls(charge("last")),
]

const create = (label) => ({ name: "create", input: { label } })
const deskScript = ({ raw }) => {
  if (raw.includes("[tick]")) return "noted"
  if (raw.includes("[edited]")) return calls("linger")
  return raw.includes("tool_result") ? "paid" : calls(create("first"), "remember", "pay", create("second"))
}

/** A scripted model that reads its place from the request, so that it goes on rightly after any kill or compaction. */
const script = ({ raw, system, step }) => {
  if (system.includes("DESK")) return deskScript({ raw })
  if (system.includes("SHOP")) return raw.includes("tool_result") ? "noted" : calls("refund", "ship")
  if (raw.includes("<summarize>") || system.includes("ROOT")) {
    const done = Math.max(0, ...[...raw.matchAll(/STAGE-(\d+)/g)].map(([, stage]) => Number(stage)))
    return raw.includes("<summarize>")
      ? `STAGE-${done}`
      : { thinking: "hm", text: `STAGE-${done + 1}`, ...STAGES[done] }
  }
  return step === 0 ? calls(charge(/JOB-\w+/.exec(raw)[0])) : "job done"
}

let provider
let bundles
let checkpoints
beforeAll(async () => {
  checkpoints = mkdtempSync(join(tmpdir(), "wakeline-checkpoints-"))
  vi.stubEnv("XDG_DATA_HOME", checkpoints)
  provider = await startProvider(script, { contextWindow: 14_000 })
  // Inside the repository, where a host finds the built package.
  mkdirSync(join(REPOSITORY, "dist"), { recursive: true })
  bundles = mkdtempSync(join(REPOSITORY, "dist/crash-"))
  const entryPoints = [join(import.meta.dirname, "*host.ts")]
  await build({
    entryPoints,
    outdir: bundles,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["wakeline"],
  })
})
afterAll(async () => {
  await provider.close()
  for (const folder of [bundles, checkpoints]) rmSync(folder, { recursive: true })
})

/** Runs the host, and says whether it was killed. */
const runHost = async (folder, { killAfterCommits, moment, file = "host.js" } = {}) => {
  const options = JSON.stringify({ folder, baseURL: provider.url, killAfterCommits })
  const host = spawn(process.execPath, [join(bundles, file), options])
  // A moment counts from the host's progress, so that kills reach every part of the session on a slow machine too.
  let lines = 0
  createInterface(host.stdout).on("line", () => {
    if (lines++ === moment?.commits) setTimeout(() => host.kill("SIGKILL"), moment.ms)
  })
  const [stderr, [code, signal]] = await Promise.all([text(host.stderr), once(host, "close")])
  expect([stderr, code ?? 0], file).toEqual(["", 0])
  return signal === "SIGKILL"
}

/** Checks what holds for every session, and gives the means to check more. */
const expectIntact = async (folder, sessions, endings = ["completed"]) => {
  const lines = (file) => readFileSync(join(folder, file), { encoding: "utf8", flag: "a+" }).match(/.+/g) ?? []
  const runtime = await createRuntime({ db: join(folder, "log.db"), clock: testClock(0) })
  const log = await collect(runtime.events("s", { follow: false, children: true }))
  const [report, due] = [await runtime.replay("s"), await runtime.sessions({ due: true })]
  await runtime.close()
  const ofType = (wanted) => log.filter(({ type }) => type === wanted)
  const places = (type) =>
    ofType(type)
      .map(({ session, id }) => `${session} ${id}`)
      .sort()

  // A message that was acknowledged and then lost would have been taken as new a second time.
  const taken = lines("acks")
    .filter((ack) => !ack.endsWith("duplicate"))
    .map((ack) => ack.split(" ")[0])
  expect(taken).toEqual([...new Set(taken)])
  expect([...places("message.delivered"), ...places("message.dropped")].sort()).toEqual([
    ...new Set(places("message.queued")),
  ])
  expect(new Set(ofType("turn.ended").map(({ reason }) => reason))).toEqual(new Set(endings))
  expect(ofType("ask.answered")).toHaveLength(1)
  expect([provider.refusals, report.divergences, report.sessions, due]).toEqual([[], [], sessions, []])
  return { ofType, lines }
}

const expectWhole = async (folder) => {
  const { ofType, lines } = await expectIntact(folder, 3)
  expect(lines("effects")).toEqual([...new Set(lines("effects"))])
  expect(ofType("message.dropped")).toEqual([])
  expect(ofType("message.queued").filter(({ session }) => session === "s")).toHaveLength(5)
  expect(ofType("compaction.finished")).not.toEqual([])
}

const expectWaitsWhole = async (folder, kills) => {
  const { ofType, lines } = await expectIntact(folder, 1)
  // A step that a kill cuts off before its commit runs again, with the same key.
  const effects = [...new Set(lines("effects"))]
  expect(lines("effects").length - effects.length).toBeLessThanOrEqual(kills)
  expect([ofType("tool.stepped").length, ofType("message.dropped").length]).toEqual([3, 0])
  const texts = ofType("message.queued").map(({ content }) => textOf(content).split("\n").at(-1))
  expect(texts.sort()).toEqual(["REFUNDED", "[order]", "[tick]", "[timer]"])
  expect(effects.map((line) => line.split(" ")[0]).sort()).toEqual(["charge", "label", "refund"])
  expect(["signal.received", "signal.taken", "background.finished"].map((type) => ofType(type).length)).toEqual([
    1, 1, 1,
  ])
  expect(textOf(ofType("tool.finished").at(-1).content)).toBe("PARCEL")
}

const expectMailWhole = async (folder) => {
  const { ofType, lines } = await expectIntact(folder, 1, ["completed", "cancelled"])
  const ids = (type) => ofType(type).map(({ id }) => id)
  const effects = lines("effects")
  expect(effects).toEqual([...new Set(effects)])
  expect(ids("message.dropped")).toEqual(["mistake"])
  expect(ids("command.handled")).toEqual([...new Set(ids("command.handled"))])
  expect(ofType("turn.ended").map(({ reason }) => reason)).toEqual(["completed", "cancelled", "completed"])
  expect(["schedule.set", "schedule.fired"].map((type) => ofType(type).length)).toEqual([1, 1])
  expect(ofType("custom").filter(({ name }) => name === "warning")).toEqual([])

  const cwd = join(folder, "work")
  const runtime = await createRuntime({ db: join(folder, "log.db"), clock: testClock(0) })
  const { count, calls: remembered } = Object.fromEntries(await runtime.shared("soak").entries())
  const undone = await restoreFiles(runtime, "s", { after: 0, cwd })
  await runtime.close()

  // An update that was acknowledged and then lost would have given the same count twice.
  expect(lines("counts")).toEqual([...new Set(lines("counts"))])
  expect(count).toBeGreaterThanOrEqual(Number(lines("counts").at(-1)))
  const results = (tool) => ofType("tool.finished").filter(({ name }) => name === tool)
  expect(remembered).toEqual(results("remember").map(({ call }) => call))

  // An undo leaves only the user's file, and those of calls that a kill cut off, which it must name.
  const left = undone.filter(({ outcome }) => outcome === "skipped").map(({ path }) => path)
  expect(readdirSync(cwd).sort()).toEqual([...left, "users.txt"].sort())
  expect(left.length).toBeLessThanOrEqual(results("create").filter(({ isError }) => isError).length)
}

test.each([
  ["a rich session", "host.js", expectWhole],
  ["a session that waits in every way", "waiting-host.js", expectWaitsWhole],
])("%s that is killed after any one of its commits goes on whole", { timeout: 600_000 }, async (_, file, check) => {
  let commit = 1
  for (; ; commit++) {
    const folder = dirname(tempPath())
    const killed = await runHost(folder, { killAfterCommits: commit, file })
    if (killed) await runHost(folder, { file })
    await check(folder, 0)
    if (!killed) break
  }
  console.info(`killed after each of ${commit - 1} commits`)
  expect(commit).toBeGreaterThan(15)
})

/** Kills a host again and again until its session is finished, and then starts a new session. */
const soak = async (file, check, maxMs) => {
  const wanted = Math.ceil(KILLS / 3)
  const moment = fc.noBias(fc.record({ commits: fc.nat(8), ms: fc.nat(maxMs) }))
  const moments = fc.sample(moment, { seed: SEED, numRuns: wanted * 20 })
  let [kills, sessions] = [0, 0]
  for (; kills < wanted; sessions++) {
    const [folder, before] = [dirname(tempPath()), kills]
    while (await runHost(folder, { file, moment: kills < wanted ? moments.pop() : undefined })) kills++
    await check(folder, kills - before)
  }
  console.info(`${file}: ${kills} kills in ${sessions} sessions`)
  expect(sessions).toBeGreaterThan(wanted / 30)
}

test(`sessions that are killed ${KILLS} times at random moments go on whole`, {
  timeout: 60_000 + KILLS * 10_000,
}, async () => {
  await Promise.all([
    soak("host.js", expectWhole, 30),
    soak("waiting-host.js", expectWaitsWhole, 30),
    // Longer than the 100 ms for which mail may wait.
    soak("mail-host.js", expectMailWhole, 120),
  ])
})

test("on a full disk no unlogged tool runs, and the session goes on once there is room", ({ skip }) => {
  skip(
    spawnSync("bwrap", ["--dev-bind", "/", "/", "true"]).status !== 0,
    "it needs bubblewrap, for a small file system",
  )
  const folder = dirname(tempPath())
  const host = [process.execPath, join(bundles, "full-disk-host.js"), JSON.stringify({ folder })]
  const { stdout, stderr } = spawnSync(
    "bwrap",
    ["--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", folder, ...host],
    { encoding: "utf8", timeout: 50_000 },
  )
  expect(stderr).toBe("")
  expect(stdout.trim().split("\n")).toEqual([
    "ENOSPC",
    expect.stringMatching(/log.db.*disk is full/),
    "StoreError",
    "making room",
    "next ran",
    "filled",
  ])
})
