import { once } from "node:events"
import { createServer } from "node:http"
import { expect, onTestFinished, test, vi } from "vitest"
import { scriptedModel } from "wakeline/testing"
import { ask, callAll, eventsOf, eventually, failure, isAlive, warningsOf } from "../workbench.ts"
import { connected, unruly } from "./support.ts"

const names = ({ tools }) => tools.map(({ name }) => name)

test("a missing, a dying and a silent server cost only themselves, and leave no process", async () => {
  const { agent, call, pids } = await connected({
    missing: { command: "no-such-program" },
    lost: { command: "true", cwd: "no-such-directory" },
    misplaced: { command: "true", cwd: import.meta.filename },
    dying: { command: "sh", args: ["-c", "echo no licence >&2; exit 7"] },
    silent: unruly("silent", { startTimeoutMs: 2000 }),
    off: unruly("usual", { disabled: true }),
    good: unruly(),
  })

  expect(await call("mcp__good__echo", { a: 1 })).toMatchObject({ text: '{"a":1}' })
  expect((await warningsOf(agent)).sort()).toEqual([
    expect.stringMatching(/"dying" did not start.*code 7.*no licence/),
    expect.stringMatching(/"lost" did not start.*no-such-directory/),
    expect.stringMatching(/"misplaced" did not start.*is a directory/),
    expect.stringMatching(/"missing" did not start.*no-such-program.*not found/),
    expect.stringMatching(/"silent" did not start.*2 s.*startTimeoutMs/),
  ])
  expect(pids().filter(isAlive)).toHaveLength(2)
})

test("bad tools are left out and reported, and odd ones are called by the server's own names", async () => {
  const { agent, call, headers } = await connected({ s: unruly("sloppy") })
  await call("mcp__s__echo", {})

  const [header] = await headers()
  expect(names(header)).toHaveLength(5)
  expect(header.sections[0].text).toContain("Handle with care.")
  expect(await warningsOf(agent)).toEqual([
    expect.stringContaining("it has no name"),
    expect.stringMatching(/"echo".*another has its name/),
    expect.stringMatching(/"text".*not an object/),
  ])

  const reads = names(header).filter((name) => name.includes("files_read"))
  const results = await callAll(
    agent,
    reads.map((name) => ({ name, input: {} })),
  )
  expect(results.map(({ text }) => JSON.parse(text)[0]).sort()).toEqual(["files.read", "files/read"])

  const [shown] = Object.keys(header.tools.find(({ name }) => name === "mcp__s__query").schema.properties)
  expect((await call("mcp__s__query", { [shown]: "x" })).text).toBe('["query",{"$filter":"x"}]')
})

test("each kind of result and error reaches the model in a form that it accepts", async () => {
  const { call } = await connected({ s: unruly() })

  expect(await call("mcp__s__medley", {})).toMatchObject({
    isError: true,
    content: [
      { text: expect.stringContaining("1x1") },
      { type: "image", mediaType: "image/png" },
      { text: expect.stringMatching(/image\/png, 8 bytes.*left out/) },
      { text: expect.stringMatching(/audio\/wav.*left out/) },
      { text: "Resource a://notes:\nin a blob" },
    ],
  })
  expect((await call("mcp__s__structured", {})).text).toBe('{"answer":42}')
  expect((await call("mcp__s__nothing", {})).text).toBe("(no output)")
  expect(await call("mcp__s__garble", {})).toMatchObject(failure(/The call ran, but/))
  expect(await call("mcp__s__echo", { refuse: true })).toMatchObject(failure(/answered with an error.*not today/))
})

test("a server that speaks only the 2026 protocol works too", async () => {
  const { call } = await connected({ s: unruly("modern") })
  expect((await call("mcp__s__peek", {})).text).toBe("peeked")
})

test("a call that kills its server is not repeated, and the next call starts it again", async () => {
  const { agent, call, received, pids } = await connected({
    s: unruly("usual", { env: { SERVICE_TOKEN: "tok-123456789" } }),
  })

  expect(await call("mcp__s__die", {})).toMatchObject(failure(/code 3.*out of luck.*outcome is unknown/))
  expect((await call("mcp__s__peek", {})).content).toMatchObject([{ text: "peeked" }, { text: /anew/ }])

  expect(received("tools/call").map(({ params }) => params.name)).toEqual(["die", "peek"])
  await eventually(() => expect(pids().map(isAlive)).toEqual([false, false, true, true]))
  expect(await warningsOf(agent)).toEqual([expect.stringContaining("was lost")])
  expect(JSON.stringify(await eventsOf(agent))).not.toContain("tok-123456789")
})

test("an error result does not repeat the server's credentials", async () => {
  const { call } = await connected({ s: unruly("usual", { env: { SERVICE_TOKEN: "tok-123456789" } }) })
  expect(await call("mcp__s__deny", {})).toMatchObject({ isError: true, text: "[redacted secret] has expired" })
})

