// Faults of providers, through the real runtime and SDKs. After each test its session must replay, and the log must
// give back the very bytes that were sent.
import { describe, expect, onTestFinished, test } from "vitest"
import { tool } from "wakeline"
import { APIS, host, modelAt } from "./support/host.ts"
import { onlyGrows, startProvider } from "./support/provider/index.ts"

const act = (input = {}, id = undefined) => ({ name: "act", input, id })
const gif = (name) => ({ type: "image", mediaType: "image/gif", data: btoa(`GIF89a ${name}`) })
const imagesIn = ({ raw }) => ["one", "two", "bad"].filter((name) => raw.includes(gif(name).data))
const distinct = (items) => items.filter((item, index) => item !== items[index - 1])

const stage = async (api, script, { provider: providerOptions, model: modelOptions, ...options } = {}) => {
  const provider = await startProvider(script, providerOptions)
  onTestFinished(provider.close)
  const { runtime, session, acted } = await host()
  const model = (api) => modelAt(provider.url, api, modelOptions)
  const events = []

  let agent
  const open = async (api, more = {}) => {
    await agent?.close()
    agent = await runtime.agent({ ...session, model: model(api), ...options, ...more })
    agent.ctx.on((event) => events.push(event))
    return agent
  }
  await open(api)

  onTestFinished(async () => {
    await agent.close()
    const { requests } = await runtime.replay("s")
    const logged = await Promise.all(Array.from({ length: requests }, (_, index) => runtime.request("s", index + 1)))
    const sent = distinct(provider.requests.map(({ raw }) => raw))

    expect(provider.refusals).toEqual([])
    expect(distinct(logged).filter((body) => sent.includes(body))).toEqual(sent)
    expect(distinct(logged)).toHaveLength(sent.length + provider.overflows.length)
  })

  const say = async (content) => (await agent.followup(content)).result()
  const logged = (type) => events.filter((event) => event.type === type)
  return { provider, requests: provider.requests, agent, acted, model, open, say, logged }
}

