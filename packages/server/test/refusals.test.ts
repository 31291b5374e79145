import { expect, test } from "vitest"
import { serve } from "wakeline/server"
import { checkHostAndOrigin } from "../src/access.ts"
import { start } from "./support.ts"

test("every route in the OpenAPI document but /health needs the token", async () => {
  const { call, server } = await start()
  const { paths } = (await call("GET", "/openapi.json", undefined, { authorization: "" })).body
  expect(Object.keys(paths)).toContain("/sessions/{id}/events")

  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods)) {
      for (const authorization of ["", `Bearer ${server.token}x`]) {
        const { status } = await call(method, path.replace(/\{\w+\}/g, "1"), undefined, { authorization })
        expect(status, `${method} ${path}`).toBe(path === "/health" ? 200 : 401)
      }
    }
  }
})

test.each([
  [{ host: "127.0.0.1:80" }, undefined],
  [{ host: "[::1]:7", origin: "http://[::1]:7" }, undefined],
  [{ host: "LOCALHOST:7", origin: "http://localhost:7" }, undefined],
  [{ host: "127.0.0.1:7", origin: "https://agents.example" }, undefined],
  [{ host: "agents.example" }, undefined],
  [{}, "Host"],
  [{ host: "localhost.other.example" }, "Host"],
  [{ host: "127.0.0.1.other.example", origin: "http://127.0.0.1.other.example" }, "Host"],
  [{ host: "localhost:7", origin: "http://localhost:8" }, "Origin"],
  [{ host: "localhost:7", origin: "null" }, "Origin"],
])("the headers %j are refused for: %s", (headers, fault) => {
  expect(checkHostAndOrigin(headers, "127.0.0.1", ["agents.example"])?.message.split(" ")[1]).toBe(fault)
})

test("Host and Origin are checked even with the token", async () => {
  const { call } = await start({ allowedHosts: ["Agents.Example:443"] })
  const status = async (headers) => (await call("GET", "/sessions", undefined, headers)).status

  expect(await status({ host: "other.example" })).toBe(403)
  expect(await status({ origin: "http://other.example" })).toBe(403)
  expect(await status({ host: "agents.example" })).toBe(200)
})

test("a bad request is told its cause, and changes nothing", async () => {
  const { call, post, get } = await start()
  await post("/sessions/s/inject", '\ufeff{"content":"a file with a BOM"}\r\n')
  const before = await get("/sessions")

  for (const [route, body, status, cause] of [
    ["POST /sessions/new/followup", "{", 400, "not JSON"],
    ["POST /sessions/new/followup", Buffer.from([0x22, 0xff, 0x22]), 400, "not UTF-8"],
    ["POST /sessions/new/followup", "[".repeat(1e5) + "]".repeat(1e5), 400, "nests over"],
    ["POST /sessions/new/followup", [], 400, "must be a JSON object"],
    ["POST /sessions/new/followup", undefined, 400, '"content": is missing'],
    ["POST /sessions/new/followup", { content: 7 }, 400, '"content": Expected string'],
    ["POST /sessions/new/followup", { content: [{ type: "text" }] }, 400, "content.0.text"],
    ["POST /sessions/new/followup", { content: " " }, 400, "blank"],
    ["POST /sessions/new/followup", { content: "hi", key: "k" }, 400, '"key": is unexpected'],
    ["POST /sessions/new/followup", { content: "hi", definition: "admin" }, 400, '"definition": is unexpected'],
    ["POST /sessions/new/steer", { content: "hi", params: { cwd: "/" } }, 400, '"params": is unexpected'],
    ["POST /sessions/a%00b/followup", { content: "hi" }, 400, "control characters"],
    ["POST /sessions/new/cancel", undefined, 404, 'no session "new"'],
    ["POST /sessions/s/fork", { at: 999 }, 400, "999"],
    ["GET /sessions/new/events", undefined, 404, 'no session "new"'],
    ["GET /sessions/s/events?after=-1", undefined, 400, '"after": Expected a whole number'],
    ["GET /sessions/s/events?folow=false", undefined, 400, '"folow": is unexpected'],
    ["GET /sessions/s/results/m", undefined, 404, 'no message "m"'],
    ["GET /sessions/s/requests/1", undefined, 404, "no request 1"],
    ["GET /sessions/%E0%A4", undefined, 404, "no route"],
    ["PUT /sessions", undefined, 404, "no route PUT /sessions"],
  ]) {
    const answer = await call(...route.split(" "), body)
    expect.soft(answer, route).toMatchObject({ status, body: { message: expect.stringContaining(cause) } })
  }
  expect(await get("/sessions")).toEqual(before)
  expect(before).toHaveLength(1)
})

test.each([
  ["by its stated length", { "content-length": "1001" }, "{"],
  ["as it arrives", {}, "x".repeat(1001)],
])("a body that is too large is refused %s, before its end", async (_, headers, beginning) => {
  const { begin } = await start({ maxBodyBytes: 1000 })
  const { sent, response } = begin("POST", "/sessions/s/followup", headers)
  sent.write(beginning)

  const answer = await response
  expect(answer.statusCode).toBe(413)
  expect(String(await answer.toArray())).toContain("1000 bytes")
  sent.destroy()
})

test("a server that offers no definition creates no session", async () => {
  const { post } = await start({ definition: undefined })
  expect((await post("/sessions/s/followup", { content: "hi" })).body.message).toContain("creates none")
})

test("a closed runtime is unavailable", async () => {
  const { runtime, post } = await start()
  await runtime.close()
  expect((await post("/sessions/s/followup", { content: "hi" })).status).toBe(503)
})

test("a server that cannot start says why", async () => {
  const { runtime, server } = await start()
  await expect(serve({ runtime, port: Number(new URL(server.url).port) })).rejects.toThrow("the port is in use")
  await expect(serve({ runtime, port: 70_000 })).rejects.toThrow("0 to 65535")
  await expect(serve({ runtime, port: 0, token: "" })).rejects.toThrow("not empty")
  await expect(serve({ runtime, port: 0, host: "" })).rejects.toThrow("is no host")

  const hostFunction = async () => void (await serve({ runtime, port: -1 }))
  await expect(hostFunction()).rejects.toHaveProperty("stack", expect.stringContaining("hostFunction"))
})

test("no CORS header is sent, not even to an allowed origin", async () => {
  const { begin } = await start({ allowedHosts: ["agents.example"] })
  const { sent, response } = begin("GET", "/sessions", { origin: "https://agents.example" })
  sent.end()
  const { statusCode, headers } = (await response).resume()
  expect([statusCode, Object.keys(headers).filter((name) => name.startsWith("access-control"))]).toEqual([200, []])
})
