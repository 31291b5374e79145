import {
  lastAssistantMessageIsCompleteWithApprovalResponses as hasApprovals,
  lastAssistantMessageIsCompleteWithToolCalls as hasOutputs,
  validateUIMessages,
} from "ai"
import { expect, onTestFinished, test, vi } from "vitest"
import { ModelError, subagents } from "wakeline"
import { Conversation } from "wakeline/conversation"
import { call, define, gate, lines, site, until } from "./site.ts"

const book = define("book", { approval: true })
const anyone = { mayApprove: () => true }
const asksIn = (chat) => chat.messages.flatMap(({ parts }) => parts.filter(({ type }) => type === "data-ask"))
const settled = (chat, last) => until(() => expect([lines(chat.messages).at(-1), chat.status]).toEqual([last, "ready"]))

test("what was streamed is what the history holds, and neither has thinking or an error's text", async () => {
  const broken = define("broken", { run: () => Promise.reject(new Error("SECRET")) })
  const thought = { type: "thinking", text: "SECRET", meta: { key: "SECRET" } }
  const app = await site([["Let me ", "look.", thought, call("look"), call("broken")], "Found."], {
    tools: [define("look"), broken],
  })
  const chat = app.useChat({ sendAutomaticallyWhen: hasOutputs })
  await chat.sendMessage({ text: "Hi" })

  const history = await validateUIMessages({ messages: await app.history() })
  expect(lines(history)).toEqual([
    "user: Hi",
    "assistant: Let me look.[tool-look output-available][tool-broken output-error]Found.",
  ])
  expect(JSON.parse(JSON.stringify(chat.messages))).toEqual(history)
  expect(JSON.stringify(history)).not.toContain("SECRET")
})

test("a new message to a chat at rest does not fold its history", async () => {
  const chat = (await site(["One.", "Two."])).useChat()
  await chat.sendMessage({ text: "First" })
  const folded = vi.spyOn(Conversation.prototype, "push")
  onTestFinished(() => folded.mockRestore())
  await chat.sendMessage({ text: "Second" })

  expect(lines(chat.messages).at(-1)).toBe("assistant: Two.")
  expect(folded.mock.calls.flatMap(([{ type, turn }]) => (type === "turn.started" ? turn : []))).toEqual([2])
})

test("a page that loads in mid-reply ends with the reply once", async () => {
  const held = gate()
  const app = await site(
    [
      ["One. ", call("look")],
      ["Two. ", held, "Three."],
    ],
    { tools: [define("look")] },
  )
  const first = app.useChat()
  const sending = first.sendMessage({ text: "Hi" })
  await until(() => expect(lines(first.messages).at(-1)).toContain("Two."))

  const second = app.useChat({ messages: await app.history() })
  const resuming = second.resumeStream()
  await until(() => expect(lines(second.messages).at(-1)).toContain("Two."))
  held.open()
  await Promise.all([sending, resuming])
  expect(lines(second.messages)).toEqual(["user: Hi", "assistant: One. [tool-look output-available]Two. Three."])
})

test.each([
  [7, "Whole."],
  [6, "HalfWhole."],
])("with sdk %i, a reply after a failed attempt reads %s", async (sdk, text) => {
  const held = gate()
  const cut = new ModelError({ kind: "transient", message: "cut" })
  const chat = (await site([["Half", held, cut], "Whole."], {}, { sdk })).useChat()
  void chat.sendMessage({ text: "Hi" })
  await until(() => expect(lines(chat.messages).at(-1)).toBe("assistant: Half"))
  held.open()
  await settled(chat, `assistant: ${text}`)
})

test.each([
  [true, "output-available"],
  [false, "output-denied"],
])("approved: %s goes on in the same message, and is logged with who and why", async (approved, state) => {
  const app = await site([[call("book"), call("look")], "Done."], { tools: [book, define("look")] }, anyone)
  const chat = app.useChat({ sendAutomaticallyWhen: hasApprovals })
  await chat.sendMessage({ text: "Hi" })
  expect(lines(await validateUIMessages({ messages: await app.history() }))).toEqual(lines(chat.messages))

  await chat.addToolApprovalResponse({ id: asksIn(chat)[0].id, approved, reason: "Because" })
  await settled(chat, `assistant: [tool-book ${state}][tool-look output-available]Done.`)
  expect(lines(await validateUIMessages({ messages: await app.history() }))).toEqual(lines(chat.messages))
  expect(asksIn(chat)).toMatchObject([{ data: { open: false } }])
  const [, reply] = await app.runtime.messages(app.session)
  expect(reply.parts[0].asks[0].answered).toMatchObject({ answer: approved, by: "ann", reason: "Because" })
})

test("a click on an ask that was settled elsewhere changes nothing, and brings the page up to date", async () => {
  const app = await site([[call("book")], "Done."], { tools: [book] }, anyone)
  const chat = app.useChat({ sendAutomaticallyWhen: hasApprovals })
  await chat.sendMessage({ text: "Hi" })
  const [{ id }] = asksIn(chat)
  await app.runtime.answer(app.session, id, false)
  await until(async () => expect(lines(await app.history()).at(-1)).toContain("Done."))

  await chat.addToolApprovalResponse({ id, approved: true })
  await settled(chat, "assistant: [tool-book output-denied]Done.")
})

