// Tries tools, a steer, compaction, caching and replay against a real model, in about six requests.
// Usage: ANTHROPIC_API_KEY=… pnpm live [anthropic|openai] [MODEL] [--context-window N]
//        OPENAI_BASE_URL=http://127.0.0.1:8089/v1 pnpm live openai MODEL
import { randomInt } from "node:crypto"
import { parseArgs } from "node:util"
import * as Effect from "effect/Effect"
import { anthropic, createRuntime, type EventOf, type Model, openai, type SessionEvent, textOf, tool } from "wakeline"

type Checks = Readonly<Record<string, boolean>>

interface Report {
  /** What must hold with any model. These decide the exit code. */
  readonly runtime: Checks
  /** What depends on the model's skill or on the server's features. */
  readonly model: Checks
  readonly notes: ReadonlyArray<string>
}

const STEER = "Also end your answer with the word HERON."
const SMALL_WINDOW = 32_768
const TOKENS_PER_ROW = 14

/** Enough text for every provider's cache and for a summary to be shorter, in at most an eighth of the window. */
const filler = (window: number): string =>
  Array.from(
    { length: Math.min(500, Math.floor(window / 8 / TOKENS_PER_ROW)) },
    (_, row) => `Row ${row}: nothing to report for this account.`,
  ).join("\n")

const tokensOf = (usage: EventOf<"model.replied">["usage"]): number =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens

const check = async (model: Model, window: number): Promise<Report> => {
  const [a, b] = [randomInt(100, 999), randomInt(100, 999)]
  const amounts = `The amounts are ${a} and ${b}.`
  const ledger = tool({
    name: "ledger",
    description: "Reads the two amounts in the ledger",
    input: { type: "object", properties: {} },
    run: () => amounts,
  })

  // The messages of each request that the server answered. The steer is sent while the first is under way, so that it
  // does not depend on a tool call.
  const answered: Array<Parameters<Model["generate"]>[0]["messages"][number]> = []
  const steer = Effect.promise(() => agent.steer(STEER, { id: "steer" }))
  const generate: Model["generate"] = (request, onDelta) =>
    Effect.andThen(answered.length === 0 ? steer : Effect.void, model.generate(request, onDelta)).pipe(
      Effect.tap(() => answered.push(...request.messages)),
    )

  const runtime = await createRuntime({ db: ":memory:", model: { ...model, generate } })
  const agent = await runtime.agent({ tools: [ledger], limits: { steps: 6 } })
  try {
    const notes: Array<string> = []
    const ask = async (text: string): Promise<string> => {
      const { reason, error, text: answer, turn } = await (await agent.followup(text)).result()
      if (reason !== "completed") notes.push(`Turn ${turn} ended as ${reason}: ${error}`)
      return answer.replaceAll(",", "")
    }

    const product = await ask("Use the ledger tool. Think carefully, then give the product of its two amounts.")
    if (answered.length === 0) throw new Error(`The server answered no request. ${notes.join(" ")}`)
    await ask(`${filler(window)}\n\nIgnore those rows. Which of the two amounts is larger? Remember both.`)
    await ask("Which is smaller?")
    const compacted = await agent.compact()
    const recalled = await ask("Without the tool: what were the two amounts?")

    const events: Array<SessionEvent> = []
    for await (const event of agent.events({ follow: false })) if ("seq" in event) events.push(event)
    const all = <Type extends SessionEvent["type"]>(type: Type): ReadonlyArray<EventOf<Type>> =>
      events.filter((event): event is EventOf<Type> => event.type === type)
    const wasSent = (text: string): boolean => answered.some(({ content }) => textOf(content).includes(text))

    const replies = all("model.replied")
    const blocks = replies.flatMap(({ content }) => content)
    const calls = blocks.filter((block) => block.type === "call")
    const spent = [...replies, ...all("compaction.finished"), ...all("model.failed")].flatMap(
      ({ usage }) => usage ?? [],
    )
    const total = (await agent.status()).usage.tree
    const cache = { "the cache was read": total.cacheReadTokens > 0 }

    if (calls.length === 0)
      notes.push("The model called no tool, so this run did not test tool calls or their results.")
    for (const { kind, error } of all("model.failed")) notes.push(`A request failed (${kind}): ${error}`)
    notes.push(
      `Tokens: ${total.inputTokens} in, ${total.cacheReadTokens} read from the cache, ` +
        `${total.cacheWriteTokens} written to it, ${total.outputTokens} out. Window: ${window}.`,
    )

    return {
      runtime: {
        // A summary that is empty or too long was accepted by the server, and is the model's fault.
        "every request was accepted": all("model.failed").every(({ kind }) => kind === "summary"),
        "no request needed a repair": all("request.repaired").length === 0,
        "the steer reached the model": wasSent(STEER),
        ...(calls.length > 0 && {
          "every call got a result": calls.every(({ id }) => all("tool.finished").some(({ call }) => call === id)),
        }),
        "compaction ran": compacted
          ? answered.some((entry) => entry.role === "user" && entry.source === "summary")
          : all("model.failed").some(({ kind }) => kind === "summary"),
        "usage was counted":
          replies.every(({ usage }) => tokensOf(usage) > 0) &&
          spent.reduce((sum, usage) => sum + tokensOf(usage), 0) === tokensOf(total),
        "the session replays": (await runtime.replay(agent.id, { onDivergence: "continue" })).divergences.length === 0,
        // Anthropic caches only what wakeline marks. Other servers decide for themselves.
        ...(model.provider === "anthropic" && cache),
      },
      model: {
        "it called the tool": calls.some(({ name }) => name === "ledger"),
        "it gave the right product": product.includes(String(a * b)),
        "it obeyed the steer": product.includes("HERON"),
        "it thought": blocks.some(({ type }) => type === "thinking"),
        "it wrote a usable summary": compacted,
        "it recalled the amounts": [a, b].every((amount) => recalled.includes(String(amount))),
        ...(model.provider !== "anthropic" && cache),
      },
      notes,
    }
  } finally {
    await runtime.close()
  }
}

const print = (title: string, checks: Checks, [pass, fail]: readonly [string, string]): void => {
  console.log(title)
  for (const [what, holds] of Object.entries(checks)) console.log(`${(holds ? pass : fail).padEnd(6)} ${what}`)
  console.log()
}

try {
  const args = parseArgs({ allowPositionals: true, options: { "context-window": { type: "string" } } })
  const [provider = "anthropic", id] = args.positionals
  if (provider !== "anthropic" && provider !== "openai") throw new Error("Name anthropic or openai, and then a model.")

  const connect = { anthropic, openai }[provider]
  const given = args.values["context-window"]
  const contextWindow = given === undefined ? undefined : Number(given)
  const discovered = await Effect.runPromise(connect({ model: id, contextWindow }).discover)
  const window = contextWindow ?? Number(discovered.contextWindow ?? 200_000)

  const model = connect({
    model: id,
    contextWindow,
    // A compatible server may refuse an effort for a model that does not think.
    effort: provider === "openai" && process.env.OPENAI_BASE_URL?.trim() ? undefined : "high",
    // A small model may ramble until the window is full.
    maxTokens: window <= SMALL_WINDOW ? Math.floor(window / 16) : undefined,
  })

  const report = await check(model, window)
  print("What wakeline must get right:", report.runtime, ["ok", "FAILED"])
  print("What depends on the model or the server, and fails no run:", report.model, ["yes", "no"])
  for (const note of report.notes) console.log(note)
  process.exitCode = Object.values(report.runtime).every(Boolean) ? 0 : 1
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
