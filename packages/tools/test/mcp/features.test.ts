import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:http"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { text as readText } from "node:stream/consumers"
import { expect, onTestFinished, test } from "vitest"
import { textOf } from "wakeline"
import { mcp, mcpLogin, mcpLogout } from "wakeline/tools"
import { ask, eventsOf, eventually, failure, obedient, warningsOf, workbench } from "../workbench.ts"
import { connected, unruly } from "./support.ts"

const plain = (name, description) => ({ name, description, inputSchema: { type: "object" } })
const say = (text, more) => ({ content: [{ type: "text", text }], ...more })
const json = (response, status, value) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value))

/** An MCP server on loopback with these methods. `guard` may answer a request in its place. */
const serve = async (methods, guard = () => false) => {
  const server = createServer(async (request, response) => {
    const body = await readText(request)
    if (guard(request, response, body)) return
    if (request.method !== "POST") return response.writeHead(405).end()
    const { id, method, params } = JSON.parse(body)
    if (id === undefined) return response.writeHead(202).end()

    const capabilities = { tools: {}, ...(methods["resources/list"] && { resources: {} }) }
    const initialize = () => ({ ...params, capabilities, serverInfo: { name: "s", version: "1" } })
    const result = { initialize, ...methods }[method]?.(params ?? {}, request)
    json(response, 200, { jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No" } }) })
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

test("a successful result has none of the server's credentials", async () => {
  const { call } = await connected({ s: unruly("usual", { env: { SERVICE_TOKEN: "hunter2-hunter2" } }) })
  expect((await call("mcp__s__env", {})).text).toContain('"SERVICE_TOKEN":"[redacted secret]"')
})

test("an empty cursor is followed, and structured content is shown unless the text repeats it", async () => {
  const url = await serve({
    "tools/list": ({ cursor }) => ({ tools: [plain(cursor === undefined ? "one" : "two")], nextCursor: "" }),
    "tools/call": ({ arguments: { text } }) => say(text, { structuredContent: { keys: [17] } }),
  })
  const { call, agent } = await connected({ s: { url } })
  expect(textOf((await call("mcp__s__two", { text: "Found." })).content)).toMatch(/Found.\s*{"keys":\[17\]}/)
  expect((await call("mcp__s__one", { text: '{ "keys": [17] }' })).content).toHaveLength(1)
  expect(await warningsOf(agent)).toEqual([])
})

test("progress does not keep a call going past its maximum", async () => {
  const { call } = await connected({ s: unruly("usual", { maxTimeoutMs: 100 }) })
  expect(await call("mcp__s__dawdle", {})).toMatchObject(failure(/"maxTimeoutMs".*unknown/))
})

test("a read-only agent lists and reads resources", async () => {
  const url = await serve({
    "tools/list": () => ({ tools: [] }),
    "resources/list": () => ({ resources: [{ uri: "a://plan", name: "Plan" }] }),
    "resources/read": ({ uri }) => ({ contents: [{ uri, text: "Ship it" }] }),
  })
  const { call } = await connected({ s: { url } }, { permissions: "read-only" })
  expect((await call("mcp__s__list_resources", {})).text).toBe("a://plan: Plan")
  expect((await call("mcp__s__read_resource", { uri: "a://plan" })).text).toContain("Ship it")
})

test("many tools become a pair, which keeps each one's approval", async () => {
  const tools = Array.from({ length: 100 }, (_, n) => plain(`t${n}`, `${n === 7 ? "Refunds" : ""} ${"x".repeat(2000)}`))
  const url = await serve({ "tools/list": () => ({ tools }), "tools/call": (params) => say(JSON.stringify(params)) })
  const model = { ...obedient, options: { contextWindow: 200_000 } }
  const { agent, call, headers } = await connected(
    { s: { url, ask: ["t8"] } },
    { model, permissions: "workspace", interactive: false },
  )

  expect(JSON.parse((await call("mcp__search", { query: "refund" })).text).name).toBe("mcp__s__t7")
  expect((await call("mcp__call", { name: "mcp__s__t7", arguments: { a: 1 } })).text).toContain('{"a":1}')
  expect(await call("mcp__call", { name: "mcp__s__t8" })).toMatchObject(failure(/needs approval/))
  expect(await call("mcp__call", { name: "t9" })).toMatchObject(failure(/no tool named t9/))
  expect((await headers()).map(({ tools }) => tools.map(({ name }) => name))).toEqual([["mcp__call", "mcp__search"]])

  const child = await agent.spawn({ inherit: ["mcp__s__t1"] })
  expect((await call("mcp__search", { query: "refund" }, child)).text).toBe("No tool matches. These exist: mcp__s__t1")
})

test.each(["usual", "modern"])("a %s server's form is asked field by field, and replays", async (mood) => {
  const { agent, runtime } = await connected({ s: unruly(mood) }, { interactive: true })
  const sent = await ask(agent, [{ name: "mcp__s__order", input: {} }])
  for (const [shown, answer] of [
    [/How many\?\ncount/, "a few"],
    [/does not fit/, "3"],
    [/gift/, "yes"],
  ]) {
    await eventually(async () => expect((await agent.asks())[0].text).toMatch(shown))
    expect((await agent.status()).state).toBe("waiting")
    await agent.answer((await agent.asks())[0].id, answer)
  }
  await sent.result()

  const { content } = (await eventsOf(agent)).find(({ type }) => type === "tool.finished")
  expect(JSON.parse(textOf(content))).toEqual({ action: "accept", content: { count: 3, gift: true } })
  expect(await runtime.replay(agent.id)).toMatchObject({ divergences: [] })
})

test("a form is cancelled where nobody answers", async () => {
  const { call } = await connected({ s: unruly() }, { interactive: false })
  expect((await call("mcp__s__order", {})).text).toBe('{"action":"cancel"}')
})

test("a client's secret is not stored, so a refresh uses the one that has replaced it", async () => {
  let secret = "first-secret"
  const authorize = ({ url, headers }, response) => {
    if (url.startsWith("/.well-known")) return json(response, 404, {})
    if (url !== "/token") return headers.authorization !== `Bearer for-${secret}` && json(response, 401, {})
    return headers.authorization === `Basic ${btoa(`c:${secret}`)}`
      ? json(response, 200, { access_token: `for-${secret}`, refresh_token: "r", token_type: "Bearer" })
      : json(response, 401, { error: "invalid_client" })
  }
  const origin = await serve({ "tools/list": () => ({ tools: [] }) }, authorize)
  const signIns = fs.mkdtempSync(path.join(tmpdir(), "wakeline-sign-ins-"))
  onTestFinished(() => fs.rmSync(signIns, { recursive: true }))
  const server = () => ({ url: `${origin}/mcp`, oauth: { clientId: "c", clientSecret: secret } })
  const agree = (page, { searchParams } = new URL(page)) =>
    fetch(`${searchParams.get("redirect_uri")}?code=c&state=${searchParams.get("state")}`)

  await mcpLogin({ server: server(), signIns, open: agree })
  expect(fs.readFileSync(path.join(signIns, fs.readdirSync(signIns)[0]), "utf8")).not.toContain("client_secret")
  secret = "second-secret"
  const { agent } = await workbench({}, { use: [mcp({ servers: { s: server() }, signIns })] })
  expect(await warningsOf(agent)).toEqual([])
})

test("two agents refresh a rotating token once, and no token reaches the log", async () => {
  let issued = 0
  let valid
  const authorize = ({ url, headers }, response, body) => {
    const { pathname, searchParams } = new URL(url, origin)
    const form = new URLSearchParams(body)
    if (pathname.startsWith("/.well-known")) return json(response, 404, {})
    if (pathname === "/register") return json(response, 201, { ...JSON.parse(body), client_id: "c" })
    if (pathname === "/authorize") {
      const location = `${searchParams.get("redirect_uri")}?code=c&state=${searchParams.get("state")}`
      return response.writeHead(302, { location }).end()
    }
    if (pathname !== "/token") return headers.authorization !== `Bearer ${valid}` && json(response, 401, {})
    if (!form.has("code") && form.get("refresh_token") !== `refresh-${issued}`) {
      return json(response, 400, { error: "invalid_grant" })
    }
    valid = `access-token-${++issued}`
    return json(response, 200, { access_token: valid, refresh_token: `refresh-${issued}`, token_type: "Bearer" })
  }
  const origin = await serve(
    { "tools/list": () => ({ tools: [plain("who")] }), "tools/call": (_, { headers }) => say(headers.authorization) },
    authorize,
  )
  const signIns = fs.mkdtempSync(path.join(tmpdir(), "wakeline-sign-ins-"))
  onTestFinished(() => fs.rmSync(signIns, { recursive: true }))
  const server = { url: `${origin}/mcp` }
  const open = () => workbench({}, { use: [mcp({ servers: { s: server }, signIns })] })

  await mcpLogin({ server, signIns, open: fetch })
  const both = [await open(), await open()]
  valid = "expired"
  const results = await Promise.all(both.map(({ call }) => call("mcp__s__who", {})))
  expect(results.map(({ text }) => text)).toEqual(["Bearer [redacted secret]", "Bearer [redacted secret]"])
  expect(issued).toBe(2)
  expect(fs.readdirSync(signIns).map((file) => fs.statSync(path.join(signIns, file)).mode & 0o777)).toEqual([0o600])

  await mcpLogout({ server, signIns })
  expect(await both[0].call("mcp__s__who", {})).toMatchObject(failure(/did not run.*wakeline mcp login/))
})
