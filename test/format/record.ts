// Records the files that pin a new format: `npx tsx test/format/record.ts N`. It refuses to replace any.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { anthropic, createRuntime, openai } from "wakeline"
import { startProvider } from "../support/provider/index.ts"
import { pinnedAgent } from "./agent.ts"
import { recordWaits } from "./record-waits.ts"

const folder = join(import.meta.dirname, `v${Number(process.argv[2])}`)
if (existsSync(folder)) throw new Error(`${folder} exists, and a pinned format is never changed.`)
mkdirSync(folder)

const replies = []
const provider = await startProvider(({ n, raw }) => {
  const reply = replies.shift() ?? (raw.includes("<summarize>") ? "A summary." : "Done.")
  return typeof reply === "string" ? { thinking: `Thought ${n}.`, text: reply } : reply
})
const calls = (...names) => ({ thinking: "", calls: names.map((name) => ({ name, input: { z: 1, a: 2 } })) })
const claude = anthropic({ apiKey: "key", baseURL: provider.url })
const compatible = (api) => openai({ apiKey: "key", baseURL: `${provider.url}/v1`, model: "scripted", api })

const db = join(folder, "sessions.sqlite")
const runtime = await createRuntime({ db, model: claude, agents: { pinned: pinnedAgent } })
let agent
const open = async (id, options) => {
  await agent?.close()
  agent = await runtime.agent({ id, definition: "pinned", params: { format: Number(process.argv[2]) }, ...options })
}
const say = async (text, script = [], options = {}) => {
  replies.push(...script)
  return (await agent.followup(text, options)).result()
}
const runUntil = async (type, text, script) => {
  const reached = new Promise((resolve) => agent.ctx.on((event) => event.type === type && resolve()))
  replies.push(...script)
  await agent.followup(text)
  await reached
}

await open("origin")
await say("Hello.")
await runtime.fork("origin", { as: "s" })

for (const api of ["chat", "responses"]) {
  await open("s", { model: compatible(api) })
  await say(`Use tools through ${api}.`, [calls("long", "outer")])
}

await open("s")
agent.ctx.context({ name: "branch", render: () => "main" })
await agent.ctx.memory("pinned").set({ kept: [1] })
await agent.ctx.emit("pinned", { n: 1 })
await agent.inject("Old.", { key: "ci" })
await agent.edit((await agent.inject("New.", { key: "ci" })).id, "Edited </notice>.")
await say("Meet faults.", [
  { status: 529, message: "Overloaded", headers: { "retry-after": "0" } },
  calls("picture"),
  { status: 400, message: "messages.1.content.0: Invalid `signature` in `thinking` block" },
  { text: "Cut", stop: "max_tokens" },
])
await say("Give JSON.", ["No.", '{"n":1}'], { id: "typed", output: { type: "object", required: ["n"] } })

const child = await agent.spawn({ id: "s.child", fork: true })
await (await child.followup("Go on alone.", { sender: { kind: "agent", name: "s" } })).result()
await child.close()

const revoke = agent.ctx.hook({ beforeStep: () => ({ stop: "Stopped by a hook." }) })
await say("Be stopped.")
revoke()

await runUntil("text.delta", "Be cancelled.", [{ text: "Half", fault: "stall" }])
await agent.cancel()
await agent.wake()
await runUntil("tool.started", "Be closed in a call.", [calls("stuck")])
await open("s")
await agent.idle()

await say("Repeat yourself.", Array(4).fill(calls("picture")))
replies.push(" ")
await agent.compact()
await agent.compact()
await runUntil("ask.opened", "Refund twice.", [calls("long", "refund", "refund")])
await agent.answer((await agent.asks())[0].id, true)
await agent.idle()
await agent.followup("Wait in the inbox.", { id: "queued" })
await agent.close()
await runtime.send("s", "inject", "Wait in the mail.")

const lines = []
for await (const line of runtime.export("s")) lines.push(line)
writeFileSync(join(folder, "export.jsonl"), lines.join(""))

writeFileSync(join(folder, "waits.jsonl"), await recordWaits(db, claude, replies))

const sent = new Set(provider.requests.map(({ raw }) => raw))
const requests = []
for (const { id } of await runtime.sessions()) {
  for (let n = 1; ; n++) {
    const body = await runtime.request(id, n).catch(() => undefined)
    if (body === undefined) break
    if (!sent.has(body)) throw new Error(`Request ${n} of ${id} is not what was sent.`)
    requests.push(`${id} ${n} ${body}\n`)
  }
}
writeFileSync(join(folder, "requests.txt"), requests.join(""))

await Promise.all([runtime.close(), provider.close()])
rmSync(`${db}-owners`, { recursive: true })
if (provider.refusals.length > 0) throw new Error(provider.refusals.join("\n"))
