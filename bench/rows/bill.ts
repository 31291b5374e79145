// What a long session's prompts cost, beside the least that the provider's caching rules allow.
import assert from "node:assert/strict"
import { join } from "node:path"
import { type Agent, anthropic, createRuntime, subagents, tool } from "wakeline"
import { type Received, type Scripted, startProvider } from "../../test/support/provider/index.ts"
import { atMost, type Line } from "../harness/line.ts"
import type { Probe, Row } from "../harness/row.ts"
import { type Body, billed, least, promptOf, RULES, uncached } from "../probe/prices.ts"

/** Claude Opus 5.6, for a million tokens of plain input. */
const DOLLARS = 4
const TURNS = 6
const STEP_MS = 15_000
const SYSTEM = "Work carefully, and check what you change. ".repeat(300)

interface Session {
  readonly steps: number
  readonly contextWindow: number
}

/** Gives each request with its turn. The second turn has a subagent, the third a forked one, and the fifth a restart. */
const play = async ({ steps, contextWindow }: Session, db: string) => {
  const requests: Array<{ readonly body: Body; readonly turn: number; readonly isChild: boolean }> = []
  let agent: Agent | undefined
  let [turn, step, childSteps, summaries] = [0, 0, 0, 0]
  const read = (n: number, count = 1): Scripted => ({
    thinking: "Which file comes next? ".repeat(20),
    calls: Array.from({ length: count }, (_, part) => ({ name: "read", input: { path: `${n}/${part}` } })),
  })

  const script = async ({ n, body, latest }: Received): Promise<Scripted> => {
    requests.push({ body: body as unknown as Body, turn, isChild: childSteps > 0 })
    if (latest.includes("<summarize>")) return `Summary ${++summaries}. ${"What was found. ".repeat(100)}`
    if (childSteps > 0) return --childSteps > 0 ? read(n) : "The subagent's findings."
    if (++step > steps) return "Done."
    if (step % 7 === 1) await agent?.steer(`Also look at file ${n}.`)
    if (step !== 2) return read(n)
    if (turn !== 1 && turn !== 2) return read(n, turn === 0 ? Math.min(steps, 12) : 1)
    childSteps = Math.ceil(steps / 2)
    return { calls: [{ name: "task", input: { prompt: "Look into it.", fork: turn === 2 } }] }
  }

  const provider = await startProvider(script, { contextWindow })
  const model = anthropic({ model: "claude-opus-5-6", apiKey: "none", baseURL: provider.url })
  const input = { type: "object", properties: { path: { type: "string" } } } as const
  const tools = [tool({ name: "read", description: "Reads a file", input, run: ({ path }) => `${path} `.repeat(900) })]

  for (const until of [TURNS - 2, TURNS]) {
    const runtime = await createRuntime({ db, durability: "process", model })
    agent = await runtime.agent({ id: "s", system: SYSTEM, tools, use: [subagents()] })
    for (; turn < until; turn++) {
      step = 0
      const { reason, error } = await (await agent.followup(`Do job ${turn}.`)).result()
      assert.equal(reason, "completed", error)
    }
    if (until < TURNS) assert.equal((await runtime.sessions()).length, 3)
    await runtime.close()
  }
  await provider.close()
  assert.deepEqual(provider.refusals, [])
  assert(summaries > 0, "The session was never compacted.")
  return requests
}

/** What `cacheTtl: "1h"` changes in a request. */
const forAnHour = (body: Body): Body =>
  JSON.parse(JSON.stringify(body), (key, value) => (key === "cache_control" ? { ...value, ttl: "1h" } : value))

export const price: Probe<Session> = async (session, directory) => {
  const requests = await play(session, join(directory, "bill.db"))
  const figures = Object.entries({ steady: 2, breaks: 20 }).flatMap(([name, minutes]) => {
    const promptsOf = (change: (body: Body) => Body) =>
      requests.map(({ body, turn }, index) => promptOf(change(body), index * STEP_MS + turn * minutes * 60_000))
    const prompts = promptsOf((body) => body)
    const tokens = {
      "5m": billed(prompts),
      "1h": billed(promptsOf(forAnHour)),
      least: least(prompts),
      plain: uncached(prompts),
    }
    return Object.entries(tokens).map(([how, tokens]) => [`${name} ${how}`, (DOLLARS * tokens) / 1e6])
  })

  // The floor is for the requests as they are. It cannot show that this one could have begun as its parent's did.
  const forked = requests.findIndex(({ turn, isChild }) => turn === 2 && isChild)
  const prompts = requests.slice(0, forked + 1).map(({ body }, index) => promptOf(body, index * STEP_MS))
  const fork = (DOLLARS * (billed(prompts) - billed(prompts.slice(0, -1)))) / 1e6
  const forkFromCache = (DOLLARS * RULES.read * uncached(prompts.slice(-1))) / 1e6
  return { ...Object.fromEntries(figures), requests: requests.length, fork, forkFromCache }
}

export const row: Row = async ({ compare, size }) => {
  const session = size({ steps: 25, contextWindow: 200_000 }, { steps: 2, contextWindow: 16_000 })
  const { wakeline: dollars = {} } = await compare(price, { wakeline: session }, { repeats: 1 })
  const line = (label: string, name: string, ttl: string): Line => ({
    label: `The prompts of ${dollars.requests} requests, ${label}, dollars`,
    values: {
      wakeline: dollars[`${name} ${ttl}`],
      least: dollars[`${name} least`],
      uncached: dollars[`${name} plain`],
    },
    target: atMost(1.1, "least"),
  })
  return [
    line("2 minutes between turns", "steady", "5m"),
    line("20 minutes between turns", "breaks", "5m"),
    line('20 minutes between turns, `cacheTtl: "1h"`', "breaks", "1h"),
    {
      label: "Of these, a forked subagent's first request, dollars",
      values: { wakeline: dollars.fork, "read from the cache": dollars.forkFromCache },
    },
  ]
}
