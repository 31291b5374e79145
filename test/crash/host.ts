// A host that can be killed at any moment and started again. It notes each acknowledgement and side effect in a file.
import { appendFileSync } from "node:fs"
import { anthropic, createRuntime, subagents, tool } from "wakeline"
import { countCommits } from "./commits.ts"

const { folder, baseURL, killAfterCommits } = JSON.parse(process.argv[2])
const note = (file, line) => appendFileSync(`${folder}/${file}`, `${line}\n`)

const effect = (name, traits) =>
  tool({
    name,
    description: name,
    input: { type: "object" },
    run: async ({ label }) => {
      note("effects", label)
      await new Promise((resolve) => setTimeout(resolve, 5))
      return "ok"
    },
    ...traits,
  })
const read = tool({ name: "read", description: "read", input: {}, idempotent: true, run: () => "text ".repeat(4000) })

const counter = countCommits(killAfterCommits)

console.log("ready")
const runtime = await createRuntime({ db: `${folder}/log.db`, model: anthropic({ apiKey: "key", baseURL }) })
const agent = await runtime.agent({
  id: "s",
  system: "ROOT",
  tools: [effect("charge", { concurrent: true }), effect("refund", { approval: true }), read],
  use: [counter, (ctx) => ctx.descendants(counter), subagents()],
})

const send = async (kind, id) => note("acks", `${id} ${(await agent[kind](`[${id}]`, { id })).outcome}`)
const finish = async () => {
  await agent.idle()
  const [ask] = await agent.asks()
  if (ask) await agent.answer(ask.id, true).then(finish)
}

await send("followup", "first")
await send("steer", "steer")
await send("inject", "notice")
await send("followup", "second")
await finish()
await runtime.close()
