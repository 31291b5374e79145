// A host with checkpoints and shared memory, whose session a second runtime drives by mail. It can be killed at any
// moment. When restarted it repeats only what was not acknowledged, so whatever is acknowledged and lost stays lost.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { anthropic, createRuntime, tool } from "wakeline"
import { testClock } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
import { countCommits } from "./commits.ts"

const { folder, baseURL, killAfterCommits } = JSON.parse(process.argv[2])
const note = (file, line) => appendFileSync(`${folder}/${file}`, `${line}\n`)
const cwd = `${folder}/work`
mkdirSync(cwd, { recursive: true })
writeFileSync(`${cwd}/users.txt`, "The user wrote this.")

const define = (name, traits, run) => tool({ name, description: name, input: { type: "object" }, ...traits, run })
const tools = [
  define("create", {}, ({ label }) => {
    note("effects", label)
    writeFileSync(`${cwd}/${label}`, label)
    return "created"
  }),
  define("remember", { idempotent: true, writes: false }, (_, { agent, callId }) =>
    agent.ctx.shared("soak").update("calls", (calls = []) => [...new Set([...calls, callId])]),
  ),
  define("pay", { approval: true, writes: false }, () => note("effects", "pay")),
  define("linger", { durable: true }, (_, { waitFor }) => waitFor("never")),
]

// An idle agent does not keep its process alive for mail. A real host has a server that does.
const alive = setInterval(() => {}, 60_000)

console.log("ready")
const [db, clock] = [`${folder}/log.db`, testClock(0)]
const owner = await createRuntime({ db, model: anthropic({ apiKey: "key", baseURL }), clock })
const desk = await createRuntime({ db, clock })
const agent = await owner.agent({
  id: "s",
  system: "DESK",
  permissions: "full",
  tools,
  use: [countCommits(killAfterCommits), codingTools({ cwd, checkpoints: true })],
})

const acknowledged = readFileSync(`${folder}/acks`, { encoding: "utf8", flag: "a+" }).split("\n")
const once = async (label, act) => {
  if (acknowledged.includes(label)) return
  await act()
  note("acks", label)
  note("counts", await desk.shared("soak").update("count", (count = 0) => count + 1))
  console.log("acknowledged")
}
const send = (id) => once(id, () => desk.send("s", "followup", `[${id}]`, { id }))
const logged = async (type) => {
  for await (const event of owner.events("s")) if (event.type === type) return event
}

await send("work")
const ask = await logged("ask.opened")
await send("draft")
await send("mistake")
await once("edit", () => desk.edit("s", "draft", "[edited]"))
await once("withdraw", () => desk.withdraw("s", "mistake"))
await once("schedule", () => desk.schedule("s", { key: "daily", cron: "0 5 * * *", content: "[tick]" }))
await once("answer", () => desk.answer("s", ask.id, true))
await logged("wait.started")
await once("cancel", () => desk.cancel("s"))
await once("wake", () => desk.wake("s"))
await clock.advance(6 * 3_600_000)
await agent.idle()
await desk.close()
await owner.close()
clearInterval(alive)
