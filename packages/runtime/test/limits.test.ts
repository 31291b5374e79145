// Every input has a limit and a clear refusal. Every model here is scripted.
import { describe, expect, test } from "vitest"
import { textOf } from "wakeline"
import { ask, calls, gate, logOf, simpleTool, stage, warnings } from "./support.ts"

const MB = 1024 * 1024
const text = (bytes) => "x".repeat(bytes)
const long = text(4097)

test.each([
  ["a key", ({ agent }) => agent.inject("hi", { key: long }), /key.*4096 characters/],
  ["a sender's name", ({ agent }) => agent.inject("hi", { sender: { kind: "host", name: long } }), /sender.*4096/],
  ["a message's blocks", ({ agent }) => agent.inject(Array(10_001).fill({ type: "text", text: "a" })), /10001 blocks/],
  [
    "params",
    ({ runtime }) => runtime.send("t", "inject", "hi", { definition: "chat", params: text(MB) }),
    /parameters.*limit is 1048576/,
  ],
  ["an event's name", ({ agent }) => agent.ctx.emit(long), /event's name.*4096/],
  ["an event's data", ({ agent }) => agent.ctx.emit("e", text(16 * MB)), /event's data.*limit/],
  ["a memory key", ({ agent }) => agent.ctx.memory("m").set({ [long]: 1 }), /memory.*4096/],
  [
    "memory values",
    ({ agent }) => agent.ctx.memory("m").set({ a: text(8 * MB), b: text(8 * MB) }),
    /memory "m".*limit/,
  ],
  ["a blob", ({ agent }) => agent.ctx.putBlob(new Uint8Array(64 * MB + 1)), /blob has.*in parts/],
  ["a section", ({ agent }) => agent.ctx.section({ name: "s", text: text(16 * MB + 1) }), /section "s" has/],
  ["a system prompt", ({ runtime }) => runtime.agent({ system: text(16 * MB + 1) }), /system prompt has/],
  ["a description", () => simpleTool("t", undefined, { description: text(MB + 1) }), /description of "t"/],
  ["a session id", ({ runtime }) => runtime.agent({ id: text(513) }), /session id.*512/],
  ["a message id", ({ agent }) => agent.inject("hi", { id: text(513) }), /message id.*512/],
  ["a user", ({ runtime }) => runtime.agent({ user: text(513) }), /user.*512/],
  ["a signal's value", ({ runtime }) => runtime.signal("s", "x", text(MB)), /limit is 1048576/],
  ["a schedule", ({ agent }) => agent.schedule({ key: "k", cron: "0 0 * * *", content: text(MB + 1) }), /1048576/],
  ["an answer's reason", ({ runtime }) => runtime.answer("s", "a", false, { reason: text(10_001) }), /10000 char/],
  ["a schema", ({ agent }) => agent.followup("hi", { output: { description: text(MB) } }), /output.*limit/],
])("%s over its limit is refused, and nothing is stored", async (_, misuse, message) => {
  const { runtime } = await stage([], { agents: { chat: {} } })
  const agent = await runtime.agent({ id: "s" })
  await expect(async () => misuse({ runtime, agent })).rejects.toMatchObject({
    _tag: "InvalidInput",
    message: expect.stringMatching(message),
  })
  expect(await runtime.sessions()).toMatchObject([{ id: "s", seq: 1 }])
})

describe("an inbox that is full in bytes", () => {
  const filled = async () => {
    const reply = gate()
    const staged = await stage([() => reply.hold("done")])
    const agent = await staged.runtime.agent({ id: "s" })
    for (let n = 0; n < 4; n++) await agent.inject(text(16 * MB - 200), { key: `k${n}` })
    const small = await agent.inject("small")
    return { ...staged, agent, small, reply, mailer: await staged.reopen() }
  }

  test("refuses a send, mail and an edit, and takes what leaves it no fuller", async () => {
    const { agent, mailer, small } = await filled()
    for (const more of [
      () => agent.inject(text(MB)),
      () => mailer.send("s", "inject", text(MB)),
      () => agent.edit(small.id, text(MB)),
    ]) {
      await expect(more()).rejects.toMatchObject({
        _tag: "InboxFull",
        message: expect.stringMatching(/67108864 bytes/),
      })
    }
    await agent.inject("shorter", { key: "k0" })
    expect((await mailer.send("s", "inject", text(MB))).outcome).toBe("accepted")
  })

  test.each(["send", "mail"])("still lets an idle agent be woken by a %s", async (how) => {
    const { agent, mailer, reply } = await filled()
    await (how === "send" ? agent.followup(text(MB)) : mailer.send("s", "followup", text(MB)))
    await reply.reached
    expect(await agent.pending()).toEqual([])
  })
})

describe("what a call brings", () => {
  const resultOf = async (options) => {
    const { runtime } = await stage([calls("t")])
    await ask(await runtime.agent({ id: "s", tools: [simpleTool("t")], maxOutputChars: 5000, ...options }))
    const [{ content, ...event }] = await logOf(runtime, "s", "tool.finished")
    return { ...event, text: textOf(content) }
  }

  test.each([() => ({ deny: text(MB) }), () => Promise.reject(new Error(text(MB)))])(
    "is cut if a hook objects: %#",
    async (beforeTool) => {
      expect((await resultOf({ use: [(ctx) => ctx.hook({ beforeTool })] })).text.length).toBeLessThan(5100)
    },
  )

  test("keeps its content if its details are too large", async () => {
    const heard = warnings()
    const result = await resultOf({ tools: [simpleTool("t", () => ({ content: "ran", details: text(16 * MB) }))] })
    expect([result.text, result.details, heard.length]).toEqual(["ran", undefined, 1])
  })

  test("is an error if its images are", async () => {
    const image = { type: "image", mediaType: "image/png", data: text(9 * MB) }
    expect((await resultOf({ tools: [simpleTool("t", () => [image, image])] })).text).toMatch(
      /The call ran, but the images/,
    )
  })

  test("is an error if its approval could not be shown whole", async () => {
    expect((await resultOf({ tools: [simpleTool("t", undefined, { approval: () => text(MB) })] })).text).toMatch(
      /approval has \d+ bytes/,
    )
  })
})

test("the words of a failed hook or model are cut", async () => {
  const fail = () => Promise.reject(new Error(text(MB)))
  const { runtime } = await stage([fail])
  for (const use of [[], [(ctx) => ctx.hook({ beforeStep: fail })]]) {
    expect((await ask(await runtime.agent({ use }))).error.length).toBeLessThan(10_100)
  }
})

test("an unknown option of a send is a process warning, and the message is sent", async () => {
  const heard = warnings()
  const agent = await (await stage()).runtime.agent()
  for (const _ of [1, 2]) expect((await ask(agent, "go", { interupt: true })).reason).toBe("completed")
  expect(heard).toEqual([expect.stringMatching(/"interupt" is not an option of a send/)])
})

test("a system prompt that cannot fit the window is a process warning", async () => {
  const heard = warnings()
  await ask(await (await stage([], { contextWindow: 1000 })).runtime.agent({ system: text(6000) }))
  expect(heard).toEqual([expect.stringMatching(/about 200\d tokens.*window of 1000/)])
})

test("10 MB of a longer result are kept, from its start and its end", async () => {
  const { runtime } = await stage([calls("t")])
  const agent = await runtime.agent({ id: "s", tools: [simpleTool("t", () => `START${text(11 * MB)}END`)] })
  await ask(agent)
  const kept = await agent.output((await logOf(runtime, "s", "tool.finished"))[0].call)
  expect([kept.slice(0, 5), Math.round(kept.length / MB), kept.slice(-3)]).toEqual(["START", 10, "END"])
})

test("a session may have 100 background calls under way", async () => {
  const { runtime } = await stage([calls(...Array(101).fill("t"))])
  const tools = [simpleTool("t", undefined, { background: true, approval: true, concurrent: true })]
  await ask(await runtime.agent({ id: "s", tools }))
  const refused = (await logOf(runtime, "s", "tool.finished")).filter(({ isError }) => isError)
  expect(refused.map(({ content }) => textOf(content))).toEqual([expect.stringContaining("100 background calls")])
})
