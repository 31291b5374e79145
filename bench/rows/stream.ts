// How soon readers get a reply's tokens, and what they cost.
import assert from "node:assert/strict"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { setTimeout as sleep } from "node:timers/promises"
import { fileURLToPath } from "node:url"
import Sqlite from "better-sqlite3"
import * as Effect from "effect/Effect"
import { createRuntime, type Model, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { atMost, pick, under } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { percentile } from "../probe/meters.ts"
import { PROMPT, SESSION } from "../probe/script.ts"

const TOKEN_EVERY_MS = 20
/** The reply stays open this long after its last token, so that no token is overtaken by the whole reply. */
const LINGER_MS = 1000

/** A scripted model that streams the time as each token. */
const ticking = (length: number, onToken: () => void): Model => {
  const model = scriptedModel(() => "Done.")
  return {
    ...model,
    generate: (request, onDelta) => {
      const stream = async (): Promise<void> => {
        for (let sent = 0; sent < length; sent++) {
          onDelta("text.delta", `${Date.now()} `)
          await sleep(TOKEN_EVERY_MS)
          onToken()
        }
        await sleep(LINGER_MS)
      }
      return Effect.zipRight(
        Effect.promise(stream),
        model.generate(request, () => {}),
      )
    },
  }
}

/** Streams one reply with no reader, and one with a reader in another process. */
export const tokens: Probe<{ length: number }> = async ({ length }, directory) => {
  const db = join(directory, "log.db")
  const versions = new Set<unknown>()
  const model = ticking(length, () => versions.add(observer.pragma("data_version", { simple: true })))
  const runtime = await createRuntime({ db, durability: "process", model })
  const observer = new Sqlite(db, { readonly: true })

  await (await (await runtime.agent()).followup(PROMPT)).result()
  const writes = versions.size - 1

  const agent = await runtime.agent({ id: SESSION })
  const script = fileURLToPath(new URL("reader.js", import.meta.url))
  const reader = spawn(process.execPath, [script, db], { stdio: ["ignore", "pipe", "inherit"] })
  const lines = createInterface(reader.stdout)
  await once(lines, "line")
  const delays: Array<number> = []
  lines.on("line", (line) => delays.push(Number(line)))
  await Promise.all([agent.followup(PROMPT), once(lines, "close")])

  assert.equal(delays.length, length)
  observer.close()
  await runtime.close()
  return { writes, slowest: percentile(delays, 100) }
}

/** The processor time of a turn that `readers` follow to its end. */
export const readers: Probe<{ steps: number; readers: number }> = async ({ steps, readers }, directory) => {
  const model = scriptedModel(({ step }) =>
    step <= steps ? { text: "On it.", calls: [{ name: "work", input: { step } }] } : "Done.",
  )
  const work = tool({ name: "work", description: "Works.", input: { type: "object" }, run: () => "ok" })
  const runtime = await createRuntime({ db: join(directory, "log.db"), durability: "process", model })
  const agent = await runtime.agent({ id: SESSION, tools: [work] })
  const read = async (): Promise<number> => {
    let results = 0
    for await (const { type } of runtime.events(SESSION, { deltas: true })) {
      if (type === "tool.finished") results += 1
      if (type === "turn.ended") break
    }
    return results
  }

  const before = process.cpuUsage()
  const reading = Promise.all(Array.from({ length: readers }, read))
  await agent.followup(PROMPT)
  const seen = await reading
  const { user, system } = process.cpuUsage(before)

  assert(seen.every((results) => results >= steps && results === seen[0]))
  await runtime.close()
  return { ms: (user + system) / 1000 / steps }
}

export const row: Row = async ({ compare, size }) => {
  const [steps, many] = [size(200, 3), size(300, 3)]
  const reply = await compare(tokens, { wakeline: { length: size(100, 3) } })
  const read = await compare(readers, { wakeline: { steps, readers: many }, "one reader": { steps, readers: 1 } })

  return [
    {
      label: "A token to a reader in another process, slowest, ms",
      values: pick(reply, "slowest"),
      target: under(500),
    },
    { label: "Writes while a reply streams to no reader", values: pick(reply, "writes"), target: under(1) },
    {
      label: `${many} readers of one session, CPU ms a step`,
      values: pick(read, "ms"),
      target: atMost(30, "one reader"),
    },
  ]
}
