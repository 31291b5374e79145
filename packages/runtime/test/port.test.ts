// The model port. Every model here is scripted.
import { describe, expect, test } from "vitest"
import { aiSdk, defineModel, ModelError } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { ask, calls, gate, logOf, open, simpleTool, stage, tempPath } from "./support.ts"

const usage = { inputTokens: 90, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 10 }
const text = (text, more?) => ({ type: "text", text, ...more })
const reply = (...content) => ({ content, stop: "end", usage })
const failure = (kind, more?) => () => Promise.reject(new ModelError({ kind, message: kind, retryAfterMs: 0, ...more }))
const PDF = { type: "file", mediaType: "application/pdf", data: btoa("%PDF-1.4"), name: "terms.pdf" }

/** A defined model that plays `script` and then says "done". `seen` has the messages of each request. */
const defined = (script = [], more = {}) => {
  const seen = []
  const generate = ({ messages }, attempt) => {
    const next = script[seen.push(messages) - 1] ?? reply(text("done"))
    return typeof next === "function" ? next(attempt) : next
  }
  return { model: defineModel({ provider: "acme", id: "a1", generate, ...more }), seen }
}

const start = async (model, options = {}, db = tempPath()) => {
  const runtime = await open({ db, model })
  return { runtime, agent: await runtime.agent({ id: "s", ...options }) }
}

describe("meta", () => {
  const meta = { ticket: "OPAQUE" }
  const signed = reply({ type: "thinking", text: "Hm.", meta }, text("Hi", { meta }), text("", { meta }))

  test("goes back to the model that gave it, and to no other id", async () => {
    const [first, other, db] = [defined([signed]), defined([], { id: "a2" }), tempPath()]
    const texts = []
    for (const { model } of [first, first, other, first]) {
      const { runtime, agent } = await start(model, {}, db)
      texts.push((await ask(agent)).text)
      await runtime.replay("s")
      await runtime.close()
    }
    expect(texts[0]).toBe("Hi")
    expect(first.seen[1][1].content).toEqual(signed.content)
    expect(other.seen[0][1].content).toEqual([text("Hi")])
    expect(first.seen[2][1].content).toEqual(signed.content.slice(1))
  })

  test("is left out when the provider still refuses it without the thinking", async () => {
    const { model, seen } = defined([signed, failure("thinking"), failure("thinking")])
    const { agent } = await start(model)
    await ask(agent)
    expect(await ask(agent)).toMatchObject({ text: "done" })
    expect(seen[3][1].content).toEqual([text("Hi")])
  })
})

describe("a PDF", () => {
  test("becomes a note for a model that takes no files", async () => {
    const { model, seen } = defined()
    await ask((await start(model)).agent, [PDF])
    expect(seen[0][0].content).toEqual([text(expect.stringMatching(/terms.pdf.*cannot read files/))])
  })

  const written = (more) => {
    const { model, seen } = defined()
    return { model: { ...model, options: {}, fixed: false, ...more }, seen }
  }

  test.each([
    ["a defined model", () => defined()],
    ["one that takes files", () => defined([], { files: true })],
    ["one that is named like a provider", () => defined([], { provider: "openai" })],
    ["a written model", () => written({ files: undefined })],
    ["a written one that takes files", () => written({ files: true })],
  ])("is in a past request as %s got it", async (_, make) => {
    const { model, seen } = make()
    const { runtime, agent } = await start(model)
    await ask(agent, [PDF])
    expect(JSON.parse(await runtime.request("s", 1)).messages).toEqual(seen[0])
  })

  test("is repaired like an image", async () => {
    const { model, seen } = defined([failure("image")], { files: true })
    await ask((await start(model)).agent, [PDF])
    expect(seen.map(([{ content }]) => content)).toEqual([[PDF], [text(expect.stringMatching(/A file was removed/))]])
  })
})

describe("a discarded attempt", () => {
  const wasteful = failure("transient", { usage })

  test("counts for the agent and its ancestors, as does a reply that cannot be used", async () => {
    const { agent } = await start(defined([wasteful, { ...reply(), stop: "finito" }]).model)
    expect(await ask(await agent.spawn())).toMatchObject({ reason: "failed", usage: { outputTokens: 20 } })
    expect((await agent.status()).usage.tree.outputTokens).toBe(20)
  })

  test("is not followed by another once the budget is used up", async () => {
    const { model, seen } = defined(Array(7).fill(wasteful))
    const { runtime, agent } = await start(model, { limits: { tokens: 250 } })
    expect(await ask(agent)).toMatchObject({ reason: "limit", usage: { outputTokens: 30 } })
    expect(seen).toHaveLength(3)
    await runtime.replay("s")
  })
})

