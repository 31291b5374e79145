// How requests are encoded and sent, on loopback.
import { once } from "node:events"
import { createServer } from "node:http"
import { text } from "node:stream/consumers"
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { anthropic, openai } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { chunk } from "../../../test/support/provider/openai/chat.ts"
import { anthropicBody } from "../src/model/anthropic/body.ts"
import { encode } from "../src/model/encode.ts"
import { chatBody } from "../src/model/openai/chat-body.ts"
import { responsesBody } from "../src/model/openai/responses-body.ts"
import { ask, open } from "./support.ts"

const said = (words) => [{ type: "text", text: words }]

const requestOf = (messages) => ({
  purpose: "reply",
  model: { provider: "any", id: "m", options: { body: { temperature: 0, stream_options: null } }, discovered: {} },
  system: "Be brief",
  tools: [],
  renderer: 2,
  messages,
})

const stepOf = (n, input = { a: n, b: [n] }) => [
  { role: "assistant", content: [{ type: "call", id: `call_${n}`, name: "look", input }] },
  { role: "tool", call: `call_${n}`, isError: false, content: said(`"é😀\ud800" ${n}`) },
  ...(n % 3 === 0 ? [{ role: "user", content: said("and this") }] : []),
]

describe.each([
  ["messages", anthropicBody],
  ["messages", chatBody],
  ["input", responsesBody],
])("an encoded body (%#)", (list, bodyOf) => {
  const encoded = (messages) => {
    const request = requestOf(messages)
    const pieces = encode(request, bodyOf(request), list)
    expect(Buffer.concat(pieces.map((piece) => Buffer.from(piece))).toString()).toBe(JSON.stringify(bodyOf(request)))
    return pieces
  }
  const first = { role: "user", content: said("Go") }
  const steps = Array.from({ length: 40 }, (_, n) => stepOf(n))

  test("is the body's JSON at each step, and shares its beginning with the one before", () => {
    const bodies = steps.map((_, n) => encoded([first, ...steps.slice(0, n).flat()]))
    expect(bodies.at(-1)[1]).toBeInstanceOf(Buffer)
    expect(bodies.at(-1)[1]).toBe(bodies.at(-2)[1])
  })

  test.each([{ a: 1, b: [2] }, { b: [1], a: 1 }, { a: 1 }, { a: 1, b: [1], c: 1 }, { a: 1, b: { 0: 1 } }])(
    "takes nothing from an earlier one whose call differs from %j",
    (input) => {
      encoded([first, ...steps.flat()])
      encoded([first, ...steps.with(1, stepOf(1, input)).flat()])
    },
  )
})

/** A server whose `answer` gets each POST, with its body. */
const serving = async (answer) => {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") answer(request, response, await text(request))
    else response.writeHead(404).end()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

const REPLY = chunk({ content: "é" }) + chunk({}, "stop")
const turnOn = async (model) => ask(await (await open({ db: ":memory:", model })).agent({ policy: { maxRetries: 0 } }))

test("a redirect is followed with the same body", async () => {
  const bodies = []
  const baseURL = await serving(({ url }, response, body) => {
    bodies.push(body)
    if (url === "/moved") response.end(REPLY)
    else response.writeHead(307, { location: "/moved" }).end("Moved")
  })

  expect(await turnOn(openai({ baseURL, model: "m" }))).toMatchObject({ text: "é" })
  expect(bodies).toEqual([expect.stringContaining('"messages"'), bodies[0]])
})

test("a redirect to another origin is followed without the key", async () => {
  const keys = []
  const location = await serving(({ headers }, response) => {
    keys.push(headers.authorization)
    response.end(REPLY)
  })
  const baseURL = await serving(({ headers }, response) => {
    keys.push(headers.authorization)
    response.writeHead(308, { location }).end()
  })

  expect(await turnOn(openai({ baseURL, model: "m", apiKey: "key" }))).toMatchObject({ text: "é" })
  expect(keys).toEqual(["Bearer key", undefined])
})

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("a reply and a refusal are read though a gateway applies %s", async (encoding, compress) => {
  const answers = [
    [200, REPLY],
    [400, '{"error":{"message":"Not today"}}'],
  ]
  const baseURL = await serving((_, response) => {
    const [status, body] = answers.shift()
    response.writeHead(status, { "content-encoding": encoding }).end(compress(body))
  })

  expect(await turnOn(openai({ baseURL, model: "m" }))).toMatchObject({ text: "é" })
  expect((await turnOn(openai({ baseURL, model: "m" }))).error).toContain("Not today")
})

test("a stream with CRLF is read a byte at a time", async () => {
  const baseURL = await serving((_, response) => {
    for (const byte of Buffer.from(REPLY.replaceAll("\n", "\r\n"))) response.write(Buffer.of(byte))
    response.end()
  })
  expect(await turnOn(openai({ baseURL, model: "m" }))).toMatchObject({ text: "é" })
})

test.each([anthropic, openai])(
  "a global fetch that the host has replaced gets each body as text (%#)",
  async (make) => {
    const fetch = vi.fn(async () => Response.json({}, { status: 400 }))
    vi.stubGlobal("fetch", fetch)
    onTestFinished(() => void vi.unstubAllGlobals())

    await turnOn(make({ baseURL: await serving((_, response) => response.end()), model: "m", apiKey: "key" }))
    expect(JSON.parse(fetch.mock.lastCall[1].body)).toMatchObject({ model: "m" })
  },
)

test("Node's own fetch is passed by, and a stream that cannot be read is hung up on", async () => {
  let seen
  const baseURL = await serving(({ headers }, response) => {
    seen = { headers, closed: once(response, "close") }
    response.write("data: {not JSON\n\n")
  })

  expect(await turnOn(openai({ baseURL, model: "m" }))).toMatchObject({ reason: "failed" })
  expect(seen.headers).toMatchObject({ "accept-encoding": "identity", "content-type": "application/json" })
  await seen.closed
})

test("a script that is no function is refused at once", () => {
  expect(() => scriptedModel(["Done"])).toThrow("must be a function")
})
