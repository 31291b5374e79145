import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest"
import { frame } from "../../../test/support/provider/anthropic/dialect.ts"
import { onlyGrows, startProvider } from "../../../test/support/provider/index.ts"
import { anthropic } from "../src/model/anthropic/model.ts"
import { wireBody } from "../src/model/wire.ts"

const KEY = "sk-test-0123456789"
const PIXEL = { type: "image", mediaType: "image/gif", data: "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==" }
const LOOK = { name: "look", description: "Look", schema: { type: "object" }, concurrent: true, idempotent: true }

const text = (text) => ({ type: "text", text })
const call = (id) => ({ type: "call", id, name: "look", input: {} })
const user = (...content) => ({ role: "user", seq: 1, source: "followup", content })
const assistant = (...content) => ({ role: "assistant", seq: 1, content })
const result = (call, content, isError = false) => ({ role: "tool", seq: 1, call, name: "look", content, isError })
const hello = user(text("hello"))

const setUp = async (script, options = {}, providerOptions = {}) => {
  const provider = await startProvider(script, providerOptions)
  onTestFinished(provider.close)
  const model = anthropic({ apiKey: KEY, baseURL: provider.url, ...options })
  const deltas = []

  const requestOf = async (messages = [hello], fields = {}) => {
    const discovered = await Effect.runPromise(model.discover)
    const spec = { provider: model.provider, id: model.id, options: model.options, discovered }
    return {
      model: spec,
      system: "Be brief",
      tools: [LOOK],
      messages,
      latest: [],
      step: 0,
      purpose: "reply",
      ...fields,
    }
  }
  const attempt = (request) => model.generate(request, (type, text) => deltas.push({ type, text }))
  const ask = async (messages, fields) => Effect.runPromise(attempt(await requestOf(messages, fields)))
  const failure = async () => Effect.runPromise(Effect.flip(attempt(await requestOf())))
  return { provider, model, deltas, requestOf, attempt, ask, failure }
}

afterEach(() => vi.unstubAllEnvs())

describe("a request", () => {
  test("is sent byte for byte as wireBody gives it", async () => {
    const { provider, requestOf, attempt } = await setUp([], { effort: "high", headers: { "x-team": "blue" } })
    const request = await requestOf([user(text('naïve 🦀 "quoted"\u2028\0'), PIXEL)])
    await Effect.runPromise(attempt(request))

    expect(provider.requests[0].raw).toBe(wireBody(request))
    expect(provider.requests[0].headers).toMatchObject({ authorization: `Bearer ${KEY}`, "x-team": "blue" })
    expect(provider.requests[0].body).toMatchObject({ model: "claude-opus-5-6", output_config: { effort: "high" } })
  })

  test("of a model with no dialect is shown as plain JSON", () => {
    const shown = { model: { provider: "scripted", options: {} }, system: "Be brief", tools: [LOOK], messages: [hello] }
    expect(JSON.parse(wireBody({ ...shown, step: 3 }))).toEqual(shown)
  })

  test("replays signed, empty and redacted thinking, and leaves out unsigned thinking", async () => {
    const replies = [{ thinking: "Hmm" }, { thinking: "" }, { redactedThinking: true }]
    const { provider, ask } = await setUp(replies.map((reply) => ({ ...reply, text: "ok" })))
    const messages = [hello, assistant({ type: "thinking", text: "From elsewhere" }, text("hi")), hello]
    for (let step = 0; step < 4; step++) messages.push(assistant(...(await ask(messages)).content), hello)

    const replayed = provider.requests[3].body.messages.filter(({ role }) => role === "assistant")
    expect(replayed.map(({ content }) => content[0].type)).toEqual([
      "text",
      "thinking",
      "thinking",
      "redacted_thinking",
    ])
    expect(onlyGrows(provider.requests)).toBe(true)
  })

  test("is valid with empty results, errors that hold images, no tools and no system prompt", async () => {
    const { provider, ask } = await setUp([])
    const results = [result("a", []), result("b", [], true), result("c", [text("Blurred"), PIXEL], true)]
    await ask([hello, assistant(...["a", "b", "c"].map(call)), ...results, hello], { tools: [], system: " " })

    expect(Object.keys(provider.requests[0].body)).not.toContain("tools")
    expect(provider.requests[0].results).toMatchObject([
      { text: "", isError: false },
      { text: "The tool failed.", isError: true },
      { text: "The tool failed.\nBlurred", images: [PIXEL] },
    ])
  })

  test("reads all of the previous one from the cache, however many blocks the step added", async () => {
    const { provider, ask } = await setUp([])
    const messages = [hello]
    await ask(messages)

    for (const notices of [1, 50, 3]) {
      messages.push(assistant(text("ok")), ...Array(notices).fill(hello))
      const { usage } = await ask(messages)
      const [previous, { tokens }] = provider.requests.slice(-2)
      expect(usage).toMatchObject({ cacheReadTokens: previous.tokens, cacheWriteTokens: tokens - previous.tokens })
    }
  })

  test.each(["Be brief", ""])("shares tools and the system prompt “%s” with other sessions", async (system) => {
    const { ask } = await setUp([])
    await ask([hello], { system })
    expect((await ask([user(text("other"))], { system })).usage.cacheReadTokens).toBeGreaterThan(0)
  })

  test("for a summary reads the cache and writes nothing to it", async () => {
    const { provider, ask } = await setUp([])
    await ask([hello])
    const { usage } = await ask([hello, assistant(text("ok")), user(text("<summarize>"))], { purpose: "summary" })
    expect(usage).toMatchObject({ cacheReadTokens: provider.requests[0].tokens, cacheWriteTokens: 0 })
  })
})

