// A host written against the first release, where it compiles and prints the same. It is never changed, so that every
// later release must keep it working. The model is scripted.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import {
  type Agent,
  type AgentOptions,
  anthropic,
  createRuntime,
  type Extension,
  type Hooks,
  InvalidInput,
  type Model,
  openai,
  type Receipt,
  type Runtime,
  type RuntimeOptions,
  type SessionEvent,
  type SessionInfo,
  subagents,
  type ToolCall,
  textOf,
  tool,
} from "wakeline"
import { postgres } from "wakeline/cluster"
import * as Fx from "wakeline/effect"
import { type Server, serve } from "wakeline/server"
import { replay, type Script, scriptedModel } from "wakeline/testing"
import { codeMode, codingTools, restoreFiles } from "wakeline/tools"

/** Checked by the compiler alone. */
export const inProduction = (url: string): RuntimeOptions => ({
  db: postgres(url, { runner: "127.0.0.1:7501", leaseMs: 9000, timeoutMs: 10_000, drainMs: 25_000 }),
  model: anthropic({ apiKey: "key" }),
  agents: { other: { fallback: openai({ apiKey: "key", model: "any", api: "chat" }), use: [codeMode()] } },
  resume: (session: SessionInfo) => session.definition === "other",
  unloadMs: 1000,
})

const script: Script = ({ latest }) => {
  const said = latest.map(({ content }) => textOf(content)).join("\n")
  const call = /CALL (\w+) (.*)/.exec(said)
  if (call) return { calls: [{ name: call[1] ?? "", input: JSON.parse(call[2] ?? "") }] }
  return said.includes("COUNT") ? '{"count":3}' : said
}
const model: Model = scriptedModel(script, { contextWindow: 100_000 })

const refund = tool({
  name: "refund",
  description: "Refund an order",
  input: Schema.Struct({ cents: Schema.Number }),
  approval: true,
  run: async ({ cents }, { agent, signal }: ToolCall) => {
    signal.throwIfAborted()
    await agent.ctx.memory<number>("refunds").set({ total: cents })
    return `Refunded ${cents.toFixed()}`
  },
})

const hooks: Hooks = { beforeTool: ({ input }) => (input.cents === 0 ? { deny: "Nothing to refund." } : undefined) }
const audit: Extension = (ctx) => {
  ctx.section({ name: "rules", text: "Be brief." })
  ctx.hook(hooks)
  ctx.onClose(() => console.log("closed"))
}
const shop = ({ name }: { name: string }): AgentOptions => ({
  system: `You work at ${name}.`,
  tools: [refund],
  limits: { steps: 10 },
  use: [audit, subagents()],
})

const runtime: Runtime = await createRuntime({ db: "first.db", durability: "process", model, agents: { shop } })
const agent: Agent = await runtime.agent({ id: "s", definition: "shop", params: { name: "Acme" } })

const sent: Receipt = await agent.followup('CALL refund {"cents":250}', { id: "first" })
await agent.idle()
const waiting = await agent.followup("A draft")
console.log(sent.outcome, waiting.outcome, await agent.edit(waiting.id, "Edited"), await agent.withdraw(waiting.id))
for (const ask of await agent.asks()) await agent.answer(ask.id, true)
console.log((await sent.result()).text, agent.ctx.memory<number>("refunds").get("total"))
console.log((await (await agent.followup('CALL refund {"cents":0}')).result()).text.includes("Nothing to refund."))

const counted = await agent.followup("COUNT", { output: Schema.Struct({ count: Schema.Number }) })
console.log((await counted.result()).output?.count.toFixed(1))
console.log(await agent.followup("").catch((error: unknown) => error instanceof InvalidInput))

const child = await agent.spawn({ id: "s.child", inherit: [] })
console.log((await (await child.followup("From the child")).result()).text, child.parent?.id, child.depth)
await agent.close()

const server: Server = await serve({ runtime, port: 0, token: "token" })
const response = await fetch(`${server.url}/sessions/s/asks`, { headers: { authorization: `Bearer ${server.token}` } })
console.log(response.status, await response.text())
await server.close()

const events: Array<SessionEvent> = []
for await (const event of runtime.events("s", { follow: false })) events.push(event)
console.log(events.flatMap((event) => (event.type === "turn.ended" ? event.reason : [])).join())

let recording = ""
for await (const line of runtime.export("s")) recording += line
console.log((await replay(recording)).requests, (await runtime.fork("s", { as: "copy" })).id)

const coder = await runtime.agent({ id: "coder", permissions: "full", use: [codingTools({ cwd: "." })] })
await (await coder.followup('CALL write_file {"path":"new.txt","content":"new"}')).result()
console.log(await restoreFiles(runtime, "coder", { after: 0, cwd: "." }))
await runtime.close({ drainMs: 1000 })

const double = Fx.tool({
  name: "double",
  description: "Double a number",
  input: Schema.Struct({ n: Schema.Int }),
  run: ({ n }) => Effect.succeed(String(2 * n)),
})
const program: Effect.Effect<string, Fx.WakelineError, Fx.Runtime> = Effect.gen(function* () {
  const agent: Fx.Agent = yield* (yield* Fx.Runtime).agent({ use: [Fx.extension((ctx) => ctx.tool(double))] })
  const sent = yield* agent.followup('CALL double {"n":21}')
  return (yield* sent.result()).text
})
console.log(await Effect.runPromise(Effect.provide(program, Fx.layer({ db: ":memory:", model }))))