describe("a refusal", () => {
  const touchy = ({ text, last }) => {
    if (text.includes("BARRED")) return { stop: "refusal" }
    return last === "read" ? calls("read") : "fine"
  }

  test("goes to the fallback", async () => {
    const { runtime } = await stage(touchy)
    const agent = await runtime.agent({ id: "s", fallback: scriptedModel(() => "second", { id: "other" }) })
    expect(await ask(agent, "BARRED")).toMatchObject({ reason: "completed", text: "second" })
    await runtime.replay("s")
  })

  test("stands when the fallback fails, and the session goes on", async () => {
    const { runtime } = await stage(touchy)
    const agent = await runtime.agent({ id: "s", fallback: scriptedModel(failure("rejected"), { id: "other" }) })
    expect(await ask(agent, "BARRED")).toMatchObject({ reason: "failed" })
    expect(await ask(agent, "later")).toMatchObject({ text: "fine" })
    await runtime.replay("s")
  })

  test("in a child costs only the child's input", async () => {
    const { agent } = await start(scriptedModel(({ messages }) => touchy({ text: JSON.stringify(messages) })))
    const child = await agent.spawn()
    expect(await ask(child, "BARRED")).toMatchObject({ reason: "failed" })
    expect([(await ask(child)).text, (await ask(agent)).text]).toEqual(["fine", "fine"])
  })

  describe("to write a summary", () => {
    const crowded = (options) => {
      const script = ({ purpose, step, messages }) => {
        if (JSON.stringify(messages).includes("BARRED")) return { stop: "refusal" }
        return step === 0 && purpose === "reply" ? calls("read") : "fine"
      }
      const tools = [simpleTool("read", () => "BARRED ".repeat(1500))]
      return start(scriptedModel(script, { contextWindow: 4000 }), { tools, ...options })
    }

    test("goes to the fallback", async () => {
      const { runtime, agent } = await crowded({
        fallback: scriptedModel(() => "second", { id: "other", contextWindow: 4000 }),
      })
      expect(await ask(agent)).toMatchObject({ reason: "completed", text: "second" })
      await runtime.replay("s")
    })

    test("is named, and the session goes on", async () => {
      const { runtime, agent } = await crowded()
      const turns = [await ask(agent), await ask(agent, "later")]
      expect(turns).toMatchObject([{ error: expect.stringMatching(/refused/) }, { text: "fine" }])
      await runtime.replay("s")
    })
  })

  test.each(["BARRED", "read"])("of %s costs the session only its latest input", async (message) => {
    const { runtime, requests } = await stage(touchy)
    const agent = await runtime.agent({ id: "s", fallback: "other", tools: [simpleTool("read", () => "BARRED")] })
    await ask(agent, "earlier")
    expect(await ask(agent, message)).toMatchObject({ reason: "failed" })
    expect(await ask(agent, "later")).toMatchObject({ text: "fine" })
    expect(requests.at(-1).text).toMatch(/^earlier\nfine\n.*was removed.*later$/s)
    expect(await logOf(runtime, "s", "request.repaired")).toMatchObject([{ removed: "latest input" }])
    await runtime.replay("s")
  })
})

test("a model that stalls is retried, though it ignores its signal", async () => {
  const { model } = defined([() => gate().hold()], { stallTimeoutMs: 20 })
  const { runtime, agent } = await start(model)
  expect(await ask(agent)).toMatchObject({ text: "done" })
  expect(await logOf(runtime, "s", "model.retried")).toMatchObject([{ error: expect.stringMatching(/stalled/) }])
})

