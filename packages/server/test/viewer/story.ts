// Sessions for the viewer to show, made by the real runtime from a scripted model.
import { createRuntime, type ModelRequest, subagents, tool } from "wakeline"
import { ModelError } from "wakeline/effect"
import { type ScriptedReply, scriptedModel } from "wakeline/testing"

const prices = { scripted: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 } }
const SYSTEM = "You repair builds."
const input = { type: "object" }
const DIFF =
  "@@ -12,3 +12,3 @@\n   const sum = lines.reduce(add, 0)\n-  return sum * (1 + rate)\n+  return round(sum * (1 + rate))\n }\n"

const calls = (name, input, text?) => ({ text, calls: [{ name, input }] })

/** Usage as a provider with a prompt cache reports it, for a context that grows until it is summarised. */
const meter = () => {
  let cached = 0
  return (reply: ScriptedReply, { purpose, step }: ModelRequest): ScriptedReply => {
    const added = cached === 0 ? 6200 : 1500 + ((step * 1900) % 4300)
    const usage = { cacheReadTokens: cached, cacheWriteTokens: added, outputTokens: 180 }
    cached = purpose === "summary" ? 0 : cached + added
    return { ...(typeof reply === "string" ? { text: reply } : reply), usage }
  }
}

/**
 * The session `fix-checkout`, in which a bit of everything happens: two subagents, a retry, a close in the middle of a
 * tool, a compaction, and messages of each kind while a tool runs. It ends waiting for an approval.
 */
export const writeStory = async (db: string, pause = async (_ms: number) => {}) => {
  const script: Array<ScriptedReply | ModelError> = [
    calls("bash", { command: "npm test" }, "I will run the tests first."),
    {
      text: "Two things to find out, in parallel.",
      calls: [
        { name: "task", input: { prompt: "Find where totals are rounded" } },
        { name: "task", input: { prompt: "List the callers of total()" } },
      ],
    },
    new ModelError({ kind: "transient", message: "529 Overloaded", retryAfterMs: 20 }),
    calls("read_file", { path: "src/total.ts" }),
    calls("bash", { command: "npm run build" }),
    calls("edit_file", { path: "src/total.ts" }, "The tax is added after rounding. I will round last."),
    calls("bash", { command: "npm test -- checkout" }),
    "Fixed: totals are now rounded once, after tax. All 48 tests pass.",
    calls("read_file", { path: "CHANGELOG.md" }),
    calls("deploy", { target: "staging" }, "The changelog is in order. Deploying."),
  ]
  const metered = meter()
  const model = scriptedModel(async (request) => {
    await pause(700)
    if (request.purpose === "summary") return metered("The rounding in src/total.ts is fixed. Next: deploy.", request)
    if (!request.system.startsWith(SYSTEM)) {
      return meter()(request.step === 0 ? calls("read_file", { path: "src/total.ts" }) : "In src/total.ts:13.", request)
    }
    const reply = script.shift() ?? "Deployed."
    if (reply instanceof ModelError) throw reply
    return metered(reply, request)
  })

  let onStuck = () => {}
  const isStuck = new Promise<void>((resolve) => {
    onStuck = resolve
  })
  const bash = async ({ command }, { agent, signal }) => {
    await pause(900)
    if (command === "npm run build") {
      onStuck()
      return new Promise<string>((resolve) => signal.addEventListener("abort", () => resolve("")))
    }
    if (command === "npm test") {
      await agent.inject("CI is red on main", { key: "ci" })
      return "FAIL checkout.test.ts\n  expected 21.59, received 21.589\n47 passed, 1 failed"
    }
    const { id } = await agent.followup("Then deploy it")
    await agent.edit(id, "Then deploy it to staging")
    await pause(600)
    await agent.steer("Leave the lockfile alone")
    await pause(1400)
    return "48 passed"
  }
  const read = () => pause(60).then(() => "export const total = (lines, rate) => {\n".repeat(400))
  const tools = [
    tool({ name: "bash", description: "Run a command", input, run: bash }),
    tool({ name: "read_file", description: "Read a file", input, run: read }),
    tool({
      name: "edit_file",
      description: "Edit",
      input,
      run: () => ({ content: "Edited.", details: { diff: DIFF } }),
    }),
    tool({ name: "deploy", description: "Deploy", input, approval: true, run: () => "deployed" }),
  ]
  const open = async () => {
    const runtime = await createRuntime({ db, model, prices, durability: "process" })
    const options = { id: "fix-checkout", system: SYSTEM, tools, use: [subagents()] }
    return { runtime, agent: await runtime.agent(options) }
  }

  const before = await open()
  await before.agent.followup("The checkout total is off by a cent. Fix it.")
  await isStuck
  await before.runtime.close()

  await pause(1500)
  const { runtime, agent } = await open()
  agent.ctx.on((event) => event.type === "turn.started" && agent.compact())
  await agent.idle()
  await runtime.close()
}

/** The session `long`: one turn of 2,500 steps, which is a little over 10,000 events. */
export const writeLongSession = async (db: string) => {
  const metered = meter()
  const model = scriptedModel((request) =>
    metered(request.step < 2500 ? calls("count", { n: request.step }) : "Done.", request),
  )
  const runtime = await createRuntime({ db, model, prices, durability: "process" })
  const count = tool({ name: "count", description: "Count", input, run: (given) => JSON.stringify(given) })
  const agent = await runtime.agent({ id: "long", tools: [count] })
  await (await agent.followup("Count to 2,500")).result()
  await runtime.close()
}
