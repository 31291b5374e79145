// The AI SDK's real providers, against loopback servers that play scripts.
import { once } from "node:events"
import { createServer } from "node:http"
import { json } from "node:stream/consumers"
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock"
import { createAnthropic } from "@ai-sdk/anthropic"
import { createGoogleGenerativeAI } from "@ai-sdk/google"
import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import { EventStreamCodec } from "@smithy/eventstream-codec"
import { expect, onTestFinished, test } from "vitest"
import { aiSdk } from "wakeline"
import { startProvider } from "../../../test/support/provider/index.ts"
import { ask, logOf, open, simpleTool, tempPath } from "./support.ts"

/** Answers each request with the next of `replies`: a stream's bytes, or an error. */
const serve = async (replies) => {
  const bodies = []
  const server = createServer(async (incoming, response) => {
    const reply = replies[bodies.push(await json(incoming)) - 1]
    if (reply.status) response.writeHead(reply.status).end(JSON.stringify(reply.body))
    else response.end(reply)
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return { baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: "test-key", bodies }
}

const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("")

const gemini = (parts, finishReason = "STOP") =>
  sse({
    candidates: [{ content: { role: "model", parts }, finishReason }],
    usageMetadata: { promptTokenCount: 100, cachedContentTokenCount: 30, candidatesTokenCount: 7 },
  })

const claude = (stop_reason, ...blocks) =>
  sse(
    { type: "message_start", message: { id: "m", usage: { input_tokens: 70, cache_read_input_tokens: 30 } } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 7 } },
    { type: "message_stop" },
  )

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
)
const frame = ([type, body]) =>
  codec.encode({
    headers: { ":message-type": { type: "string", value: "event" }, ":event-type": { type: "string", value: type } },
    body: Buffer.from(JSON.stringify(body)),
  })
const converse = (stopReason, ...blocks) =>
  Buffer.concat(
    [
      ...blocks.flatMap(([start, ...deltas], contentBlockIndex) => [
        ...(start ? [["contentBlockStart", { contentBlockIndex, start }]] : []),
        ...deltas.map((delta) => ["contentBlockDelta", { contentBlockIndex, delta }]),
        ["contentBlockStop", { contentBlockIndex }],
      ]),
      ["messageStop", { stopReason }],
      ["metadata", { usage: { inputTokens: 70, cacheReadInputTokens: 30, outputTokens: 7, totalTokens: 107 } }],
    ].map(frame),
  )

const PROVIDERS = {
  google: {
    model: (server) => createGoogleGenerativeAI(server)("gemini-3-flash"),
    calls: gemini([{ functionCall: { name: "look", args: { at: "sky" } }, thoughtSignature: "OPAQUE" }]),
    says: (text) => gemini([{ text }]),
    signed: '"thoughtSignature":"OPAQUE"',
    cacheMark: undefined,
    overflow: {
      error: {
        code: 400,
        status: "INVALID_ARGUMENT",
        message: "The input token count (9000) exceeds the maximum number of tokens allowed (8000).",
      },
    },
  },
  anthropic: {
    model: (server) => createAnthropic(server)("claude-sonnet-4-5"),
    calls: claude(
      "tool_use",
      [
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking: "Hm." },
        { type: "signature_delta", signature: "OPAQUE" },
      ],
      [
        { type: "tool_use", id: "toolu_1", name: "look", input: {} },
        { type: "input_json_delta", partial_json: '{"at":"sky"}' },
      ],
    ),
    says: (text) =>
      claude("end_turn", [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ]),
    signed: '"thinking":"Hm.","signature":"OPAQUE"',
    cacheMark: /"cache_control"/g,
    overflow: {
      type: "error",
      error: { type: "invalid_request_error", message: "prompt is too long: 9000 tokens > 8000 maximum" },
    },
  },
  bedrock: {
    model: (server) =>
      createAmazonBedrock({ ...server, region: "us-east-1" })("us.anthropic.claude-sonnet-4-5-20250929-v1:0"),
    calls: converse(
      "tool_use",
      [undefined, { reasoningContent: { text: "Hm." } }, { reasoningContent: { signature: "OPAQUE" } }],
      [{ toolUse: { toolUseId: "tooluse_1", name: "look" } }, { toolUse: { input: '{"at":"sky"}' } }],
    ),
    says: (text) => converse("end_turn", [undefined, { text }]),
    signed: '"text":"Hm.","signature":"OPAQUE"',
    cacheMark: /"cachePoint"/g,
    overflow: { message: "The model returned the following errors: prompt is too long: 9000 tokens > 8000 maximum" },
  },
}

