// Our own provider shares our reading of each API. This one, a mock server by other people, does not.
import { LLMock } from "@copilotkit/aimock"
import { describe, expect, onTestFinished, test } from "vitest"
import { APIS, host, modelAt } from "./support/host.ts"

const stage = async (api) => {
  const mock = await LLMock.create({ host: "127.0.0.1", port: 0, chunkSize: 5 })
  onTestFinished(() => mock.stop())
  const { runtime, session, acted } = await host()
  const agent = await runtime.agent({ ...session, model: modelAt(mock.url, api) })
  const events = []
  agent.ctx.on((event) => events.push(event))

  const finish = async () => {
    const result = await (await agent.followup("go")).result()
    await runtime.replay("s")
    return result
  }
  return { mock, acted, finish, heard: (type) => events.filter((event) => event.type === type) }
}

describe.each(APIS)("against aimock, with the %s API", (api) => {
  test("a model reasons, makes two calls, reads their results and answers", async () => {
    const { mock, acted, finish, heard } = await stage(api)
    const inputs = [{ path: "naïve.txt" }, { n: 2 }]
    const toolCalls = inputs.map((input) => ({ name: "act", arguments: JSON.stringify(input) }))
    mock.on({ toolResultContains: "effect 2" }, { content: "Both are done." })
    mock.on({ userMessage: "go" }, { reasoning: "Two things to do.", content: "On it.", toolCalls })

    expect(await finish()).toMatchObject({ reason: "completed", text: "Both are done." })
    expect(acted).toEqual(inputs)
    expect(
      heard("thinking.delta")
        .map(({ text }) => text)
        .join(""),
    ).toBe("Two things to do.")
    expect(heard("model.retried")).toEqual([])
  })

  test("a server error and a stream that breaks off are retried", async () => {
    const { mock, finish, heard } = await stage(api)
    mock.nextRequestError(503, { message: "Busy" })
    mock.on(
      { userMessage: "go", sequenceIndex: 0 },
      { content: "Half ".repeat(20) },
      { truncateAfterChunks: 6, latency: 2 },
    )
    mock.on({ userMessage: "go" }, { content: "Whole" })

    expect(await finish()).toMatchObject({ reason: "completed", text: "Whole" })
    expect(heard("model.retried")).toMatchObject([{ error: expect.stringContaining("Busy") }, { attempt: 2 }])
  })

  test("a refused key fails the turn with the server's words", async () => {
    const { mock, finish } = await stage(api)
    mock.nextRequestError(401, { message: "Who are you?", type: "authentication_error" })

    expect(await finish()).toMatchObject({ reason: "failed", error: expect.stringMatching(/Who are you\?.*API_KEY/) })
  })
})