describe("a reply", () => {
  test("streams its thinking and text, and ends with its calls and usage", async () => {
    const scripted = { thinking: "First I should look around.", text: "Let me look at the 🦀 for a moment." }
    const { ask, deltas } = await setUp([
      { ...scripted, calls: [{ id: "a", name: "look", input: { at: "the rocks" } }] },
    ])
    const reply = await ask()

    const streamed = (kind) => deltas.flatMap(({ type, text }) => (type === kind ? text : [])).join("")
    expect({ thinking: streamed("thinking.delta"), text: streamed("text.delta") }).toEqual(scripted)
    expect(reply.content).toEqual([
      { type: "thinking", text: scripted.thinking, signature: expect.any(String) },
      text(scripted.text),
      { ...call("a"), input: { at: "the rocks" } },
    ])
    expect(reply.usage.inputTokens).toBe(0)
    expect(reply.usage.outputTokens).toBeGreaterThan(1)
  })

  test.each([
    ["end_turn", "end"],
    ["stop_sequence", "end"],
    ["tool_use", "end"],
    ["max_tokens", "length"],
    ["model_context_window_exceeded", "window"],
    ["pause_turn", "pause"],
  ])("that stops with %s is a stop of kind %s", async (stop, kind) => {
    const { ask } = await setUp([{ text: "ok", stop }])
    expect((await ask()).stop).toBe(kind)
  })

  test("that is refused says why, and holds no call to run", async () => {
    const stopDetails = { type: "refusal", category: "cyber", explanation: "Not this." }
    const { ask } = await setUp([{ text: "I", calls: [{ name: "look" }], stop: "refusal", stopDetails }])
    expect(await ask()).toMatchObject({ stop: "refusal", explanation: "Not this. (cyber)", content: [text("I")] })
  })

  test.each([
    ["cut off", '{"path":"a","body":"hel', "max_tokens", /cut off/],
    ["cut off before they began", "", "max_tokens", /cut off/],
    ["cut off by the window", "", "model_context_window_exceeded", /cut off/],
    ["not JSON", "{path: 'a'}", "tool_use", /not valid JSON/],
    ["a list", "[1]", "tool_use", /object/],
    ["null", "null", "tool_use", /object/],
    ["nested without end", `{"a":${"[".repeat(500)}${"]".repeat(500)}}`, "tool_use", /levels deep/],
  ])("marks a call as malformed when its arguments are %s", async (_, input, stop, why) => {
    const calls = [
      { id: "none", name: "look", input: "" },
      { id: "bad", name: "look", input },
    ]
    const { ask } = await setUp([{ calls, stop }])
    expect((await ask()).content).toEqual([call("none"), { ...call("bad"), malformed: expect.stringMatching(why) }])
  })

  test("from a gateway may hold whole blocks, unknown events and no usage", async () => {
    const blocks = [text("Whole"), { type: "novelty" }, { type: "tool_use", id: "a", name: "look", input: { at: 1 } }]
    const frames = [
      frame("message_start", { message: {} }),
      frame("novelty"),
      ...blocks.map((content_block, index) => frame("content_block_start", { index, content_block })),
      frame("message_delta", { delta: { stop_reason: "tool_use" } }),
      frame("message_stop"),
    ]
    const { ask } = await setUp([{ raw: frames.join("") }])
    expect((await ask()).content).toEqual([text("Whole"), { ...call("a"), input: { at: 1 } }])
  })

  test.each(["reset", "stall"])("is kept when a %s comes after its end", async (fault) => {
    const { ask } = await setUp([{ text: "ok", fault, faultAfter: 100 }], { stallTimeoutMs: 500 })
    expect((await ask()).content).toEqual([text("ok")])
  })

  test("may take longer than the stall time-out while it makes progress", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] })
    onTestFinished(() => vi.useRealTimers())
    let resume = () => {}
    const beforeFrame = (frame) => frame.includes("text_delta") && new Promise((resolve) => (resume = resolve))
    const { model, requestOf, provider } = await setUp([{ text: "x".repeat(160), beforeFrame }], { stallTimeoutMs: 90 })

    const onDelta = () => {
      vi.advanceTimersByTime(60)
      resume()
    }
    const reply = Effect.runPromise(model.generate(await requestOf(), onDelta))
    await provider.request(1)
    await new Promise(setImmediate)
    resume()
    expect((await reply).content).toEqual([text("x".repeat(160))])
  })

  test("that is interrupted hangs up on the provider", async () => {
    const { provider, model, requestOf } = await setUp([{ text: "Half", fault: "stall" }])
    const request = await requestOf()
    const fiber = await new Promise((resolve) => {
      const running = Effect.runFork(model.generate(request, () => resolve(running)))
    })

    await Effect.runPromise(Fiber.interrupt(fiber))
    await expect(provider.requests[0].closed).resolves.toBeUndefined()
  })
})

