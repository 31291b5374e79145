import { expect, onTestFinished, test, vi } from "vitest"
import { chatHandler } from "wakeline/server"
import { call, define, gate, site, until } from "./site.ts"

const post = (...parts) => ({ id: "c", messages: [{ id: "m", role: "user", parts }] })
const text = (text) => ({ type: "text", text })
const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1 << 20)) })

test.each([
  ["not JSON", "", () => "{", 400, /not JSON/],
  ["not UTF-8", "", () => new Uint8Array([0x22, 0xff, 0x22]), 400, /UTF-8/],
  ["a deep list", "", () => `${"[".repeat(50_000)}${"]".repeat(50_000)}`, 400, /nests over/],
  ["endless", "", endless, 413, /over the limit/],
  ["without messages", "", () => ({ id: "c" }), 400, /"messages"/],
  ["with too long an id", "", () => ({ ...post(text("Hi")), id: "c".repeat(300) }), 400, /"id".*256/],
  ["blank", "", () => post(text(" ")), 400, /blank/],
  ["too long a message", "", () => post(text("a".repeat(17 << 20))), 413, /Send less/],
  ["of an unknown part", "", () => post({ type: "video" }), 400, /messages.0.parts.0.type/],
  ["with a file's address", "", () => post({ type: "file", url: "http://shop.test/a.png" }), 400, /data: URL/],
  ["with a ZIP file", "", () => post({ type: "file", url: "data:application/zip;base64,AA==" }), 400, /zip/],
  ["a run with no thread", "/ag-ui", () => ({ runId: "r", messages: [] }), 400, /threadId/],
  ["for no route", "/c/go", () => ({}), 404, /GET \/:id\/stream/],
  ["for a badly encoded id", "/%E0/stop", () => ({}), 400, /Percent-encode/],
])("a body that is %s is refused, and nothing is stored", async (_, path, body, status, cause) => {
  const app = await site()
  const response = await app.request("POST", path, body())
  expect([response.status, (await response.json()).message]).toEqual([status, expect.stringMatching(cause)])
  expect(await app.runtime.sessions()).toEqual([])
})

test("a post needs a user, and the type that no form can send", async () => {
  const app = await site()
  expect((await app.request("POST", "", post(text("Hi")), "")).status).toBe(401)
  const form = { method: "POST", headers: { "x-user": "ann" }, body: JSON.stringify(post(text("Hi"))) }
  expect((await app.handler(new Request("http://shop.test/api/chat", form))).status).toBe(415)
})

const fail = () => {
  throw new Error("SECRET")
}

test.each([
  ["authenticate", {}, { authenticate: fail }],
  ["params", {}, { params: fail }],
  ["a definition", fail, {}],
  ["mayApprove", { tools: [define("book", { approval: true })] }, { mayApprove: fail }],
])("what %s throws is told to the host and not to the browser", async (_, agent, options) => {
  const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {})
  onTestFinished(() => warned.mockRestore())
  const app = await site([[call("book")]], agent, options)
  const body = await (await app.request("POST", "", post(text("Hi")))).text()
  expect(body).toContain("The server failed")
  expect(body).not.toContain("SECRET")
  expect(warned.mock.calls.join()).toContain("SECRET")
})

test("an answer that is not the user's gives 403, and beside a new message is ignored", async () => {
  const app = await site([[call("refund")]], { tools: [define("refund", { approval: true })] })
  await (await app.request("POST", "", post(text("Hi")))).text()
  const asks = await app.runtime.asks()
  const answer = (payload, ...messages) => {
    const resume = [{ interruptId: asks[0].id, status: "resolved", payload }]
    return app.request("POST", "/ag-ui", { threadId: "c", runId: "r", messages, resume })
  }
  expect((await answer({ approved: false })).status).toBe(403)
  expect(await (await answer({ approved: true }, { id: "n", role: "user", content: "Go" })).text()).toContain(
    "FINISHED",
  )
  expect(await app.runtime.asks()).toEqual(asks)
})

test("a user cannot approve for the whole session", async () => {
  const app = await site([[call("book")]], { tools: [define("book", { approval: true })] }, { mayApprove: () => true })
  await (await app.request("POST", "", post(text("Hi")))).text()
  const resume = [{ interruptId: (await app.runtime.asks())[0].id, status: "resolved", payload: "session" }]
  expect((await app.request("POST", "/ag-ui", { threadId: "c", runId: "r", messages: [], resume })).status).toBe(400)
  expect(await app.runtime.asks()).toHaveLength(1)
})

test("a user lists and deletes only their own chats, and a delete ends the stream", async () => {
  const app = await site(["Old.", ["Half", gate()]], {}, { mayDelete: (id) => id === "c" })
  const named = { definition: "support", user: "ann" }
  await (await app.runtime.send(app.session, "followup", "SECRET", named)).result()
  const running = (await app.request("POST", "", post(text("Hi")))).text()
  await until(() => expect(app.requests).toHaveLength(2))

  expect(await (await app.request("GET", "", undefined, "bob")).json()).toEqual([])
  await app.request("DELETE", "/c", undefined, "bob")
  expect(await (await app.request("GET", "")).json()).toEqual([{ id: "c", title: "Hi", updated: expect.any(Number) }])
  expect(JSON.stringify(await app.history())).not.toContain("SECRET")

  expect([(await app.request("DELETE", "/d")).status, (await app.request("DELETE", "/c")).status]).toEqual([403, 204])
  expect(await running).toContain("[DONE]")
  expect(await app.runtime.sessions()).toEqual([])
})

test("a missing or misspelled option is named", async () => {
  const { runtime } = await site()
  expect(() => chatHandler({ runtime, definition: "support" })).toThrow(/needs authenticate/)
  expect(() => chatHandler({ runtime, definition: "support", mayAprove: () => true })).toThrow(/mayAprove/)
})

test("a send of the host's whose id is made from the session's is not taken for the user's", async () => {
  const app = await site()
  const named = { definition: "support", user: "ann" }
  await (await app.runtime.send(app.session, "steer", "SECRET", { id: `${app.session}/hello`, ...named })).result()
  await app.runtime.send(app.session, "inject", "SECRET", { id: `${app.session}/note` })
  expect(JSON.stringify([await app.history(), await (await app.request("GET", "")).json()])).not.toContain("SECRET")
})

test("the list of chats comes in pages, past the user's other sessions", async () => {
  const app = await site()
  for (const id of ["a", "b", "c"]) {
    await (await app.request("POST", "", { ...post(text("Hi")), id })).text()
    await app.runtime.agent({ id, user: "ann" })
  }
  const ids = async (query) => (await (await app.request("GET", query)).json()).map(({ id }) => id)
  expect([await ids("?limit=2"), await ids("?limit=2&after=b")]).toEqual([["c", "b"], ["a"]])
  for (const query of ["?limit=0", "?limit=many", "?limit=1001", "?after=gone"])
    expect((await app.request("GET", query)).status).toBe(400)
})
