// What the model port logs outlives a SIGKILL, on each store. The model is scripted.
import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { expect, test } from "vitest"
import { tempPath } from "../packages/runtime/test/support.ts"
import { usePostgres } from "./support/postgres.ts"

const server = usePostgres()

/** The first run wastes an attempt, gets a signed call, and dies in the next request. The second finishes the turn. */
const HOST = `
import { createRuntime, defineModel, ModelError, tool } from "wakeline"
import { postgres } from "wakeline/cluster"

const [db, run] = process.argv.slice(1)
const usage = { inputTokens: 90, outputTokens: 10 }
let attempts = 0
let seen
const generate = ({ messages }) => {
  seen = messages
  if (run === "second") return { content: [{ type: "text", text: "done" }], stop: "end", usage }
  if (++attempts === 1) throw new ModelError({ kind: "transient", message: "Cut", retryAfterMs: 0, usage })
  if (attempts === 3) process.kill(process.pid, "SIGKILL")
  return { content: [{ type: "call", id: "c", name: "read", input: {}, meta: { signed: "a\\0b" } }], stop: "end", usage }
}

const pdf = { type: "file", mediaType: "application/pdf", data: btoa("%PDF-1.4") }
const runtime = await createRuntime({
  db: db.startsWith("postgres") ? postgres(db, { leaseMs: 1000 }) : db,
  model: defineModel({ provider: "acme", id: "a1", files: true, generate }),
})
const read = tool({ name: "read", description: "Reads", input: { type: "object" }, run: () => "read" })
// On PostgreSQL, the killed run holds the session until its lease ends.
while (run === "second" && (await runtime.overview("s")).owned) await new Promise((go) => setTimeout(go, 50))
const agent = await runtime.agent({ id: "s", tools: [read] })
if (run === "first") await agent.followup([pdf])
await agent.idle()
await runtime.replay("s")
console.log(JSON.stringify({ seen, usage: (await agent.status()).usage.tree }))
await runtime.close()
`

const host = (...args) => promisify(execFile)(process.execPath, ["--input-type=module", "-e", HOST, ...args])

test.each([
  ["SQLite", tempPath],
  ["PostgreSQL", () => server.database()],
])("provider data, a file and wasted tokens outlive a kill on %s", { timeout: 60_000 }, async (_, create) => {
  const db = await create()
  await expect(host(db, "first")).rejects.toMatchObject({ signal: "SIGKILL" })

  const { seen, usage } = JSON.parse((await host(db, "second")).stdout)
  expect(seen.slice(0, 2)).toMatchObject([{ content: [{ type: "file" }] }, { content: [{ meta: { signed: "a\0b" } }] }])
  expect(usage.outputTokens).toBe(30)
})
