// What particular providers need, through a whole runtime. Each is played by a script on loopback.
import { once } from "node:events"
import { createServer } from "node:http"
import Anthropic from "@anthropic-ai/sdk"
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici"
import { describe, expect, onTestFinished, test } from "vitest"
import { anthropic, openai } from "wakeline"
import { frame } from "../../../test/support/provider/anthropic/dialect.ts"
import { startProvider } from "../../../test/support/provider/index.ts"
import { chunk } from "../../../test/support/provider/openai/chat.ts"
import { priceOf, withCost } from "../src/model/prices.ts"
import { ask, logOf, open, simpleTool, tempPath } from "./support.ts"

const PDF = { type: "file", mediaType: "application/pdf", data: btoa("%PDF-1.4"), name: "plan.pdf" }

const sse = (...frames) => new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } })
const says = (...deltas) => sse(...deltas.map((delta) => chunk(delta)), chunk({}, "stop"))
const refuses = (error, status = 400) => Response.json(error, { status, headers: { "retry-after-ms": "0" } })
const looks = (fields = {}) => ({
  tool_calls: [{ index: 0, id: "call_1", function: { name: "look", arguments: "{}" }, ...fields }],
})

const agentOn = async (model, options = {}) => {
  const runtime = await open({ db: tempPath(), model })
  return {
    runtime,
    agent: await runtime.agent({ id: "a", system: "Be brief", tools: [simpleTool("look")], ...options }),
  }
}

/** An agent whose server gives these responses in order, and then says "done". */
const served = async (id, responses, { make = openai, ...options } = {}) => {
  const sent = []
  const fetch = async (url, { method, body }) => {
    if (method !== "POST") return refuses({}, 404)
    sent.push({ url: String(url), raw: body, ...JSON.parse(body) })
    return responses[sent.length - 1] ?? says({ content: "done" })
  }
  const model = make({ apiKey: "key", baseURL: "http://localhost/v1", model: id, fetch, ...options })
  return { ...(await agentOn(model)), model, sent }
}

const provided = async (...args) => {
  const provider = await startProvider(...args)
  onTestFinished(provider.close)
  return provider
}

describe("what a reply came with goes back", () => {
  const extra_content = { google: { thought_signature: "SIGNED" } }
  const detail = { type: "reasoning.text", index: 0 }
  const pieces = [{ text: "a" }, { text: "b", signature: null }, { signature: "S" }]

  test.each([
    ["Gemini's signature", [looks({ extra_content })], { tool_calls: [{ extra_content }] }],
    ["Gemini's signature of a text", [{ extra_content }, looks()], { extra_content }],
    ["Kimi's call id", [looks({ id: "functions.look:0" })], { tool_calls: [{ id: "functions.look:0" }] }],
    ["Ollama's field", [{ reasoning: "plan" }, looks()], { reasoning: "plan" }],
    [
      "OpenRouter's details, whole",
      [...pieces.map((piece) => ({ reasoning_details: [{ ...detail, ...piece }] })), looks()],
      { reasoning_details: [{ ...detail, text: "ab", signature: "S" }] },
    ],
  ])("%s", async (_, deltas, expected) => {
    const { runtime, agent, sent } = await served("m", [says(...deltas)])
    await ask(agent)

    const [reply, result] = sent[1].messages.slice(-2)
    expect(reply).toMatchObject(expected)
    expect(reply).not.toHaveProperty("reasoning_content")
    expect(result.tool_call_id).toBe(reply.tool_calls[0].id)
    expect(await runtime.request("a", 2)).toBe(sent[1].raw)
  })

  test("a message's phase, with its type and the same cache key", async () => {
    const output = [{ type: "message", phase: "commentary", content: [{ type: "output_text", text: "Hm" }] }]
    const reply = () => sse(frame("response.completed", { response: { status: "completed", output } }))
    const { agent, sent } = await served("gpt-6.2-sol", [reply(), reply()])
    await ask(agent)
    await ask(agent)

    expect(sent[1].input[1]).toEqual({ type: "message", role: "assistant", content: "Hm", phase: "commentary" })
    expect(sent[0].prompt_cache_key).toHaveLength(32)
    expect(sent[1].prompt_cache_key).toBe(sent[0].prompt_cache_key)
  })
})