describe("a failure", () => {
  const refused = (message, code) => ({ status: 400, message, code })

  test.each([
    ["a cut stream", { text: "Half", fault: "cut" }, "transient", /before the reply was whole/],
    ["a cut before the last event", { text: "ok", fault: "cut", faultAfter: -1 }, "transient", /was whole/],
    ["a reset", { text: "Half", fault: "reset" }, "transient", /request failed/],
    ["an overload after HTTP 200", { text: "Half", fault: "overloaded" }, "transient", /Overloaded/],
    ["a frame that is not JSON", { raw: "event: message_start\ndata: {oops\n\n" }, "transient", /JSON/],
    ["a web page", { raw: "<html>Welcome</html>" }, "transient", /base URL/],
    ["a proxy's error page", { status: 502, raw: `<html>${"x".repeat(9000)}` }, "transient", /^.{1,1100}$/],
    ["HTTP 529", { status: 529, message: "Overloaded" }, "transient", /529: Overloaded\.$/],
    ["HTTP 408", { status: 408, message: "Late" }, "transient", /Late/],
    ["a failed schema", { text: "{", stop: "schema_enforcement_failed" }, "transient", /schema/],
    ["an unknown stop", { text: "ok", stop: "novelty" }, "rejected", /novelty/],
    ["a final 500", { status: 500, message: "No", headers: { "x-should-retry": "false" } }, "rejected", /No/],
    ["a spend cap", { status: 429, message: "Cap", code: "enforced_spend_limit_reached" }, "rejected", /Cap.*raise/],
    ["an empty balance", refused("Your credit balance is too low"), "rejected", /Add credit/],
    ["a bad key", { status: 401, message: `Bad key ${KEY}` }, "rejected", /Bad key \[key\].*ANTHROPIC_API_KEY/],
    ["an unknown model", { status: 404, message: "model: nope" }, "rejected", /nope.*model's id/],
    ["a bad setting", refused("adaptive thinking is not supported on this model"), "rejected", /adaptive/],
    ["a bad signature", refused("messages.1.content.0: Invalid `signature` in `thinking` block"), "thinking", /sign/],
    ["altered thinking", refused("`thinking` or `redacted_thinking` blocks cannot be modified"), "thinking", /modif/],
    ["a heavy image", refused("messages.0.content.1.image.source.base64: image exceeds 10 MB"), "image", /10 MB/],
    ["a wide image", refused("Too wide", "image_dimensions_too_large"), "image", /Too wide/],
    ["a large body", { status: 413, raw: "Request Entity Too Large" }, "size", /Too Large/],
    ["too many values", refused("Too many", "request_json_values_limit_exceeded"), "size", /Too many/],
  ])("from %s is tried once and named for its cure", async (_, scripted, kind, message) => {
    const { provider, failure } = await setUp([scripted])
    const error = await failure()

    expect(error).toMatchObject({ _tag: "ModelError", kind })
    expect(error.message).toMatch(message)
    expect(provider.requests).toHaveLength(1)
  })

  test.each([
    ["only pings come", () => ({ text: "Half", fault: "stall" })],
    ["no headers come", () => new Promise(() => {})],
  ])("is a stall when %s", async (_, script) => {
    const { failure } = await setUp(script, { stallTimeoutMs: 200 })
    expect(await failure()).toMatchObject({ kind: "transient", message: expect.stringContaining("stalled") })
  })

  test("to connect may pass", async () => {
    const { provider, failure } = await setUp([])
    await provider.close()
    expect(await failure()).toMatchObject({ kind: "transient", message: expect.stringContaining("127.0.0.1") })
  })

  test.each([
    [{ "retry-after": "2" }, 2000],
    [{ "retry-after": "2", "retry-after-ms": "1500.5" }, 1501],
    [{ "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" }, 0],
    [{ "retry-after": "soon" }, undefined],
  ])("with the headers %j asks for a wait of %s ms", async (headers, retryAfterMs) => {
    const { failure } = await setUp([{ status: 429, message: "Slow down", headers }])
    expect(await failure()).toMatchObject({ kind: "transient", retryAfterMs })
  })

  test("from overflow names the room that a prompt has", async () => {
    const small = await setUp([], {}, { contextWindow: 10 })
    expect(await small.failure()).toMatchObject({ kind: "overflow", window: 10 })

    const older = await setUp([refused("input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000")])
    expect(await older.failure()).toMatchObject({ kind: "overflow", window: 168_000 })
  })
})

describe("discovery", () => {
  test("asks once for each model, however many agents want to know and whichever is interrupted", async () => {
    const { provider, model } = await setUp([], {}, { contextWindow: 400_000 })
    await Effect.runPromise(Effect.timeoutOption(model.discover, 0))
    const everyone = Array.from({ length: 1000 }, (_, n) => (n % 2 ? model.withId("other") : model).discover)
    const answers = await Effect.runPromise(Effect.all(everyone, { concurrency: "unbounded" }))

    expect(answers[0]).toMatchObject({ contextWindow: 400_000, maxTokens: 100_000 })
    expect(provider.lookups.toSorted()).toEqual(["claude-opus-5-6", "other"])
  })

  test("turns on summarized thinking and the model's whole output limit", async () => {
    const { provider, ask } = await setUp([])
    await ask()
    const thinking = { type: "adaptive", display: "summarized" }
    expect(provider.requests[0].body).toMatchObject({ max_tokens: 128_000, thinking })
  })

  test.each([
    ["fails", false],
    ["says nothing of use", { max_input_tokens: null, max_tokens: "many", capabilities: {} }],
  ])("that %s leaves a request that any model takes", async (_, modelInfo) => {
    const { provider, model, ask } = await setUp([], { model: "unlisted" }, { modelInfo })
    await ask()

    expect(await Effect.runPromise(model.discover)).toEqual({})
    expect(Object.keys(provider.requests[0].body).join(" ")).toBe("model max_tokens stream tools system messages")
    expect(provider.requests[0].body.max_tokens).toBe(32_000)
  })

  test.each([
    [{ high: { supported: true }, xhigh: null, max: { supported: true } }, { effort: "high" }],
    [{ supported: false }, undefined],
  ])("lowers options to what the model allows", async (effort, expected) => {
    const modelInfo = { max_tokens: 64_000, capabilities: { effort } }
    const { provider, ask } = await setUp([], { effort: "xhigh", maxTokens: 100_000 }, { modelInfo })
    await ask()

    expect(provider.requests[0].body.max_tokens).toBe(64_000)
    expect(provider.requests[0].body.output_config).toEqual(expected)
  })
})

describe("options", () => {
  test("are logged only where the host chose them and they shape a request", () => {
    const model = anthropic({ apiKey: KEY, maxTokens: 500, effort: undefined, stallTimeoutMs: 9, headers: { a: "b" } })
    expect(model.options).toStrictEqual({ maxTokens: 500 })
    expect(JSON.stringify(model)).not.toContain(KEY)
  })

  test("come from the environment, whose headers go only to its own base URL", async () => {
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "X-Gateway-Token: secret")
    const elsewhere = await setUp([])
    await elsewhere.ask()
    expect(elsewhere.provider.requests[0].headers).not.toHaveProperty("x-gateway-token")

    const provider = await startProvider([], { apiKey: "from-env" })
    onTestFinished(provider.close)
    vi.stubEnv("ANTHROPIC_API_KEY", " from-env\r\n")
    vi.stubEnv("ANTHROPIC_BASE_URL", `${provider.url}/`)
    await Effect.runPromise(anthropic().generate(await elsewhere.requestOf(), () => {}))
    expect(provider.requests[0].headers).toHaveProperty("x-gateway-token", "secret")
  })

  test.each([
    [{ apiKey: undefined }, /Set ANTHROPIC_API_KEY/],
    [{ apiKey: "sk-one\nsk-two" }, /^(?!.*sk-).*character/],
    [{ baseURL: "localhost:8080" }, /http:\/\//],
    [{ maxTokens: 0 }, /maxTokens/],
    [{ contextWindow: 1.5 }, /contextWindow/],
    [{ effort: "extreme" }, /low, medium/],
    [{ stallTimeoutMs: Number.NaN }, /stallTimeoutMs/],
    [{ headers: { "x-a": "one\ntwo" } }, /x-a/],
  ])("%j are refused at once", (options, message) => {
    vi.stubEnv("ANTHROPIC_API_KEY", "")
    vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "")
    expect(() => anthropic({ apiKey: KEY, ...options })).toThrow(message)
  })
})