describe("an AI SDK model", () => {
  const says = (delta) => ({ type: "text-delta", id: "0", delta })
  const finish = (finishReason = "stop", more?) => ({ type: "finish", finishReason, usage: {}, ...more })
  const languageModel = (streams = [], more = {}) => ({
    specificationVersion: "v2",
    provider: "acme.chat",
    modelId: "a1",
    calls: [],
    async doStream(options) {
      return { stream: ReadableStream.from(streams[this.calls.push(options) - 1] ?? [says("done"), finish()]) }
    },
    ...more,
  })

  test.each([
    [{ type: "hologram" }, /"hologram"/],
    [says(42), /"text-delta" at delta/],
    [{ type: "error", error: { type: "invalid_request_error", message: "Not so" } }, /Not so/],
  ])("that streams %o fails one turn with one request", async (part, named) => {
    const model = languageModel([[part, finish()]])
    const { agent } = await start(model)
    expect(await ask(agent)).toMatchObject({ reason: "failed", error: expect.stringMatching(named) })
    expect([(await ask(agent)).text, model.calls.length]).toEqual(["done", 2])
  })

  test("is asked again after a stream that was cut, whatever its provider adds", async () => {
    const endings = [[], [finish("unknown")], [finish({ unified: "other" })], [finish({ unified: "interrupted" })]]
    const turns = endings.map(async (end) => ask((await start(languageModel([[says("half"), ...end]]))).agent))
    expect((await Promise.all(turns)).map(({ text }) => text)).toEqual(Array(4).fill("done"))
  })

  test.each([
    ["openai.chat", undefined, [70, 30, 0]],
    ["anthropic.messages", { anthropic: { cacheCreationInputTokens: 5 } }, [100, 30, 5]],
  ])("of specification v2 has its cache counted as %s means it", async (provider, providerMetadata, counts) => {
    const last = finish("stop", { usage: { inputTokens: 100, cachedInputTokens: 30 }, providerMetadata })
    const { usage } = await ask((await start(languageModel([[says("Hi"), last]], { provider }))).agent)
    expect([usage.inputTokens, usage.cacheReadTokens, usage.cacheWriteTokens]).toEqual(counts)
  })

  test.each(["v2", "v3", "v4"])("of specification %s has its call rebuilt from the log", async (version) => {
    const model = languageModel([], { specificationVersion: version })
    const { runtime, agent } = await start(aiSdk(model, { maxTokens: 50 }), { tools: [simpleTool("look")] })
    await ask(agent, [PDF])
    const [{ abortSignal: _, ...call }] = model.calls
    expect(JSON.parse(await runtime.request("s", 1))).toEqual(call)
    expect(call.prompt[0].content[0].data).toEqual(version === "v4" ? { type: "data", data: PDF.data } : PDF.data)
  })

  test.each([
    { headers: { authorization: "Bearer SECRET-1" } },
    { providerOptions: { gateway: { byok: { acme: [{ apiKey: "SECRET-1" }] } } } },
  ])("keeps a key in %j out of the log, though an error quotes it", async (options) => {
    const error = { type: "invalid_request_error", message: "SECRET-1 is wrong" }
    const [streams, throws] = [languageModel([[{ type: "error", error }]]), { doStream: () => Promise.reject(error) }]
    for (const model of [streams, languageModel([], throws)]) {
      expect((await ask((await start(aiSdk(model, options))).agent)).error).toContain("[key] is wrong")
    }
  })

  test("reaches no other model by id, and a child's alias means its own", async () => {
    const { agent } = await start(languageModel())
    await expect(agent.spawn({ model: "a2" })).rejects.toThrow(/"a2".*Give a model/)
    expect(await ask(await agent.spawn({ model: "Sonnet" }))).toMatchObject({ text: "done" })
  })

  test("is refused with the cause when it cannot be used", () => {
    expect(() => aiSdk(languageModel([], { specificationVersion: "v1" }))).toThrow(/v2, v3 or v4/)
    expect(() => aiSdk(() => languageModel())).toThrow(/Call it/)
    expect(() => aiSdk(languageModel(), { maxOutputTokens: 5 })).toThrow(/not an option.*maxTokens/)
    expect(() => aiSdk(languageModel(), { providerOptions: { acme: { seed: 1n } } })).toThrow(/providerOptions/)
    expect(() => defineModel({ provider: "acme", id: "a1" })).toThrow(/generate/)
  })
})

test("a refusal of the category reasoning_extraction does not go to the fallback", async () => {
  const { model } = defined([{ ...reply(), stop: "refusal", explanation: "No. (reasoning_extraction)" }])
  const { agent } = await start(model, { fallback: scriptedModel(() => "second", { id: "other" }) })
  expect((await ask(agent)).reason).toBe("failed")
})
