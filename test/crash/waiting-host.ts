// A host whose session waits in every way. It can be killed at any moment, and does the same again when restarted.
import { appendFileSync } from "node:fs"
import { anthropic, createRuntime, tool } from "wakeline"
import { testClock } from "wakeline/testing"
import { countCommits } from "./commits.ts"

const HOUR = 3_600_000
const { folder, baseURL, killAfterCommits } = JSON.parse(process.argv[2])
const note = (file, line) => appendFileSync(`${folder}/${file}`, `${line}\n`)

const define = (name, traits, run) => tool({ name, description: name, input: {}, durable: true, ...traits, run })
const effect = (step, label) => step(label, ({ key }) => note("effects", `${label} ${key}`))

const ship = define("ship", {}, async (_, { step, sleep, waitFor }) => {
  await effect(step, "charge")
  await sleep("cooling-off", HOUR)
  const parcel = await waitFor("shipped")
  await effect(step, "label")
  return parcel
})
const refund = define("refund", { approval: true, background: true }, async (_, { step }) => {
  await effect(step, "refund")
  return "REFUNDED"
})

console.log("ready")
const clock = testClock(0)
const runtime = await createRuntime({ db: `${folder}/log.db`, model: anthropic({ apiKey: "key", baseURL }), clock })
const agent = await runtime.agent({
  id: "s",
  system: "SHOP",
  tools: [ship, refund],
  use: [countCommits(killAfterCommits)],
})

const acknowledge = ({ id, outcome }) => note("acks", `${id} ${outcome}`)
const pass = (hours) => agent.idle().then(() => clock.advance(hours * HOUR))

await agent.schedule({ key: "daily", cron: "0 5 * * *", content: "[tick]" })
acknowledge(await agent.followup("[timer]", { id: "timer", at: 4 * HOUR }))
acknowledge(await agent.followup("[order]", { id: "order" }))
await pass(2)
acknowledge(await runtime.signal("s", "shipped", "PARCEL", { id: "webhook" }))
await pass(4)
for (const { id } of await agent.asks()) await agent.answer(id, true)
await agent.idle()
await runtime.close()
