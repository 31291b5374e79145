// What a call's two checkpoints cost in a large repository, beside `git status`.
import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import * as fs from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { promisify } from "node:util"
import { createRuntime, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools, restoreFiles } from "wakeline/tools"
import { atMost, count, under } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { percentile } from "../probe/meters.ts"

const run = promisify(execFile)

const elapsed = async (work: () => Promise<unknown>): Promise<number> => {
  const began = performance.now()
  await work()
  return performance.now() - began
}

const kilobytes = async (directory: string): Promise<number> =>
  Number.parseInt((await run("du", ["-sk", directory])).stdout, 10)

export const calls: Probe<{ readonly files: number; readonly rounds: number }> = async (
  { files, rounds },
  directory,
) => {
  const cwd = join(directory, "repository")
  const fileAt = (n: number): string => join(cwd, `p${n % 20}`, `d${n % 500}`, `f${n}.txt`)
  for (let n = 0; n < files; n++) {
    fs.mkdirSync(dirname(fileAt(n)), { recursive: true })
    fs.writeFileSync(fileAt(n), `line ${n}\n`.repeat(100))
  }
  // Git reads a file again and again while it is no older, in seconds, than the index.
  await sleep(1000)
  const git = (...args: Array<string>): Promise<unknown> => run("git", args, { cwd })
  await git("init", "-q")
  await git("add", "-A")
  await git("-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "gc.auto=0", "commit", "-qm", "Start")

  let edit: number | undefined
  const work = tool({
    name: "work",
    description: "Work",
    input: { type: "object" },
    run: () => String(edit !== undefined && fs.appendFileSync(fileAt(edit), "more\n")),
  })
  const model = scriptedModel(({ step }) => (step % 2 === 0 ? { calls: [{ name: "work", input: {} }] } : "Done."))
  const runtime = await createRuntime({ db: join(directory, "bench.db"), durability: "process", model })
  const turnOf = async (id: string, checkpoints: boolean): Promise<() => Promise<unknown>> => {
    const agent = await runtime.agent({ id, tools: [work], use: [codingTools({ cwd, checkpoints })] })
    return async () => (await agent.followup("Go")).result()
  }
  const [recorded, plain] = [await turnOf("recorded", true), await turnOf("plain", false)]

  const firstMs = await elapsed(recorded)
  const stores = join(homedir(), process.platform === "darwin" ? "Library" : ".local")
  const firstKb = await kilobytes(stores)
  const samples = { status: [], plain: [], quiet: [], edit: [] } as Record<string, Array<number>>
  for (let round = 0; round < rounds; round++) {
    samples.status?.push(await elapsed(() => git("status", "--porcelain")))
    samples.plain?.push(await elapsed(plain))
    samples.quiet?.push(await elapsed(recorded))
    edit = round
    samples.edit?.push(await elapsed(recorded))
    edit = undefined
  }
  const grownKb = ((await kilobytes(stores)) - firstKb) / rounds

  assert.equal((await restoreFiles(runtime, "recorded", { after: 0, cwd })).length, rounds)
  await runtime.close()
  const median = (name: string): number => percentile(samples[name] ?? [], 50)
  const [quietMs, editMs] = [median("quiet") - median("plain"), median("edit") - median("plain")]
  return { statusMs: median("status"), quietMs, editMs, firstMs, firstKb, grownKb }
}

export const row: Row = async ({ compare, size }) => {
  const params = { files: size(10_000, 4), rounds: size(30, 2) }
  const { wakeline: got = {} } = await compare(calls, { wakeline: params }, { repeats: 1 })

  const label = `Checkpoints of ${count(params.files)} files`
  const beside = (wakeline: number | undefined) => ({
    values: { wakeline, "git status": got.statusMs },
    target: atMost(3, "git status"),
  })
  return [
    { label: `${label}, a call that changes nothing, ms`, ...beside(got.quietMs) },
    { label: `${label}, a call that edits one, ms`, ...beside(got.editMs) },
    { label: `${label}, the workspace's first, ms`, values: { wakeline: got.firstMs } },
    {
      label: `${label}, disk for each edit, KB`,
      values: { wakeline: got.grownKb, "the first": got.firstKb },
      target: under(50),
    },
  ]
}