describe("a chat completion", () => {
  test("gives Gemini a stand-in for a signature that a call lacks", async () => {
    const { agent, sent } = await served("gemini-3.5-flash", [says(looks())])
    await ask(agent)
    expect(sent[1].messages[2].tool_calls[0].extra_content.google.thought_signature).toMatch(/^skip_/)
  })

  test("asks Claude to cache the system prompt, the last request and this one", async () => {
    const { agent, sent } = await served("anthropic/claude-opus-5.6", [says(looks()), says(looks())])
    await ask(agent)
    const marked = sent[2].messages.map(({ content }) => Boolean(content.at(-1)?.cache_control))
    expect(marked).toEqual([true, false, false, true, false, true])
  })

  test("alternates its roles, and has short call ids, for Mistral", async () => {
    const { agent, sent } = await served("ministral-3", [says(looks()), refuses({ error: "No" })])
    await agent.inject("A note")
    await ask(agent)
    await ask(agent)

    const { messages } = sent[2]
    expect(messages.map(({ role }) => role).join(" ")).toBe("system user assistant tool assistant user")
    expect(messages[1].content).toContain("A note")
    expect(messages[3].tool_call_id).toMatch(/^\w{9}$/)
    expect(messages[2].tool_calls[0].id).toBe(messages[3].tool_call_id)
  })

  test("keeps the query of its base URL, and takes the fields of body", async () => {
    const options = { baseURL: "http://localhost/d?api-version=1", body: { temperature: 0, stream_options: null } }
    const { runtime, agent, sent } = await served("m", [], options)
    await ask(agent)

    expect(sent[0]).toMatchObject({ url: "http://localhost/d/chat/completions?api-version=1", temperature: 0 })
    expect(sent[0]).not.toHaveProperty("stream_options")
    expect(await runtime.request("a", 1)).toBe(sent[0].raw)
  })
})

describe("a failure", () => {
  test.each([
    ["The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).", 1_048_575],
    ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
    ["The number of tokens to keep from the initial prompt is greater than the context length.", undefined],
    ["Your request exceeded model token limit: 262144 (requested: 291351)", 262_144],
    ["invalid params, context window exceeds limit", undefined],
    ["prompt token count of 140000 exceeds the limit of 128000", 128_000],
    ["request (9254 tokens) exceeds the available context size (8192 tokens), try increasing it", 8192],
  ])("is an overflow in either dialect: %s", async (message, window) => {
    for (const make of [openai, anthropic]) {
      const { runtime, agent } = await served("m", [refuses({ error: { message } })], { make })
      await ask(agent)
      const [failed] = await logOf(runtime, "a", "model.failed")
      expect([failed.kind, failed.window]).toEqual(["overflow", window])
    }
  })

  test.each([
    ["Gemini's list", [{ error: { message: "THE CAUSE" } }], /400: THE CAUSE\.$/],
    ["OpenRouter's metadata", { error: { message: "Provider error", metadata: { raw: "THE CAUSE" } } }, /THE CAUSE/],
  ])("names the cause in %s", async (_, body, expected) => {
    const { agent } = await served("m", [refuses(body)])
    expect((await ask(agent)).error).toMatch(expected)
  })

  test.each([
    ["Groq", refuses({ error: { code: "tool_use_failed", message: "Failed to call a function." } }), /could not parse/],
    ["llama.cpp", refuses({ error: { message: "Failed to parse input at pos 3: an image input" } }, 500), /not parse/],
    ["Gemini", sse(chunk({ content: "a" }, "function_call_filter: MALFORMED_FUNCTION_CALL")), /malformed_function/],
    ["a broken server", says({ content: "a" }, { content: 5 }), /cannot be read.*"content":5/],
  ])("of a sample from %s is retried, and its tokens count", async (_, response, expected) => {
    const { runtime, agent } = await served("m", [response])
    expect((await ask(agent)).reason).toBe("completed")

    const [{ error, usage }] = await logOf(runtime, "a", "model.retried")
    expect(error).toMatch(expected)
    expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0)
  })

  test("of Claude's stream costs what it had written, so a cost limit ends the retries", async () => {
    const provider = await provided(() => ({ text: "word ".repeat(600), fault: "cut" }))
    const { agent } = await agentOn(anthropic({ apiKey: "key", baseURL: provider.url }), { limits: { costUsd: 0.01 } })
    expect((await ask(agent)).reason).toBe("limit")
    expect(provider.requests).toHaveLength(1)
  })

  test("to take a PDF leaves a note in its place", async () => {
    const { agent, sent } = await served("m", [refuses({ error: { message: "unsupported content[].type" } })])
    expect((await ask(agent, [PDF])).reason).toBe("completed")
    expect(sent[0].messages[1].content).toMatchObject([{ type: "file", file: { filename: "plan.pdf" } }])
    expect(sent[1].messages[1].content).toMatch(/removed/)
  })
})

