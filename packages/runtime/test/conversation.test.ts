import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { subagents, textOf } from "wakeline"
import { Conversation } from "wakeline/conversation"
import { sqliteStore } from "../src/log/sqlite/store.ts"
import { readMessages } from "../src/session/messages.ts"
import { ask, calls, gate, simpleTool, stage } from "./support.ts"

const said = (messages) => messages.map(({ role, parts }) => `${role}: ${textOf(parts)}`)

/** A session whose first turn is steered and given an inject, while a followup waits and is edited. */
const busySession = async () => {
  const { reached, release, hold } = gate()
  const staged = await stage([{ text: "Looking.", ...calls("slow") }, "Found.", "Second."])
  const agent = await staged.runtime.agent({ id: "s", tools: [simpleTool("slow", () => hold("ok"))] })
  await agent.followup("first", { id: "m1" })
  await reached
  await agent.followup("draft", { id: "m2" })
  await agent.followup("never mind", { id: "m3" })
  await agent.edit("m2", "edited")
  await agent.withdraw("m3")
  await agent.inject("a file changed")
  await agent.steer("hurry")
  release()
  await agent.idle()
  return { ...staged, agent }
}

describe("messages", () => {
  test("are what was delivered, and a reply ends at the user's next message and at no other", async () => {
    const messages = await (await busySession()).runtime.messages("s")
    expect(said(messages)).toEqual([
      "user: first",
      "assistant: Looking.",
      "system: a file changed",
      "user: hurry",
      "assistant: Found.",
      "user: edited",
      "assistant: Second.",
    ])
    expect(messages.flatMap(({ end }) => end?.reason ?? [])).toEqual(["steered", "completed", "completed"])
    expect(new Set(messages.map(({ id }) => id)).size).toBe(7)
  })

  test("come in pages that are slices of the whole, wherever a page begins or ends", async () => {
    const { runtime, agent } = await busySession()
    for (const text of ["a", "b"]) await ask(agent, text)
    const all = await runtime.messages("s")

    for (let before = 0; before <= (await runtime.session("s")).seq + 1; before++) {
      for (const limit of [1, 2, 5]) {
        const expected = all.filter(({ seq }) => seq < before).slice(-limit)
        expect(await runtime.messages("s", { limit, before })).toEqual(expected)
      }
    }
    expect(await runtime.messages("s", { limit: 0 })).toEqual([])
  })

  test("join a call with its ask, answer, inner calls and result, and keep their id as they grow", async () => {
    const outer = simpleTool("outer", (_, call) => call.callTool("inner", { n: 1 }).then(() => "both"), {
      approval: true,
    })
    const { runtime } = await stage([calls("outer")])
    const agent = await runtime.agent({ id: "s", tools: [outer, simpleTool("inner")] })
    await agent.followup("go")
    await agent.idle()
    const [, waiting] = await runtime.messages("s")
    expect(waiting.parts).toMatchObject([{ state: "open", started: false, asks: [{ kind: "approval" }] }])

    await agent.answer(waiting.parts[0].asks[0].id, true)
    await agent.idle()
    const [, reply] = await runtime.messages("s")
    expect(reply.id).toBe(waiting.id)
    expect(reply.parts).toMatchObject([
      {
        state: "finished",
        asks: [{ answered: { answer: true } }],
        inner: [{ name: "inner", input: { n: 1 }, result: { content: [{ text: "ok" }] } }],
        result: { content: [{ text: "both" }], isError: false },
      },
      { type: "text", text: "done" },
    ])
  })

  test("name a call's child, whose own messages stay in its session", async () => {
    const { runtime } = await stage([calls({ name: "task", input: { description: "look", prompt: "Look" } }), "Seen."])
    await ask(await runtime.agent({ id: "s", use: [subagents()] }))
    const messages = await runtime.messages("s")
    expect(said(messages)).toEqual(["user: go", "assistant: done"])
    expect(said(await runtime.messages(messages[1].parts[0].children[0])).at(-1)).toBe("assistant: Seen.")
  })

  test("are the same after a compaction, in a fork and from another runtime", async () => {
    const { runtime, reopen } = await stage()
    const agent = await runtime.agent({ id: "s" })
    for (const word of ["one ", "two "]) await ask(agent, word.repeat(2000))
    const before = await runtime.messages("s")
    await agent.compact()
    expect((await agent.transcript())[0].source).toBe("summary")

    await runtime.fork("s", { as: "fork" })
    const other = await reopen()
    expect([await other.messages("s"), await other.messages("fork")]).toEqual([before, before])
  })

  test("of the newest page are read from the end of the log alone", async () => {
    const { runtime, db } = await stage()
    const agent = await runtime.agent({ id: "s" })
    for (let turn = 0; turn < 60; turn++) await ask(agent)

    const rows = []
    const page = Effect.flatMap(sqliteStore({ path: db }), (store) => {
      const read = (...args) => Effect.tap(store.read(...args), (page) => rows.push(...page))
      return readMessages(Object.create(store, { read: { value: read } }), "s", { limit: 4 })
    })
    expect(await Effect.runPromise(Effect.scoped(page))).toHaveLength(4)
    expect(rows.length).toBeLessThan((await runtime.session("s")).seq / 5)
  })

  test("refuse a page that makes no sense, and an unknown session", async () => {
    const { runtime } = await stage()
    await expect(runtime.messages("s", { limit: -1 })).rejects.toThrow(/limit/)
    await expect(runtime.messages("s", { after: 1 })).rejects.toThrow(/after/)
    await expect(runtime.messages("s")).rejects.toMatchObject({ _tag: "UnknownSession" })
  })
})

describe("the fold", () => {
  const changesOf = (...events) => {
    const conversation = new Conversation()
    return events.flatMap((event, index) => conversation.push({ session: "s", seq: index + 1, time: 0, ...event }))
  }
  const requested = { type: "model.requested" }
  const delta = (text) => ({ type: "text.delta", text })
  const replied = (content, stop = "end") => ({ type: "model.replied", content, stop })
  const call = { type: "call", id: "c", name: "tool", input: {} }

  test.each([
    { type: "model.retried" },
    { type: "model.failed" },
    { type: "step.interrupted" },
    { type: "turn.resumed" },
    replied([{ type: "text", text: "Half" }, call], "refusal"),
  ])("voids partial text at $type", (event) => {
    const whole = replied([{ type: "text", text: "Whole" }])
    const [{ message }, ...changes] = changesOf(requested, delta("Half"), event, delta("Wh"), whole)
    expect(changes.map(({ type }) => type)).toEqual(["text.streamed", "text.voided", "text.streamed", "text.settled"])
    expect(changes.at(-1).streamed.text).toBe("Wh")
    expect(message.parts).toEqual([{ type: "text", seq: 5, text: "Whole" }])
  })

  test("leaves out what a reply holds for its provider", () => {
    const blocks = [{ type: "thinking", text: "Hm", signature: "OPAQUE" }, { type: "text", text: "Hi" }, call]
    const changes = changesOf(replied(blocks.map((block) => ({ ...block, meta: { data: "OPAQUE" } }))))
    expect(changes[0].message.parts).toHaveLength(3)
    expect(JSON.stringify(changes)).not.toContain("OPAQUE")
  })

  test("stops the inner calls that a kill lost, and goes on with their outer call", () => {
    const inner = { type: "inner.started", outer: "c", call: "i", name: "tool", input: {} }
    const [{ message }] = changesOf(replied([call]), inner, { type: "turn.resumed" })
    expect(message.parts).toMatchObject([{ state: "open", inner: [{ state: "stopped" }] }])
  })
})
