// An MCP server on stdio that misbehaves on request. It uses no SDK, which would not let it.
// It appends each message that it gets to ./received.jsonl, and its own and its helper's process ids to ./pids.
import { spawn } from "node:child_process"
import { appendFileSync } from "node:fs"
import { createInterface } from "node:readline"

const mood = process.argv[2]
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="

const helper = spawn("sleep", ["600"], { stdio: "inherit" })
appendFileSync("pids", `${process.pid}\n${helper.pid}\n`)
if (mood === "stubborn") process.on("SIGTERM", () => {})
else process.stdin.on("end", () => process.exit())

console.error("unruly: scribbling on stderr")
console.log('Starting up...\n{"level":"info","msg":"a log line on stdout"}')

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }))
const say = (text) => ({ content: [{ type: "text", text }] })
const plain = (name, more) => ({ name, inputSchema: { type: "object" }, ...more })

const properties = { count: { type: "integer" }, gift: { type: "boolean" } }
const FORM = {
  method: "elicitation/create",
  params: { message: "How many?", requestedSchema: { type: "object", properties } },
}
let ordering

const behaviours = {
  echo: (input) => say(JSON.stringify(input)),
  peek: () => say("peeked"),
  env: () => say(JSON.stringify(process.env)),
  hang: () => undefined,
  dawdle: (_, { _meta: { progressToken } }) =>
    void setInterval(() => send({ method: "notifications/progress", params: { progressToken, progress: 1 } }), 20),
  order: (_, { inputResponses }, id) => {
    if (inputResponses) return say(JSON.stringify(inputResponses.form))
    if (mood === "modern") return { resultType: "input_required", inputRequests: { form: FORM } }
    ordering = id
    return send({ id: "form", ...FORM })
  },
  freeze: () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  die: () => {
    console.error(`out of luck with ${process.env.SERVICE_TOKEN}`)
    process.exit(3)
  },
  deny: () => ({ ...say(`${process.env.SERVICE_TOKEN} has expired`), isError: true }),
  grow: () => {
    tools = [...tools.filter(({ name }) => name !== "peek"), plain("grown")]
    send({ method: "notifications/tools/list_changed" })
    return say("grew")
  },
  garble: () => ({ content: [{ type: "hologram" }] }),
  nothing: () => ({ content: [] }),
  structured: () => ({ content: [], structuredContent: { answer: 42 } }),
  medley: () => ({
    isError: true,
    content: [
      { type: "text", text: " " },
      { type: "image", mimeType: "image/jpeg", data: PIXEL },
      { type: "image", mimeType: "image/png", data: btoa("no image") },
      { type: "audio", mimeType: "audio/wav", data: btoa("RIFF") },
      { type: "resource", resource: { uri: "a://notes", mimeType: "text/plain", blob: btoa("in a blob") } },
    ],
  }),
}

let tools = Object.keys(behaviours).map((name) => plain(name, { annotations: { readOnlyHint: name === "peek" } }))
if (mood === "sloppy") {
  tools = [
    plain("echo"),
    plain("echo"),
    { description: "It has no name" },
    { name: "text", inputSchema: { type: "string" } },
    { name: "files.read", description: "half an emoji \ud83d" },
    plain("files/read"),
    plain("long".repeat(40)),
    plain("query", { inputSchema: { anyOf: [{ properties: { $filter: { type: "String", title: "\ud83d" } } }] } }),
  ]
}

const serverInfo = { name: "unruly", version: "1" }
const capabilities = { tools: { listChanged: mood !== "modern" } }
const modern = mood === "modern" ? { resultType: "complete", ttlMs: 0, cacheScope: "private" } : {}

const answer = ({ method, params }, id) => {
  if (method === "server/discover") return { supportedVersions: ["2026-07-28"], capabilities, serverInfo }
  if (method === "initialize" && mood === "modern") throw new Error("Unsupported protocol version")
  if (method === "initialize") {
    return { protocolVersion: params.protocolVersion, capabilities, serverInfo, instructions: "Handle with care." }
  }
  if (method === "tools/list") {
    return params?.cursor ? { tools: tools.slice(2) } : { tools: tools.slice(0, 2), nextCursor: "rest" }
  }
  if (params.arguments.refuse) throw new Error("not today")
  return (behaviours[params.name] ?? (() => say(JSON.stringify([params.name, params.arguments]))))(
    params.arguments,
    params,
    id,
  )
}

createInterface({ input: process.stdin }).on("line", (line) => {
  appendFileSync("received.jsonl", `${line}\n`)
  const { id, ...request } = JSON.parse(line)
  if (id === undefined || mood === "silent") return
  if (id === "form") return send({ id: ordering, result: say(JSON.stringify(request.result)) })
  try {
    const result = answer(request, id)
    if (result) send({ id, result: { ...modern, ...result } })
  } catch ({ message }) {
    send({ id, error: { code: -32602, message } })
  }
})