test("a page that is brought up to date gets the ask that has opened since", async () => {
  const app = await site([[call("book")], ["Next.", call("book", { day: 2 })]], { tools: [book] }, anyone)
  const chat = app.useChat({ sendAutomaticallyWhen: hasApprovals })
  await chat.sendMessage({ text: "Hi" })
  const [{ id }] = asksIn(chat)
  await app.runtime.answer(app.session, id, true)
  await until(async () => expect(lines(await app.history()).at(-1)).toContain("approval-requested"))

  await chat.addToolApprovalResponse({ id, approved: true })
  await settled(chat, "assistant: [tool-book output-available]Next.[tool-book approval-requested]")
})

test.each([
  ["here", "output-available"],
  ["elsewhere", "output-error"],
])("a child's approval reaches the user without its messages, and is settled %s", async (where, state) => {
  const replies = [[call("task", { prompt: "p" })], ["SECRET", call("book")], "Report.", "Done."]
  const app = await site(replies, { tools: [book], use: [subagents()], interactive: "tree" }, anyone)
  const chat = app.useChat({ sendAutomaticallyWhen: hasApprovals })
  await chat.sendMessage({ text: "Hi" })
  expect(lines(await app.history())).toEqual(lines(chat.messages))

  const [{ id }] = asksIn(chat)
  if (where === "elsewhere") await app.runtime.answer(app.session, id, true)
  await chat.addToolApprovalResponse({ id, approved: true })
  await settled(chat, `assistant: [tool-task output-available][tool-book ${state}]Done.`)
})

test("a reader that stalls holds up nobody, and later gets the whole reply", async () => {
  const words = Array.from({ length: 5000 }, (_, index) => `${index} `)
  const app = await site([words])
  const messages = [{ id: "m", role: "user", parts: [{ type: "text", text: "Hi" }] }]
  const stalled = await app.request("POST", "", { id: "c", messages })
  await until(async () => expect(lines(await app.history()).at(-1)).toContain("4999"))

  const deltas = [...(await stalled.text()).matchAll(/"delta":"(.*?)"/g)].map(([, delta]) => delta)
  expect(deltas.join("")).toBe(words.join(""))
})

test("addToolOutput answers a question", async () => {
  const size = define("size", { question: () => ({ text: "Size?" }), run: (_, { answer }) => `Size ${answer}` })
  const app = await site([[call("size")], "Done."], { tools: [size] })
  const chat = app.useChat({ sendAutomaticallyWhen: hasOutputs })
  await chat.sendMessage({ text: "Hi" })
  const [{ data }] = asksIn(chat)
  expect(data).toMatchObject({ kind: "question", text: "Size?", mayAnswer: true })

  await chat.addToolOutput({ tool: "size", toolCallId: data.toolCallId, output: "M" })
  await settled(chat, "assistant: [tool-size output-available]Done.")
  expect(chat.messages[1].parts[1].output).toBe("Size M")
})

test("a message that waits behind an approval of the staff's is in the history", async () => {
  const app = await site([[call("book")]], { tools: [book] })
  const chat = app.useChat()
  await chat.sendMessage({ text: "Hi" })
  await chat.sendMessage({ text: "Well?" })
  expect(asksIn(chat)).toMatchObject([{ data: { open: true, mayAnswer: false } }])
  expect(lines(await app.history())).toEqual(["user: Hi", "assistant: [tool-book input-available]", "user: Well?"])
})

test("a failed reply can be made again, and a whole one cannot, nor can a message be edited", async () => {
  const app = await site([new Error("SECRET"), "Done."])
  const chat = app.useChat()
  await chat.sendMessage({ text: "Hi" })
  expect(chat.error.message).toBe("The reply failed. Try again.")

  await chat.regenerate()
  expect([lines(chat.messages), lines(await app.history())]).toEqual(Array(2).fill(["user: Hi", "assistant: Done."]))
  const repeated = await app.request("POST", "", { id: "c", messages: chat.messages.slice(0, 1) })
  expect(await repeated.text()).toContain("Done.")
  await chat.regenerate()
  expect(chat.error.message).toContain("Only the last reply")
  await chat.sendMessage({ text: "Ho", messageId: chat.messages[0].id })
  expect(chat.error.message).toContain("cannot be edited")
  expect(app.requests).toHaveLength(2)
})

test("a file reaches the model and comes back in the history", async () => {
  const app = await site()
  const file = {
    type: "file",
    mediaType: "application/pdf",
    url: "data:application/pdf;base64,JVBERi0=",
    filename: "a.pdf",
  }
  await app.useChat().sendMessage({ text: "Read", files: [file] })
  expect(app.requests[0].messages[0].content[0]).toMatchObject({ type: "file", data: "JVBERi0=", name: "a.pdf" })
  expect((await app.history())[0].parts[0]).toEqual(file)
})