describe.each(APIS)("with the %s API", (api) => {
  describe("streams", () => {
    test.each(["cut", "reset", "stall", "overloaded"])(
      "one that ends in a %s is retried and leaves no trace",
      async (fault) => {
        const script = [{ text: "HALF", calls: [act({ n: 1 })], fault }, { calls: [act({ n: 2 })] }]
        const { say, acted, requests, logged } = await stage(api, script, {
          model: { stallTimeoutMs: fault === "stall" ? 1500 : undefined },
        })

        expect(await say("go")).toMatchObject({ reason: "completed", text: "done" })
        expect(acted).toEqual([{ n: 2 }])
        expect(logged("model.retried")).toHaveLength(1)
        expect(requests.at(-1).raw).not.toContain("HALF")
      },
    )

    test("the wait that retry-after asks for is announced, and a cancel ends it", async () => {
      const limited = (seconds) => ({ status: 429, message: "Slow down", headers: { "retry-after": seconds } })
      const { agent, say, logged, requests } = await stage(api, [limited("0.02"), limited("600")])
      agent.ctx.on(({ type, attempt }) => type === "model.retried" && attempt === 2 && agent.cancel())

      expect((await say("go")).reason).toBe("cancelled")
      expect(logged("model.retried").map(({ waitMs }) => waitMs)).toEqual([20, 600_000])
      expect((await say("again")).reason).toBe("completed")
      expect(onlyGrows(requests)).toBe(true)
    })

    test("a spend cap fails the turn at once, and the session goes on later", async () => {
      const code = api === "anthropic" ? "enforced_spend_limit_reached" : "project_spend_limit_exceeded"
      const { say, requests } = await stage(api, [
        { status: 429, code, message: "Monthly cap", headers: { "retry-after": "1" } },
      ])

      expect(await say("go")).toMatchObject({
        reason: "failed",
        error: expect.stringMatching(/Monthly cap.*Add credit/),
      })
      expect(requests).toHaveLength(1)
      expect((await say("again")).reason).toBe("completed")
    })

    test("arguments that are cut off or not an object never run, and calls run whatever the stop reason", async () => {
      const [length, stop] = {
        anthropic: ["max_tokens", "end_turn"],
        chat: ["length", "stop"],
        responses: ["max_output_tokens"],
      }[api]
      const script = [
        { calls: [act('{"n":1,"rest":"ha')], stop: length },
        { calls: [act("[1]"), act({ n: 3 })], stop },
      ]
      const { say, acted, requests } = await stage(api, script)

      expect((await say("go")).reason).toBe("completed")
      expect(acted).toEqual([{ n: 3 }])
      expect(requests[1].results[0].text).toMatch(/cut off/)
    })
  })

  describe("one bad item", () => {
    test("blank replies, thinking alone, half an emoji and a nameless call leave the session usable", async () => {
      const nameless = { text: "\n", calls: [{ name: "", input: '{"\\ud83d":"\\ud83d"}' }] }
      const script = [nameless, {}, { thinking: "Hmm" }, { thinking: "Hmm", text: " " }, "cut \ud83d"]
      const { say, requests } = await stage(api, script)
      for (const prompt of ["one", "two", "three \ud83e", "four"]) await say(prompt)

      expect(await say("five")).toMatchObject({ reason: "completed", text: "done" })
      expect(onlyGrows(requests)).toBe(true)
    })

    test("a call that a cancel left without a result is answered in the next request", async () => {
      const hang = tool({
        name: "hang",
        description: "Hangs",
        input: { type: "object" },
        run: (_, { agent }) => agent.cancel().then(() => ""),
      })
      const { say, requests } = await stage(api, [{ calls: [{ name: "hang" }, { name: "hang" }] }], { tools: [hang] })

      expect((await say("go")).reason).toBe("cancelled")
      expect((await say("again")).reason).toBe("completed")
      expect(requests[1].results).toHaveLength(2)
    })

    test("refused thinking is repaired once and for good", async () => {
      const message = {
        anthropic: "messages.1.content.0: Invalid `signature` in `thinking` block",
        chat: "messages.2: property 'reasoning_content' is unsupported",
        responses: "The encrypted content for item rs_1 could not be verified.",
      }[api]
      const script = ({ n, raw }) =>
        raw.includes("STALE") ? { status: 400, message } : { thinking: n === 1 ? "STALE" : "Fresh", text: "ok" }
      const { say, open, requests, logged } = await stage(api, script)
      for (const prompt of ["one", "two"]) expect((await say(prompt)).reason).toBe("completed")
      await open(api)
      await say("three")

      expect(logged("request.repaired")).toHaveLength(1)
      expect(requests).toHaveLength(4)
      expect(requests[3].raw).toContain("Fresh")
    })

    test("a refused image goes for good, and those that were accepted stay", async () => {
      const script = (request) =>
        imagesIn(request).includes("bad") ? { status: 400, message: "Could not process image" } : "ok"
      const { say, requests } = await stage(api, script)
      for (const name of ["one", "bad", "two"]) expect((await say([gif(name)])).reason).toBe("completed")

      expect(requests.map(imagesIn)).toEqual([["one"], ["one", "bad"], ["one"], ["one", "two"]])
      expect(requests[2].latest).toMatch(/image was removed/)
    })

    test("when old images are refused too they follow, and a refusal that outlasts them ends the turn", async () => {
      const { say, requests } = await stage(api, ({ n }) =>
        n === 1 || n > 4 ? "ok" : { status: 400, message: "Bad image" },
      )
      await say([gif("one")])

      expect(await say([gif("two")])).toMatchObject({ reason: "failed", error: expect.stringMatching(/Bad image/) })
      expect((await say("again")).reason).toBe("completed")
      expect(requests.map(imagesIn)).toEqual([["one"], ["one", "two"], ["one"], [], []])
    })

    test("a body that is too large loses the images that the model has seen, and keeps the new one", async () => {
      const script = (request) => (imagesIn(request).length > 1 ? { status: 413, raw: "<html>Too large</html>" } : "ok")
      const { say, requests } = await stage(api, script)
      for (const content of [[gif("one")], [gif("two")], "three"]) expect((await say(content)).reason).toBe("completed")

      expect(requests.map(imagesIn)).toEqual([["one"], ["one", "two"], ["two"], ["two"]])
    })

    test.each([
      ["a body that is too large", { contextWindow: 1e6 }, 30_000],
      ["a prompt over a window that nobody told", { contextWindow: 7500, modelInfo: false }, Number.POSITIVE_INFINITY],
    ])("%s is compacted", async (_, provider, maxBytes) => {
      const script = ({ raw, latest }) => {
        if (raw.length > maxBytes) return { status: 413, message: "Too large" }
        return latest.includes("<summarize>") ? "SUMMARY" : { thinking: "Hmm", text: "ok" }
      }
      const { say, requests } = await stage(api, script, { provider })
      for (const word of ["one ", "two ", "six ", "ten "])
        expect((await say(word.repeat(2200))).reason).toBe("completed")

      expect(requests.at(-1).first).toContain("SUMMARY")
      expect(requests.at(-1).latest).toContain("ten ten")
    })
  })

  test("requests only grow and hit the cache, through wrapped messages, a reopening and reordered tools", async () => {
    const tools = ["a", "b"].map((name) =>
      tool({ name, description: name, input: { type: "object" }, run: () => [gif("one")] }),
    )
    const script = ({ n }) => ({
      thinking: n % 2 ? "" : "Hmm",
      text: "ok",
      calls: n % 2 ? [{ name: "a" }, { name: "b" }] : [],
    })
    const { agent, open, say, requests, logged } = await stage(api, script, { tools })
    await agent.inject("CI is red")
    await say("one")
    const reopened = await open(api, { tools: tools.toReversed() })
    reopened.ctx.context({ name: "clock", render: () => `Request ${requests.length}` })
    await say("two")

    expect(onlyGrows(requests)).toBe(true)
    const reads = logged("model.replied").map(({ usage }) => usage.cacheReadTokens)
    expect(reads).toEqual([0, ...requests.slice(0, -1).map(({ tokens }) => tokens)])
  })

  test.each(APIS.filter((other) => other !== api))(
    "a fallback on the %s API finishes the turn, and only that turn",
    async (other) => {
      const down = { status: 503, message: "Down", headers: { "retry-after": "0" } }
      const script = ({ n, dialect }) =>
        n === 1
          ? { thinking: "Hmm", calls: [act()] }
          : n < 10 && dialect === api
            ? down
            : { thinking: "Hmm", text: "ok" }
      const { open, model, say, acted, requests } = await stage(api, script)
      await open(api, { fallback: model(other) })

      expect((await say("go")).reason).toBe("completed")
      expect((await say("again")).reason).toBe("completed")
      expect(requests.map(({ dialect }) => dialect)).toEqual([...Array(8).fill(api), other, api])
      expect(acted).toHaveLength(1)
    },
  )
})

