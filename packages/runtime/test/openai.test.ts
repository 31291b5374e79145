import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest"
import { frame } from "../../../test/support/provider/anthropic/dialect.ts"
import { startProvider } from "../../../test/support/provider/index.ts"
import { chunk } from "../../../test/support/provider/openai/chat.ts"
import { data } from "../../../test/support/provider/openai/common.ts"
import { addFragment } from "../src/model/openai/chat-calls.ts"
import { openai } from "../src/model/openai/model.ts"
import { wireBody } from "../src/model/wire.ts"

const KEY = "sk-test-0123456789"
const PIXEL = { type: "image", mediaType: "image/gif", data: "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==" }
const LOOK = { name: "look", description: "Look", schema: { type: "object" }, concurrent: true, idempotent: true }

const text = (text) => ({ type: "text", text })
const thinking = (text) => ({ type: "thinking", text })
const call = (id) => ({ type: "call", id, name: "look", input: {} })
const user = (...content) => ({ role: "user", seq: 1, source: "followup", content })
const assistant = (...content) => ({ role: "assistant", seq: 1, content })
const result = (call, content, isError = false) => ({ role: "tool", seq: 1, call, name: "look", content, isError })
const hello = user(text("hello"))
const stream = (...frames) => ({ raw: frames.join("") })

const requestOf = ({ provider, id, options }, messages = [hello], fields = {}) => ({
  ...{ model: { provider, id, options, discovered: {} }, system: "Be brief", tools: [LOOK], messages },
  ...{ latest: [], step: 0, purpose: "reply", ...fields },
})

/** The body for a server that is never contacted. */
const bodyFor = (options, messages) => JSON.parse(wireBody(requestOf(openai({ apiKey: KEY, ...options }), messages)))

const setUp = async (script, options = {}, providerOptions = {}) => {
  const provider = await startProvider(script, providerOptions)
  onTestFinished(provider.close)
  const model = openai({ apiKey: KEY, baseURL: `${provider.url}/v1`, model: "local", ...options })
  const deltas = []

  const attempt = (...args) => model.generate(requestOf(model, ...args), (type, text) => deltas.push({ type, text }))
  const ask = (...args) => Effect.runPromise(attempt(...args))
  const failure = () => Effect.runPromise(Effect.flip(attempt()))
  return { provider, model, deltas, ask, failure }
}

afterEach(() => vi.unstubAllEnvs())

