// Tries thinking, tools, caching, a steer and compaction against a real provider. It makes about eight small requests.
// Usage: ANTHROPIC_API_KEY=… pnpm live [anthropic|openai] [MODEL]
import { randomInt } from "node:crypto"
import { anthropic, createRuntime, type EventOf, type Model, openai, type SessionEvent, tool } from "wakeline"

type Checks = Readonly<Record<string, boolean>>

// Long enough for every model's cache, and for a summary to be shorter.
const LEDGER = Array.from({ length: 500 }, (_, row) => `Row ${row}: nothing to report for this account.`).join("\n")

const check = async (model: Model): Promise<Checks> => {
  const [a, b] = [randomInt(100, 999), randomInt(100, 999)]
  const ledger = tool({
    name: "ledger",
    description: "Reads the ledger, which ends with two amounts",
    input: { type: "object", properties: {} },
    run: async (_, { agent }) => {
      await agent.steer("Also end this answer with the word HERON.", { id: "steer" })
      return `${LEDGER}\nThe amounts are ${a} and ${b}.`
    },
  })

  const runtime = await createRuntime({ db: ":memory:", model })
  try {
    const agent = await runtime.agent({ tools: [ledger], limits: { steps: 6 } })
    const events: Array<SessionEvent> = []
    agent.ctx.on((event) => "seq" in event && events.push(event))
    const ask = async (text: string): Promise<string> => {
      const { reason, error, text: answer } = await (await agent.followup(text)).result()
      if (reason !== "completed") throw new Error(`A turn ended as ${reason}: ${error}`)
      return answer.replaceAll(",", "")
    }

    const product = await ask("Read the ledger. Think carefully, then give the product of its two amounts.")
    await ask("Which of the two is larger? Remember both.")
    const compacted = await agent.compact()
    const recalled = await ask("Without the tool: what were the two amounts?")

    const replies = events.filter((event): event is EventOf<"model.replied"> => event.type === "model.replied")
    console.log("Usage:", (await agent.status()).usage.tree)
    return {
      "a tool was called and its result used": product.includes(String(a * b)),
      "the model thought": replies.some(({ content }) => content.some(({ type }) => type === "thinking")),
      "no request needed a repair": events.every(({ type }) => type !== "request.repaired"),
      "the cache was read": replies.some(({ usage }) => usage.cacheReadTokens > 0),
      "a steer was obeyed": product.includes("HERON"),
      "a compaction kept the facts": compacted && [a, b].every((amount) => recalled.includes(String(amount))),
      "the session replays": (await runtime.replay(agent.id)).divergences.length === 0,
    }
  } finally {
    await runtime.close()
  }
}

try {
  const [provider = "anthropic", model] = process.argv.slice(2)
  if (provider !== "anthropic" && provider !== "openai") throw new Error("Name anthropic or openai, and then a model.")
  const checks = await check({ anthropic, openai }[provider]({ model, effort: "high" }))
  for (const [what, holds] of Object.entries(checks)) console.log(`${holds ? "ok    " : "FAILED"} ${what}`)
  process.exitCode = Object.values(checks).every(Boolean) ? 0 : 1
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
