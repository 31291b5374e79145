import Anthropic from "@anthropic-ai/sdk"
import { expect, onTestFinished, test } from "vitest"
import { startProvider } from "./index.ts"

const start = async (script = []) => {
  const provider = await startProvider(script)
  onTestFinished(provider.close)
  const client = new Anthropic({ apiKey: "test-key", baseURL: provider.url, maxRetries: 0 })
  const ask = (fields) => client.messages.stream({ model: "scripted", max_tokens: 100, ...fields }).finalMessage()
  return { provider, ask }
}

const user = (...content) => ({ role: "user", content })
const assistant = (...content) => ({ role: "assistant", content })
const text = (text, extra = {}) => ({ type: "text", text, ...extra })
const use = (id, input = {}) => ({ type: "tool_use", id, name: "look", input })
const result = (id, extra = {}) => ({ type: "tool_result", tool_use_id: id, ...extra })
const tool = (name, schema = {}) => ({ name, input_schema: { type: "object", ...schema } })
const hello = user(text("hello"))
const mark = { cache_control: { type: "ephemeral" } }
const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } }
const answered = (...content) => ({ messages: [hello, assistant(use("a")), user(...content)] })

test("the SDK's own stream reader understands a scripted reply", async () => {
  const { provider, ask } = await start([{ text: "Looking", calls: [{ name: "look", input: { at: "the horizon" } }] }])

  expect(await ask({ system: "Be brief", messages: [hello] })).toMatchObject({
    stop_reason: "tool_use",
    content: [{ text: "Looking" }, { name: "look", input: { at: "the horizon" } }],
  })
  expect(await provider.request(1)).toMatchObject({ system: "Be brief", latest: "hello", step: 0 })
})

test.each([
  ["ids were found without", answered(text("first"), result("a"))],
  ["unexpected `tool_use_id`", answered(result("a"), result("b"))],
  ["single result", answered(result("a"), result("a"))],
  ["ids must be unique", { messages: [...answered(result("a")).messages, assistant(use("a")), user(result("a"))] }],
  ["id: String should match", { messages: [hello, assistant(use("a:0")), user(result("a:0"))] }],
  ["valid dictionary", { messages: [hello, assistant(use("a", [])), user(result("a"))] }],
  ["cannot be empty if", answered(result("a", { is_error: true }))],
  ["must be type `text`", answered(result("a", { is_error: true, content: [image] }))],
  ["may not be specified within", answered(result("a", { content: [text("x", mark)] }))],
  ["at least one message", { messages: [] }],
  ["non-empty content", { messages: [user()] }],
  ["non-whitespace", { messages: [user(text(" \n"))] }],
  ["no low surrogate", { messages: [user(text("\ud83d"))] }],
  ["prefill", { messages: [hello, assistant(text("Well"))] }],
  ["final block", { messages: [hello, assistant({ type: "thinking", thinking: "", signature: "s" }), hello] }],
  ["media type", { messages: [user(image)] }],
  ["maximum of 4", { messages: [user(...Array(5).fill(text("x", mark)))] }],
  ["name: String should match", { tools: [tool("a b")] }],
  ["names must be unique", { tools: [tool("a"), tool("a")] }],
  ["at the top level", { tools: [tool("a", { anyOf: [] })] }],
  ["temperature: Extra inputs", { temperature: 0 }],
])("an invalid request is refused with “%s”", async (fragment, fields) => {
  const { provider, ask } = await start()

  await expect(ask({ messages: [hello], ...fields })).rejects.toMatchObject({ status: 400 })
  expect(provider.refusals).toEqual([expect.stringContaining(fragment)])
})

test("thinking is bound to what came before it, and may be dropped only from either end", async () => {
  const { ask } = await start(["a", "b", "c"].map((thinking) => ({ thinking, text: "ok" })))
  const messages = [hello]
  for (let step = 0; step < 3; step++) {
    const [thought] = (await ask({ messages })).content
    messages.push(assistant(thought, text("ok")), hello)
  }

  await ask({ messages: messages.with(1, assistant(text("ok"))) })
  await ask({ messages: messages.with(5, assistant(text("ok"))) })
  await expect(ask({ messages: messages.with(3, assistant(text("ok"))) })).rejects.toThrow(/different conversation/)
  await expect(ask({ messages, system: "Changed" })).rejects.toThrow(/different conversation/)
})

test("a cache mark finds a prefix no more than 20 blocks back", async () => {
  const { ask } = await start()
  const readAfter = async (blocks) => {
    const messages = [user(text("hello"), ...Array(blocks).fill(text(`one of ${blocks}`)))]
    return (await ask({ messages, ...mark })).usage.cache_read_input_tokens
  }

  expect(await readAfter(0)).toBe(0)
  expect(await readAfter(19)).toBeGreaterThan(0)
  expect(await readAfter(20)).toBe(0)
})