describe.each(["chat", "responses"])("through the %s API", (api) => {
  test("a request is sent byte for byte as wireBody gives it", async () => {
    const options = { api, effort: "high", maxTokens: 99, headers: { "x-team": "blue" } }
    const { provider, model, ask } = await setUp([], options)
    const messages = [user(text('naïve 🦀 "quoted"\u2028\0'), PIXEL)]
    await ask(messages)

    expect(provider.requests[0]).toMatchObject({ dialect: api, raw: wireBody(requestOf(model, messages)) })
    expect(provider.requests[0].headers).toMatchObject({ authorization: `Bearer ${KEY}`, "x-team": "blue" })
  })

  test("empty results, errors and images in results make a valid request, with no tools or system prompt", async () => {
    const { provider, ask } = await setUp([], { api })
    const results = [result("a", [PIXEL]), result("b", [text("Blurred")], true), result("c", [])]
    await ask([hello, assistant(...["a", "b", "c"].map(call)), ...results, hello], { tools: [], system: " " })

    const [request] = provider.requests
    expect(request.results.map(({ text }) => text)).toEqual(["(no text)", "Error: Blurred", "(no text)"])
    expect(request.raw).toContain(PIXEL.data)
  })

  test("thinking and text stream, calls are read, and cached tokens are not counted twice", async () => {
    const reply = {
      thinking: "Let me think about it",
      text: "I will have a look",
      calls: [{ name: "look", input: { at: "a long name" } }],
    }
    const { provider, deltas, ask } = await setUp([reply], { api })
    const first = await ask()
    const shown = (kind) => deltas.flatMap(({ type, text }) => (type === kind ? text : [])).join("")

    expect(first).toMatchObject({ stop: "end", content: [thinking(reply.thinking), text(reply.text), reply.calls[0]] })
    expect([shown("thinking.delta"), shown("text.delta")]).toEqual([reply.thinking, reply.text])

    const { usage } = await ask([hello, assistant(text("hi")), hello])
    const [before, after] = provider.requests.map(({ tokens }) => tokens)
    expect(usage).toMatchObject({ cacheReadTokens: before, inputTokens: after - before })
  })

  test.each(['{"at":"ha', ""])("arguments cut off at %j are malformed, and earlier calls stand", async (input) => {
    const stop = api === "chat" ? "length" : "max_output_tokens"
    const { ask } = await setUp(
      [
        {
          calls: [
            { name: "look", input: "" },
            { name: "look", input },
          ],
          stop,
        },
      ],
      { api },
    )
    const reply = await ask()

    expect(reply.stop).toBe("length")
    expect(reply.content.map(({ malformed }) => malformed)).toEqual([undefined, expect.stringMatching(/cut off/)])
  })

  test("a filtered reply loses its calls", async () => {
    const { ask } = await setUp([{ calls: [{ name: "look" }], stop: "content_filter" }], { api })
    expect(await ask()).toMatchObject({ stop: "refusal", content: [], explanation: expect.stringMatching(/filter/) })
  })

  test("a web page in place of a stream points at the base URL", async () => {
    const { failure } = await setUp([{ raw: "<html>Welcome</html>" }], { api })
    expect(await failure()).toMatchObject({ kind: "transient", message: expect.stringMatching(/base URL/) })
  })
})

