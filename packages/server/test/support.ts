// A real server on loopback, over a real SQLite file. Only the model is scripted.
import { mkdtempSync, rmSync } from "node:fs"
import { type IncomingMessage, type RequestOptions, request } from "node:http"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { onTestFinished } from "vitest"
import { createRuntime, textOf, tool } from "wakeline"
import { serve } from "wakeline/server"
import { scriptedModel } from "wakeline/testing"

export const deploy = tool({
  name: "deploy",
  description: "Deploy",
  input: { type: "object" },
  approval: true,
  run: () => "deployed",
})

/** The scripted model never answers "hang", needs an approval for "deploy", has a child "delegate", and else echoes. */
const model = scriptedModel(({ messages }) => {
  const text = textOf(messages.at(-1).content)
  if (text === "hang") return new Promise(() => {})
  if (text === "delegate") return { calls: [{ name: "task", input: { prompt: "deploy" } }] }
  return /\bdeploy\b/.test(text) ? { calls: [{ name: "deploy", input: { branch: "main" } }] } : `echo ${text}`
})

export const newDatabase = () => {
  const directory = mkdtempSync(join(tmpdir(), "wakeline-server-"))
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }))
  return join(directory, "sessions.db")
}

export const openRuntime = async (db, options = {}) => {
  const runtime = await createRuntime({
    db,
    model,
    durability: "process",
    agents: { bot: { tools: [deploy] } },
    ...options,
  })
  onTestFinished(() => runtime.close())
  return runtime
}

/** Server-sent events as `{ id, event }`, read no faster than they are asked for. */
export async function* frames(response: IncomingMessage) {
  let id: string | undefined
  for await (const line of createInterface({ input: response })) {
    if (line.startsWith("id: ")) id = line.slice(4)
    if (line.startsWith("data: ")) yield { id, event: JSON.parse(line.slice(6)) }
    if (line === "") id = undefined
  }
}

/** Reads through the first event of this type, or to the end. */
export const readUntil = async (stream: ReturnType<typeof frames>, type?: string) => {
  const read = []
  for (let next = await stream.next(); !next.done; next = await stream.next()) {
    read.push(next.value)
    if (next.value.event.type === type) break
  }
  return read
}

/** A client of the server at `url`. A body that is text or bytes is sent as it is. */
export const client = (url: string, token: string) => {
  const begin = (method: string, path: string, headers: RequestOptions["headers"] = {}) => {
    const sent = request(url + path, {
      method,
      agent: false,
      headers: { authorization: `Bearer ${token}`, ...headers },
    })
    const response = new Promise<IncomingMessage>((resolve, reject) => sent.on("response", resolve).on("error", reject))
    return { sent, response }
  }
  const open = (path: string, headers = {}) => {
    const { sent, response } = begin("GET", path, headers)
    sent.end()
    return response
  }
  const call = async (method: string, path: string, body?: unknown, headers = {}) => {
    const { sent, response } = begin(method, path, headers)
    sent.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body))
    const answer = await response
    const text = Buffer.concat(await answer.toArray()).toString()
    return { status: answer.statusCode, body: text ? JSON.parse(text) : undefined, text }
  }
  const get = async (path: string) => (await call("GET", path)).body
  const post = (path: string, body?: unknown) => call("POST", path, body)
  const events = async (path: string, headers = {}) => frames(await open(path, headers))
  return { begin, open, call, get, post, events }
}

export const start = async ({ db = newDatabase(), runtime: runtimeOptions = {}, ...options } = {}) => {
  const runtime = await openRuntime(db, runtimeOptions)
  const server = await serve({ runtime, port: 0, definition: "bot", ...options })
  onTestFinished(() => server.close())
  return { db, runtime, server, ...client(server.url, server.token) }
}