describe("Claude", () => {
  test("is asked to stream arguments, to cache for an hour, and to read a PDF", async () => {
    const provider = await provided([])
    const { agent } = await agentOn(anthropic({ apiKey: "key", baseURL: provider.url, cacheTtl: "1h" }))
    await ask(agent, [PDF])

    expect(provider.requests[0].body).toMatchObject({
      tools: [{ eager_input_streaming: true }],
      messages: [{ content: [{ type: "document", title: "plan.pdf", cache_control: { ttl: "1h" } }] }],
    })
  })

  test("is reached through a host's client that has no models endpoint, with the catalog's limits", async () => {
    const provider = await provided([{ status: 529, message: "Overloaded", headers: { "retry-after-ms": "0" } }])
    const { messages } = new Anthropic({ apiKey: "theirs", baseURL: provider.url })
    const { runtime, agent } = await agentOn(anthropic({ client: { messages }, model: "us.anthropic.claude-opus-5-6" }))
    await ask(agent)

    expect(await logOf(runtime, "a", "model.retried")).toHaveLength(1)
    expect(provider.requests[1]).toMatchObject({
      headers: { authorization: "Bearer theirs" },
      body: { max_tokens: 128e3 },
    })
  })

  test.each([
    ["an answer starts an epoch", {}, ["assumed", "told"]],
    ["no answer changes nothing", { modelInfo: false }, ["assumed"]],
  ])("is looked up again after a failure, and %s", async (_, options, headers) => {
    const provider = await provided([], options)
    const failures = [refuses({}, 529)]
    const flaky = async (url, init) => failures.pop() ?? fetch(url, init)
    const { runtime, agent } = await agentOn(anthropic({ apiKey: "key", baseURL: provider.url, fetch: flaky }))
    for (const text of ["one", "two", "three"]) await ask(agent, text)

    const logged = await logOf(runtime, "a", "header.set")
    expect(logged.map(({ model }) => (model.discovered.provisional ? "assumed" : "told"))).toEqual(headers)
    expect((await runtime.replay("a")).divergences).toEqual([])
  })
})