const PDF = { type: "file", mediaType: "application/pdf", data: btoa("%PDF-1.4 sky"), name: "sky.pdf" }

test.each([
  ["google", "anthropic"],
  ["anthropic", "bedrock"],
  ["bedrock", "google"],
])("%s calls a tool, goes on after a restart, and hands over to %s", async (from, to) => {
  const [first, second, db] = [PROVIDERS[from], PROVIDERS[to], tempPath()]
  const server = await serve([first.calls, first.says("Blue."), second.says("Still blue.")])
  const look = simpleTool("look", ({ at }) => [{ type: "text", text: `A blue ${at}` }, PDF], { approval: true })
  const start = async ({ model }) => {
    const runtime = await open({ db, model: model(server) })
    return [runtime, await runtime.agent({ id: "s", system: "Be brief.", tools: [look] })]
  }

  let [runtime, agent] = await start(first)
  await agent.followup("Look up", { id: "m" })
  await agent.idle()
  await runtime.close()

  ;[runtime, agent] = await start(first)
  await agent.answer((await agent.asks())[0].id, true)
  const usage = { inputTokens: 140, cacheReadTokens: 60, outputTokens: 14 }
  expect(await agent.result("m")).toMatchObject({ reason: "completed", text: "Blue.", usage })
  await runtime.close()

  ;[runtime, agent] = await start(second)
  expect(await ask(agent)).toMatchObject({ text: "Still blue." })
  await runtime.replay("s")

  const [, resumed, handedOver] = server.bodies.map((body) => JSON.stringify(body))
  for (const part of [first.signed, "A blue sky", PDF.data]) expect(resumed).toContain(part)
  for (const part of ["Blue.", "A blue sky", PDF.data]) expect(handedOver).toContain(part)
  expect(handedOver).not.toContain("OPAQUE")
  if (first.cacheMark) expect(resumed.match(first.cacheMark)).toHaveLength(3)
})

test.each(Object.keys(PROVIDERS))("an overflow from %s is compacted, and its window is learned", async (name) => {
  const { model, says, overflow } = PROVIDERS[name]
  const server = await serve([
    says("word ".repeat(500)),
    { status: 400, body: overflow },
    says("Short."),
    says("Done."),
  ])
  const agent = await (await open({ db: tempPath(), model: model(server) })).agent()
  await ask(agent)
  expect(await ask(agent)).toMatchObject({ text: "Done." })
  expect((await agent.status()).context.window).toBe(8000)
})

test("Gemini's malformed call is asked for again, and both attempts are counted", async () => {
  const server = await serve([gemini([], "MALFORMED_FUNCTION_CALL"), gemini([{ text: "Done." }])])
  const agent = await (await open({ db: tempPath(), model: PROVIDERS.google.model(server) })).agent()
  expect(await ask(agent)).toMatchObject({ text: "Done.", usage: { inputTokens: 140, outputTokens: 14 } })
})

test("an option that the provider cannot use fails the turn at once, and is not logged", async () => {
  const server = await serve([])
  const model = aiSdk(PROVIDERS.google.model(server), { providerOptions: { google: { thinkingConfig: "SECRET" } } })
  const runtime = await open({ db: tempPath(), model })
  expect(await ask(await runtime.agent({ id: "s" }))).toMatchObject({
    reason: "failed",
    error: expect.stringMatching(/provider options/),
  })
  expect(await logOf(runtime, "s", "model.retried")).toEqual([])
  expect(JSON.stringify(await logOf(runtime, "s"))).not.toContain("SECRET")
})

test("a chat completions server accepts what the compatible provider makes of a tool call", async () => {
  const provider = await startProvider([{ text: "Looking.", calls: [{ name: "look" }] }, "Blue."])
  onTestFinished(provider.close)
  const model = createOpenAICompatible({ name: "local", baseURL: `${provider.url}/v1` })("small")
  const agent = await (await open({ db: tempPath(), model })).agent({ tools: [simpleTool("look")] })
  expect([(await ask(agent)).text, provider.requests.length, provider.refusals]).toEqual(["Blue.", 2, []])
})
