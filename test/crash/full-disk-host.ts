// Runs with its database on a small file system, which its first tool call fills. Prints what happened, in order.
import { rmSync, writeFileSync } from "node:fs"
import { createRuntime, textOf, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"

const { folder } = JSON.parse(process.argv[2])
const filler = `${folder}/filler`
const define = (name, run) => tool({ name, description: name, input: {}, run })

const fill = define("fill", () => {
  try {
    writeFileSync(filler, Buffer.alloc(64 * 1024 * 1024))
  } catch (error) {
    console.log(error.code)
  }
  return "filled"
})
const next = define("next", () => console.log("next ran"))

const model = scriptedModel(({ step, latest }) =>
  step === 0 ? { calls: [{ name: "fill" }, { name: "next" }] } : textOf(latest[0].content),
)
const runtime = await createRuntime({ db: `${folder}/log.db`, model })
const agent = await runtime.agent({ id: "s", tools: [fill, next] })
const failed = new Promise((resolve) => agent.ctx.on(({ type, text }) => type === "store.failed" && resolve(text)))

const sent = await agent.followup("go")
console.log((await failed).replace(folder, ""))
await agent.steer("refused").catch(({ _tag }) => console.log(_tag))
console.log("making room")
rmSync(filler)
console.log((await sent.result()).text)
await runtime.replay("s")
await runtime.close()