test("a long stall time-out outlasts the time-outs of fetch itself", async () => {
  const usual = getGlobalDispatcher()
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }))
  onTestFinished(() => setGlobalDispatcher(usual))

  // The server answers the patient model only once fetch has given up on the other, which asked later.
  const waiting = []
  const server = createServer(({ method }, response) => {
    if (method !== "POST") return void response.writeHead(404).end()
    waiting.push(response)
    server.emit("asked")
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())

  const turn = async (stallTimeoutMs) => {
    const model = openai({ baseURL: `http://127.0.0.1:${server.address().port}`, model: "m", stallTimeoutMs })
    return ask((await agentOn(model, { policy: { maxRetries: 0 } })).agent)
  }
  const patient = turn(600_000)
  await once(server, "asked")
  expect((await turn(undefined)).reason).toBe("failed")
  waiting[0].end(chunk({ content: "late" }, "stop"))
  expect((await patient).reason).toBe("completed")
})

test.each([
  [{ body: { messages: [] } }, /body cannot set "messages"/],
  [{ body: "temperature=0" }, /body option to be an object/],
  [{ fetch: "yes" }, /fetch must be a function/],
  [{ cacheTtl: "2h" }, /cacheTtl must be one of 5m, 1h/],
  [{ client: {} }, /no messages.create/],
  [{ client: { messages: { create() {} } } }, /apiKey has no effect/],
])("the option %j is refused", (options, message) => {
  expect(() => anthropic({ apiKey: "key", ...options })).toThrow(message)
})

describe("the catalog", () => {
  const none = new Map()

  test.each([
    ["anthropic/claude-opus-5.6", "claude-opus-5-6"],
    ["eu.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"],
    ["claude-opus-4-5@20251101", "claude-opus-4-5"],
    ["openai/gpt-5.5-2026-04-23", "gpt-5.5"],
    ["models/gemini-3-flash", "gemini-3-flash-preview"],
  ])("prices %s as %s", (spelled, id) => {
    expect(priceOf(none, spelled)).toBeDefined()
    expect(priceOf(none, spelled)).toBe(priceOf(none, id))
  })

  test("has a price for each default model, and yields to the host's", () => {
    for (const make of [anthropic, openai]) expect(priceOf(none, make({ apiKey: "key" }).id)).toBeDefined()
    expect(priceOf(new Map([["gpt-5.5", { input: 1, output: 2 }]]), "gpt-5.5")).toEqual({ input: 1, output: 2 })
  })

  test("charges more for a long prompt, and for the one-hour cache", () => {
    const prices = new Map([
      ["m", { input: 4, output: 0, cacheWrite: 5, tiers: [{ above: 1e6, input: 7, output: 0 }] }],
    ])
    const cost = (inputTokens, options) =>
      withCost({ inputTokens, cacheReadTokens: 0, cacheWriteTokens: 1e6, outputTokens: 0 }, prices, {
        id: "m",
        options,
      }).costUsd
    expect([cost(0, {}), cost(0, { cacheTtl: "1h" }), cost(1e6, {})]).toEqual([5, 8, 14])
  })
})

describe("a key that an error quotes is not logged", () => {
  const echo = () => refuses({ error: { type: "authentication_error", message: "SECRET-1 is wrong" } }, 401)

  test.each([anthropic, openai])("from the headers of %o", async (make) => {
    const { agent } = await served("m", [echo()], { make, headers: { "api-key": "SECRET-1", "x-mode": "wrong" } })
    expect((await ask(agent)).error).toContain("[key] is wrong")
  })

  test("from a host's client", async () => {
    const client = new Anthropic({ apiKey: "SECRET-1", baseURL: "http://localhost", fetch: async () => echo() })
    const { agent } = await agentOn(anthropic({ client }))
    expect((await ask(agent)).error).toContain("[key] is wrong")
  })
})

test.each([anthropic, openai])("a null in the body of %o leaves out a field that a gateway refuses", async (make) => {
  const body = { cache_control: null, eager_input_streaming: null }
  const { runtime, agent, sent } = await served("claude-opus-5-6", [refuses({})], { make, body })
  await ask(agent)
  expect(sent[0].raw).not.toMatch(/cache_control|eager_input_streaming/)
  expect(await runtime.request("a", 1)).toBe(sent[0].raw)
})
