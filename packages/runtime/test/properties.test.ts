// Random sessions, through the real SDK and a provider that refuses what a real one would.

import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import * as Schema from "effect/Schema"
import { expect, test } from "vitest"
import { anthropic, createRuntime } from "wakeline"
import { SessionEvent } from "wakeline/effect"
import { onlyGrows, startProvider } from "../../../test/support/provider/index.ts"
import { isDecision } from "../src/log/events.ts"
import { play } from "../src/replay/playback.ts"
import { fold } from "../src/session/fold.ts"
import { decodeSnapshot, encodeSnapshot } from "../src/session/snapshot.ts"
import { initialState } from "../src/session/state.ts"
import { ask, calls, logOf, simpleTool, tempPath } from "./support.ts"

const ACTIONS = [
  "followup",
  "steer",
  "steer",
  "inject",
  "interrupt",
  "mail",
  "cancel",
  "restart",
  "compact",
  "answer",
  "idle",
]
const REPLIES = [
  "done",
  "done",
  {},
  { text: "cut", stop: "max_tokens" },
  calls("once"),
  calls("again", "again", "once"),
  calls("guarded"),
  calls("delegate"),
  calls({ name: "once", id: "same" }),
]

const sessions = fc.record({
  actions: fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(6)), { minLength: 10, maxLength: 30 }),
  replies: fc.array(fc.constantFrom(...REPLIES), { minLength: 10, maxLength: 40 }),
})

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

const record = async ({ actions, replies }) => {
  const provider = await startProvider(({ n, raw }) => {
    const reply = raw.includes("<summarize>") ? "recap" : (replies[n - 1] ?? "done")
    return { thinking: `thought ${n}`, ...(typeof reply === "string" ? { text: reply } : reply) }
  })
  const effects = []
  const once = (_, { agent, callId }) => pause(effects.push(`${agent.id} ${callId}`) % 4).then(() => "x".repeat(200))
  const delegate = async (_, { agent, callId }) =>
    (await ask(await agent.spawn({ call: callId, system: "child" }), "child", { id: "job" })).text
  const tools = [
    simpleTool("once", once),
    simpleTool("guarded", once, { approval: true }),
    simpleTool("again", () => pause(2), { concurrent: true, idempotent: true }),
    simpleTool("delegate", delegate, { idempotent: true, maxDepth: 0 }),
  ]
  const options = { db: tempPath(), durability: "process", model: anthropic({ apiKey: "key", baseURL: provider.url }) }
  const outsider = await createRuntime(options)
  let runtime = await createRuntime(options)
  let agent = await runtime.agent({ id: "s", tools })

  const accepted = []
  const perform = {
    followup: (id) => agent.followup(`[${id}]`, { id }),
    steer: (id) => agent.steer(`[${id}]`, { id }),
    inject: (id) => agent.inject(`[${id}]`, { id }),
    interrupt: (id) => agent.steer(`[${id}]`, { id, interrupt: true }),
    mail: (id) => outsider.send("s", "followup", `[${id}]`, { id }),
    cancel: () => agent.cancel(),
    idle: () => agent.idle(),
    compact: () => void agent.compact().catch(() => {}),
    answer: async () => void (await Promise.all((await agent.asks()).map(({ id }) => agent.answer(id, true)))),
    restart: async () => {
      await runtime.close()
      runtime = await createRuntime(options)
      agent = await runtime.agent({ id: "s", tools })
    },
  }
  for (const [index, [action, wait]] of actions.entries()) {
    const receipt = await perform[action](`${action}-${index}`)
    if (receipt) accepted.push(receipt.id)
    if (wait > 0) await pause(wait)
  }
  await agent.idle()
  const pending = (await agent.pending()).map(({ id }) => id)
  await runtime.close()

  const [log, report] = [await logOf(outsider, "s"), await outsider.replay("s")]
  await Promise.all([outsider.close(), provider.close()])
  return { provider, accepted, pending, effects, log, report }
}

const forRandomSessions = (seed, numRuns, check) =>
  fc.assert(
    fc.asyncProperty(sessions, async (session) => void (await check(await record(session)))),
    { seed, numRuns, endOnFailure: true },
  )

const ofType = (log, wanted) => log.filter(({ type }) => type === wanted)

test("whatever comes when, each accepted message is delivered once and in order or is pending, and all replays", () =>
  forRandomSessions(1, 50, ({ provider, accepted, pending, effects, log, report }) => {
    const delivered = ofType(log, "message.delivered").map(({ id }) => id)
    expect([...delivered, ...pending].sort()).toEqual([...accepted].sort())
    for (const lane of [/^followup/, /^mail/, /^(steer|inject|interrupt)/]) {
      expect([...delivered, ...pending].filter((id) => lane.test(id))).toEqual(accepted.filter((id) => lane.test(id)))
    }

    expect(provider.refusals).toEqual([])
    const ofRoot = provider.requests.filter(({ system }) => system !== "child")
    for (const { raw } of ofRoot) for (const id of accepted) expect(raw.split(`[${id}]`).length).toBeLessThan(3)
    if (ofType(log, "compaction.started").length === 0) expect(onlyGrows(ofRoot)).toBe(true)

    expect(new Set(effects).size).toBe(effects.length)
    expect(report.divergences).toEqual([])
    for (const event of log) Schema.decodeUnknownSync(SessionEvent)(event, { onExcessProperty: "error" })
  }))

test("a snapshot at any event, plus the tail, equals the full fold", () =>
  forRandomSessions(2, 10, ({ log }) => {
    const whole = log.reduce(fold, initialState)
    let state = initialState
    for (const event of log) {
      state = fold(state, event)
      const resumed = log.slice(event.seq).reduce(fold, decodeSnapshot(encodeSnapshot(state)))
      expect(JSON.parse(JSON.stringify(resumed))).toEqual(JSON.parse(JSON.stringify(whole)))
    }
    expect(decodeSnapshot(encodeSnapshot(whole).replace(/(.{40})..../, "$1AAAA"))).toBeUndefined()
  }))

const firstDivergence = (log) =>
  Effect.runPromise(
    Effect.merge(
      play(log, {
        beforeInput: () => Effect.void,
        beforeMove: () => Effect.void,
        differs: ({ event }) => Effect.fail(event.seq),
      }),
    ),
  )

test("replay fails at a decision that was altered, and no later than the next request after an altered result", () =>
  forRandomSessions(3, 10, async ({ log }) => {
    for (const event of log.filter(isDecision)) {
      const field = ["digest", "call", "id", "turn", "cause"].find((name) => name in event)
      if (field)
        expect(await firstDivergence(log.with(event.seq - 1, { ...event, [field]: "altered" }))).toBe(event.seq)
    }
    for (const event of ofType(log, "tool.finished")) {
      const altered = log.with(event.seq - 1, { ...event, content: [{ type: "text", text: "altered" }] })
      const request = log.slice(event.seq).find((later) => "digest" in later)
      if (request) expect(await firstDivergence(altered)).toSatisfy((seq) => seq > event.seq && seq <= request.seq)
    }
  }))