test("a session moves between all APIs, with odd, long, missing and repeated call ids", async () => {
  const ids = ["functions.act:0", "same", "same", "x".repeat(80), ""]
  const script = ({ n }) =>
    n % 2 ? { thinking: "Hmm", calls: ids.map((id, at) => act({ n, at }, id)) } : { thinking: "", text: "ok" }
  const { open, say, acted, requests } = await stage("chat", script, { provider: { reasoningContent: "required" } })

  const route = ["chat", "anthropic", "responses", "chat", "responses", "anthropic", "chat"]
  for (const api of route) {
    await open(api)
    expect((await say(`Now with ${api}`)).reason).toBe("completed")
  }
  expect(distinct(requests.map(({ dialect }) => dialect))).toEqual(route)
  expect(acted).toHaveLength(route.length * ids.length)
})

test("a turn that was stopped under one provider is finished by another", async () => {
  const script = [
    { thinking: "Hmm", calls: [act()] },
    { text: "HALF", fault: "stall" },
  ]
  const { agent, provider, open, acted, requests } = await stage("anthropic", script)
  const { id } = await agent.followup("go")
  await provider.request(2)

  expect(await (await open("responses")).result(id)).toMatchObject({ reason: "completed", text: "done" })
  expect(requests.map(({ dialect }) => dialect)).toEqual(["anthropic", "anthropic", "responses"])
  expect(acted).toHaveLength(1)
})

test("when the fallback fails too the turn ends, with its error", async () => {
  const script = ({ dialect }) => ({ status: 401, message: `No entry to ${dialect}` })
  const { open, model, say, requests } = await stage("chat", script)
  await open("chat", { fallback: model("anthropic") })

  expect(await say("go")).toMatchObject({ reason: "failed", error: expect.stringMatching(/No entry to anthropic/) })
  expect(requests).toHaveLength(2)
})