describe("fragments of calls", () => {
  const piece = (index, id, name, json) => ({ index, id, function: { name, arguments: json } })
  const assembled = (fragments) => {
    const calls = []
    for (const fragment of fragments) addFragment(calls, fragment)
    return calls.map(({ name, json }) => `${name}${json}`)
  }
  const [A, B] = ['{"a":1}', '{"b":2}']
  const _ = undefined

  test.each([
    ["interleaved", [piece(0, "x", "f", ""), piece(1, "y", "f", '{"b"'), piece(0, _, _, A), piece(1, _, _, ":2}")]],
    ["interleaved by id alone", [piece(_, "x", "f", ""), piece(_, "y", "f", B), piece(_, "x", _, A)]],
    ["all at index 0", [piece(0, "x", "f", A), piece(0, "y", "f", ""), piece(0, _, _, B)]],
    ["with neither index nor id", [piece(_, _, "f", A), piece(null, null, "f", B)]],
    ["with one id for all", [piece(0, "x", "f", A), piece(1, "x", "f", ""), piece(1, "x", _, B)]],
    ["with one id and one index for all", [piece(0, "x", "f", A), piece(0, "x", "f", B)]],
    ["with blanks later", [piece(0, "x", "f", ""), piece(0, "", "", A), piece(1, "y", "f", B), piece(2, "", "", "")]],
    ["with a new id on each", [piece(0, "p", "f", '{"a"'), piece(0, "q", _, ":1}"), piece(1, "r", "f", B)]],
    ["with the name last", [piece(0, "x", _, A), piece(0, _, "f", _), piece(1, "y", "f", B)]],
    ["with objects for arguments", [piece(0, "x", "f", { a: 1 }), piece(1, "y", "f", { b: 2 })]],
    ["said again at the end", [piece(0, "x", "f", A), piece(1, "y", "f", B), piece(1, "y", "f", B)]],
  ])("%s make two calls", (_, fragments) => {
    expect(assembled(fragments)).toEqual([`f${A}`, `f${B}`])
  })

  test("give the same calls wherever they are split, with or without index, id and a repeated name", () => {
    const shape = fc.record({ index: fc.constantFrom("own", "zero", "none"), repeats: fc.boolean(), size: fc.nat(9) })
    const inputs = fc.array(fc.dictionary(fc.string(), fc.jsonValue()), { minLength: 1, maxLength: 4 })

    fc.assert(
      fc.property(shape, inputs, ({ index, repeats, size }, inputs) => {
        const texts = inputs.map((input) => JSON.stringify(input))
        const fragments = texts.flatMap((json, at) =>
          json.match(new RegExp(`.{1,${size + 1}}`, "gs")).map((part, nth) => {
            const [id, name] = nth === 0 || repeats ? [`id${at}`, "f"] : []
            return piece({ own: at, zero: 0 }[index], id, name, part)
          }),
        )
        expect(assembled(fragments)).toEqual(texts.map((json) => `f${json}`))
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

describe("a chat completion", () => {
  test("reasoning comes under either name, and once when it comes under both", async () => {
    const deltas = [{ reasoning: "a" }, { reasoning_content: "b", reasoning: "b" }, { content: [{ text: "c" }] }]
    const { ask } = await setUp([stream(...deltas.map((delta) => chunk(delta, "")), chunk({}, "STOP"))])
    expect((await ask()).content).toEqual([{ ...thinking("ab"), meta: { field: "reasoning" } }, text("c")])
  })

  const usage = { prompt_tokens: 100, completion_tokens: 7, prompt_cache_hit_tokens: 60 }
  test.each([
    ["on the last chunk", { choices: [{ finish_reason: "stop" }], usage }],
    ["inside the choice", { choices: [{ finish_reason: "stop", usage }] }],
  ])("usage is found %s", async (_, last) => {
    const { ask } = await setUp([stream(data(last))])
    expect((await ask()).usage).toEqual({ inputTokens: 40, cacheReadTokens: 60, cacheWriteTokens: 0, outputTokens: 7 })
  })

  test("usage is estimated when the server counts nothing", async () => {
    const { ask } = await setUp([stream(chunk({ content: "word ".repeat(100) }, "stop"))])
    const { usage } = await ask([user(text("word ".repeat(1000)))])
    expect(usage.inputTokens).toBeGreaterThan(1000)
    expect(usage.outputTokens).toBeGreaterThan(100)
  })

  test("a model that declines is quoted", async () => {
    const { ask } = await setUp([stream(chunk({ refusal: "I can't." }, "stop"))])
    expect(await ask()).toMatchObject({ stop: "refusal", explanation: "I can't." })
  })

  const history = [
    hello,
    assistant(text("a")),
    hello,
    assistant(thinking("t"), text("b")),
    hello,
    assistant(text("c")),
    hello,
  ]
  test.each([
    ["https://api.deepseek.com", "any", ["", "t", ""]],
    ["https://gateway.test/v1", "deepseek-chat", ["", "t", ""]],
    ["http://localhost:8000/v1", "any", ["", "t", ""]],
    ["https://gateway.test/v1", "any", [undefined, "t", ""]],
    ["https://api.mistral.ai/v1", "any", [undefined, undefined, undefined]],
  ])("%s gets reasoning_content for %s as %j", (baseURL, model, expected) => {
    const replies = bodyFor({ baseURL, model }, history).messages.filter(({ role }) => role === "assistant")
    expect(replies.map(({ reasoning_content }) => reasoning_content)).toEqual(expected)
  })
})

describe("the choice of API", () => {
  const OPENAI = "https://api.openai.com/v1"
  test.each([
    [OPENAI, "gpt-4o", undefined, "max_output_tokens"],
    [OPENAI, "gpt-4o", "chat", "max_completion_tokens"],
    ["https://gateway.test/v1", "gpt-5.6-luna", undefined, "max_output_tokens"],
    ["https://gateway.test/v1", "o3", undefined, "max_completion_tokens"],
    ["https://gateway.test/v1", "gpt-oss:20b", undefined, "max_tokens"],
    ["https://gateway.test/v1", "gpt-35-turbo", undefined, "max_tokens"],
  ])("%s, %s and api %s give %s", (baseURL, model, api, field) => {
    expect(bodyFor({ baseURL, model, api, maxTokens: 9 })[field]).toBe(9)
  })

  test("follows the id through withId, and only a model that reasons is asked for encrypted reasoning", () => {
    const model = openai({ apiKey: KEY, baseURL: "https://gateway.test/v1", model: "small" })
    expect([model.options.api, model.withId("gpt-5.6-sol").options.api]).toEqual(["chat", "responses"])
    expect(bodyFor({ baseURL: OPENAI }).include).toEqual(["reasoning.encrypted_content"])
    expect(bodyFor({ baseURL: OPENAI, model: "gpt-4o" }).include).toBeUndefined()
  })
})

describe("a failure", () => {
  const refused = (message, fields = {}) => ({ status: 400, message, ...fields })
  const raw = (status, body) => ({ status, raw: JSON.stringify(body) })
  const vllm =
    "This model's maximum context length is 8192 tokens. You asked for 9000 (8000 in the messages, 1000 in the completion)"
  const llama = {
    code: 500,
    type: "exceed_context_size_error",
    message: "Too long",
    n_prompt_tokens: 5000,
    n_ctx: 4096,
  }

  test.each([
    ["a rate limit", refused("Slow down", { status: 429, code: "rate_limit_exceeded" }), { kind: "transient" }],
    ["an empty quota", refused("No more", { status: 429, type: "insufficient_quota" }), { kind: "rejected" }],
    ["an empty balance", refused("Insufficient Balance", { status: 402 }), { kind: "rejected" }],
    [
      "OpenAI's overflow",
      refused("Input tokens exceed the configured limit of 272,000 tokens."),
      { kind: "overflow", window: 272_000 },
    ],
    [
      "vLLM's overflow, with no envelope",
      raw(400, { object: "error", message: vllm }),
      { kind: "overflow", window: 7192 },
    ],
    ["llama.cpp's overflow, as a 500", raw(500, { error: llama }), { kind: "overflow", window: 4096 }],
    ["an overflow inside a stream", stream(data({ error: llama })), { kind: "overflow", window: 4096 }],
    ["a model without eyes", raw(500, { error: "image input is not supported" }), { kind: "image" }],
    ["a server without images", refused("unknown variant `image_url`, expected `text`"), { kind: "image" }],
    ["a proxy's 413", { status: 413, raw: "<html>Too large</html>" }, { kind: "size" }],
    ["a refused field", refused("property 'reasoning_content' is unsupported"), { kind: "thinking" }],
    ["a missing field", refused("The `reasoning_content` must be passed back"), { kind: "rejected" }],
    ["a server that gave up", { text: "Hal", stop: "insufficient_system_resource" }, { kind: "transient" }],
    ["[DONE] without a finish reason", stream(chunk({ content: "Hal" }), "data: [DONE]\n\n"), { kind: "transient" }],
  ])("%s is named for its cure", async (_, scripted, expected) => {
    const { failure } = await setUp([scripted])
    expect(await failure()).toMatchObject(expected)
  })

  test.each([
    ["context_length_exceeded", "overflow"],
    ["invalid_image", "image"],
    ["insufficient_quota", "rejected"],
    ["rate_limit_exceeded", "transient"],
  ])("%s in an event of the Responses API is %s", async (code, kind) => {
    const error = { code, message: "No" }
    const script = [stream(frame("error", error)), stream(frame("response.failed", { response: { error } }))]
    const { failure } = await setUp(script, { api: "responses" })
    expect([await failure(), await failure()]).toMatchObject([{ kind }, { kind }])
  })

  test.each([
    [refused(`Bad key ${KEY}`, { status: 401 }), /Bad key \[key\].*OPENAI_API_KEY/],
    [refused("Function tools with reasoning_effort are not supported for this model"), /"responses"/],
    [{ text: "Hal", stop: "bored" }, /"bored"/],
  ])("names its remedy, and never the key (%#)", async (scripted, message) => {
    const { failure } = await setUp([scripted])
    expect(await failure()).toMatchObject({ kind: "rejected", message: expect.stringMatching(message) })
  })

  test("to parse the model's own call, as llama.cpp reports it, is retried and says whose fault it is", async () => {
    const message = 'Failed to parse input at pos 22: <tool_call>\n{"name": "look", "arguments": {}}}\n</tool_call>'
    const { failure } = await setUp([{ status: 500, message }])
    expect(await failure()).toMatchObject({ kind: "transient", message: expect.stringMatching(/trained for tools/) })
  })
})

describe("the context window", () => {
  const listing = (...data) => ({ "/v1/models": { data } })
  const llama = { id: "file.gguf", owned_by: "llamacpp", meta: { n_ctx_train: 131_072 } }

  test.each([
    ["vLLM", listing({ id: "other", max_model_len: 1 }, { id: "local", max_model_len: 4096 })],
    ["llama.cpp", listing({ ...llama, meta: { ...llama.meta, n_ctx: 4096 } })],
    [
      "an older llama.cpp",
      { ...listing(llama), "/props?model=local": { default_generation_settings: { n_ctx: 4096 } } },
    ],
    [
      "Ollama",
      {
        ...listing({ id: "local:latest", owned_by: "library" }),
        "/api/ps": { models: [{ name: "local:latest", context_length: 4096 }] },
      },
    ],
    ["a gateway with no list", { "/v1/models/local": { context_window: 4096 } }],
  ])("is read from %s", async (_, pages) => {
    const { model } = await setUp([], {}, { pages, modelInfo: false })
    expect(await Effect.runPromise(model.discover)).toEqual({ contextWindow: 4096 })
  })

  test.each([{}, listing(llama), listing(null, { id: "local", max_model_len: "many" })])(
    "is not guessed (%#)",
    async (pages) => {
      const { model } = await setUp([], {}, { pages, modelInfo: false })
      expect(await Effect.runPromise(model.discover)).toEqual({})
    },
  )
})

describe("options", () => {
  test("what the environment holds goes only to the environment's server, and another needs no key", async () => {
    const [usual, other] = await Promise.all([startProvider([]), startProvider([])])
    onTestFinished(() => Promise.all([usual.close(), other.close()]))
    vi.stubEnv("OPENAI_BASE_URL", `${usual.url}/v1`)
    vi.stubEnv("OPENAI_API_KEY", "secret-key")
    vi.stubEnv("OPENAI_ORG_ID", "secret-org")
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Pass: secret-pass")

    for (const model of [openai({ model: "m" }), openai({ model: "m", baseURL: `${other.url}/v1` })]) {
      await Effect.runPromise(model.generate(requestOf(model), () => {}))
      expect(JSON.stringify(model)).not.toContain("secret")
    }
    expect(JSON.stringify(usual.requests[0].headers).match(/secret/g)).toHaveLength(3)
    expect(JSON.stringify(other.requests[0].headers)).not.toMatch(/secret|authorization/)
  })

  test.each([
    [{ apiKey: undefined }, /Set OPENAI_API_KEY/],
    [{ apiKey: "sk-one\nsk-two" }, /^(?!.*sk-).*character/],
    [{ baseURL: "localhost:8080" }, /http:\/\//],
    [{ baseURL: "http://localhost:8080/v1" }, /No model was named/],
    [{ api: "assistants" }, /chat, responses/],
    [{ effort: "huge" }, /effort/],
  ])("%o is refused at once", (options, message) => {
    vi.stubEnv("OPENAI_API_KEY", "")
    vi.stubEnv("OPENAI_BASE_URL", "")
    expect(() => openai({ apiKey: KEY, ...options })).toThrow(message)
  })
})
