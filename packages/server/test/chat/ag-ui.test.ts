import { expect, test } from "vitest"
import { ModelError } from "wakeline"
import { call, define, gate, site, until } from "./site.ts"

const said = (agent) => agent.messages.map(({ role, content }) => `${role}: ${content ?? ""}`)
const say = (agent, content) => {
  agent.addMessage({ id: content, role: "user", content })
  return agent.runAgent()
}

test("a run with nothing new gives the history and the running reply, under the ids that useChat has", async () => {
  const held = gate()
  const app = await site(["Old.", ["One. ", call("look")], ["Two. ", held, "Three."]], { tools: [define("look")] })
  const [first, second] = [app.agUi(), app.agUi()]
  await say(first, "Hi")
  const running = say(first, "More")
  await until(() => expect(said(first).join()).toContain("Two."))
  const joining = second.runAgent()
  await until(() => expect(said(second).join()).toContain("Two."))
  held.open()
  await Promise.all([running, joining])

  expect(said(first)).toEqual([
    "user: Hi",
    "assistant: Old.",
    "user: More",
    "assistant: One. Two. Three.",
    "tool: look ran",
  ])
  expect(second.messages).toEqual(first.messages)
  await second.runAgent()
  expect(second.messages).toEqual(first.messages)
  expect((await app.history()).map(({ id }) => id)).toEqual(first.messages.slice(0, 4).map(({ id }) => id))
})

test("the text of a failed attempt is taken back", async () => {
  const held = gate()
  const cut = new ModelError({ kind: "transient", message: "cut" })
  const app = await site([["One. ", call("look")], ["Half", held, cut], "Whole."], { tools: [define("look")] })
  const agent = app.agUi()
  const running = say(agent, "Hi")
  await until(() => expect(said(agent)).toContain("assistant: One. Half"))
  held.open()
  await running
  expect(said(agent)).toEqual(["user: Hi", "assistant: One. Whole.", "tool: look ran"])
})

test.each([
  [{ approval: true }, { status: "resolved", payload: { approved: true } }, "ran"],
  [{ approval: true }, { status: "cancelled" }, "The call was denied."],
  [{ question: () => ({ text: "Size?" }) }, { status: "resolved", payload: "M" }, "M"],
])("an ask is an interrupt, which a resume answers (%#)", async (traits, response, result) => {
  const tools = [define("book", { ...traits, run: (_, { answer }) => answer ?? "ran" })]
  const agent = (await site([[call("book")], "Done."], { tools }, { mayApprove: () => true })).agUi()
  await say(agent, "Hi")
  await agent.runAgent({ resume: [{ interruptId: agent.pendingInterrupts[0].id, ...response }] })
  expect(said(agent)).toEqual(["user: Hi", "assistant: Done.", `tool: ${result}`])
  expect(agent.pendingInterrupts).toEqual([])
})

test("an approval that is not the user's does not lock the thread", async () => {
  const agent = (await site([[call("refund")]], { tools: [define("refund", { approval: true })] })).agUi()
  await say(agent, "Hi")
  await say(agent, "Well?")
  expect([agent.pendingInterrupts, said(agent).at(-1)]).toEqual([[], "user: Well?"])
})