test("a call that times out is cancelled, and only a server that then answers nothing is replaced", async () => {
  const { call, received } = await connected({ s: unruly("usual", { timeoutMs: 1000, startTimeoutMs: 6000 }) })

  expect(await call("mcp__s__hang", {})).toMatchObject(failure(/1 s.*timeoutMs.*outcome is unknown/))
  expect(await call("mcp__s__freeze", {})).toMatchObject(failure(/outcome is unknown/))
  expect(received("notifications/cancelled")).toHaveLength(1)
  expect(received("initialize")).toHaveLength(1)

  expect((await call("mcp__s__peek", {})).text).toBe("peeked")
  expect(received("initialize")).toHaveLength(2)
})

test("a cancel reaches the server, and a call that a close cut short is not sent again", async () => {
  const { agent, received, open } = await connected({ s: unruly() })
  const hang = async (count) => {
    await ask(agent, [{ name: "mcp__s__hang", input: {} }])
    await eventually(() => expect(received("tools/call")).toHaveLength(count))
  }

  await hang(1)
  await agent.cancel()
  await eventually(() =>
    expect(received("notifications/cancelled")[0].params.requestId).toBe(received("tools/call")[0].id),
  )

  await hang(2)
  await agent.close()
  const reopened = await open()
  await reopened.idle()
  expect((await eventsOf(reopened)).findLast(({ type }) => type === "tool.finished").content[0].text).toMatch(/unknown/)
  expect(received("tools/call")).toHaveLength(2)
})

test("a changed list waits for the next turn", async () => {
  const replies = [{ calls: [{ name: "mcp__s__grow", input: {} }] }, { calls: [{ name: "mcp__s__peek", input: {} }] }]
  const { agent, headers } = await connected({ s: unruly() }, { model: scriptedModel(() => replies.shift() ?? "done") })

  await (await agent.followup("one")).result()
  expect(JSON.stringify(await agent.transcript())).toContain("peeked")
  expect(await headers()).toHaveLength(1)

  await (await agent.followup("two")).result()
  const offered = names((await headers())[1])
  expect(offered).toContain("mcp__s__grown")
  expect(offered).not.toContain("mcp__s__peek")
})

test("children share the connection, and a stubborn server and its helper end with the scope", async () => {
  const { runtime, agent, call, pids } = await connected({ s: unruly("stubborn") })
  const child = await agent.spawn({})
  expect((await call("mcp__s__peek", {}, child)).text).toBe("peeked")
  await child.close()
  expect(pids().map(isAlive)).toEqual([true, true])
  expect(await call("mcp__s__peek", {}, await runtime.agent({}))).toMatchObject(failure(/no tool named/))

  await agent.close()
  await eventually(() => expect(pids().map(isAlive)).toEqual([false, false]))
})

test("a server gets its own variables, and none of the host's keys", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "sk-ant-0123456789")
  onTestFinished(() => void vi.unstubAllEnvs())
  const { call } = await connected({ s: unruly("usual", { env: { PORT: 3000 } }) })

  const { text } = await call("mcp__s__env", {})
  expect(JSON.parse(text)).toMatchObject({ PORT: "3000", PATH: process.env.PATH })
  expect(text).not.toContain("sk-ant")
})

test.each([
  ["read-only", /read-only/, /read-only/],
  ["workspace", /needs approval/, /no output/],
  ["full", /\{\}/, /no output/],
])("the mode %s decides which tools run", async (permissions, asked, unmarked) => {
  const server = unruly("usual", { ask: ["echo"], tools: ["echo", "peek", "nothing", "ehco"] })
  const { agent, call, headers } = await connected({ s: server }, { permissions, interactive: false })

  expect((await call("mcp__s__peek", {})).text).toBe("peeked")
  expect((await call("mcp__s__echo", {})).text).toMatch(asked)
  expect((await call("mcp__s__nothing", {})).text).toMatch(unmarked)
  expect(names((await headers())[0])).toHaveLength(3)
  expect(await warningsOf(agent)).toEqual([expect.stringContaining('no tool "ehco"')])
})

test.each([
  ["http", 200, /its answer is no MCP message, so check its "url"/],
  ["sse", 401, /HTTP 401, so sign in .* or check the credentials/],
])("a %s server that answers %i with other JSON is reported in one line", async (type, status, remedy) => {
  const server = createServer((_, response) =>
    response.writeHead(status, { "content-type": "application/json" }).end('{"hello":1}'),
  ).listen(0, "127.0.0.1")
  onTestFinished(() => server.close())
  await once(server, "listening")

  const { agent } = await connected({ other: { type, url: `http://127.0.0.1:${server.address().port}` } })
  await ask(agent)
  const warnings = await warningsOf(agent)
  expect(warnings).toEqual([expect.stringMatching(remedy)])
  expect(warnings[0]).not.toContain("\n")
})
