// An app with a chat handler and a scripted model, and the real clients that talk to it.
import { HttpAgent } from "@ag-ui/client"
import { Chat } from "@ai-sdk/react"
import { DefaultChatTransport } from "ai"
import { onTestFinished, vi } from "vitest"
import { createRuntime, defineModel, tool } from "wakeline"
import { chatHandler } from "wakeline/server"

const API = "http://shop.test/api/chat"
const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }

export const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 })

export const define = (name, options = {}) =>
  tool({ name, description: name, input: { type: "object", properties: {} }, run: () => `${name} ran`, ...options })

export const call = (name, input = {}) => ({ type: "call", id: "", name, input })

/** A piece of a reply that holds the model until `open`. */
export const gate = () => {
  let open = () => {}
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return Object.assign(() => opened, { open })
}

/** Each reply is a list of pieces: text to stream, a block, an error to throw, or a gate. */
const scripted = (replies, requests) =>
  defineModel({
    provider: "scripted",
    id: "chat",
    contextWindow: 1e9,
    files: true,
    generate: async (request, { onDelta }) => {
      let text = ""
      const blocks = []
      for (const piece of [replies[requests.push(request) - 1] ?? "done"].flat()) {
        if (piece instanceof Error) throw piece
        if (typeof piece === "function") await piece()
        else if (typeof piece === "object") blocks.push(piece)
        else {
          text += piece
          onDelta("text.delta", piece)
        }
      }
      return { content: [...(text ? [{ type: "text", text }] : []), ...blocks], stop: "end", usage }
    },
  })

export const site = async (replies = [], agent = {}, { db = ":memory:", ...options } = {}) => {
  const requests = []
  const runtime = await createRuntime({
    db,
    model: scripted(replies, requests),
    agents: { support: agent },
  })
  onTestFinished(() => runtime.close())
  const authenticate = (request) => request.headers.get("x-user")
  const handler = chatHandler({ runtime, definition: "support", authenticate, ...options })

  const fetchAs = (user) => (url, init) => {
    const request = new Request(url, init)
    request.headers.set("x-user", user)
    return handler(request)
  }
  const request = (method, path, body, user = "ann") =>
    fetchAs(user)(API + path, {
      method,
      headers: { "content-type": "application/json" },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      duplex: "half",
    })
  const transport = new DefaultChatTransport({ api: API, fetch: fetchAs("ann") })
  return {
    runtime,
    handler,
    requests,
    request,
    session: handler.sessionId("ann", "c"),
    history: async () => (await request("GET", "/c/messages")).json(),
    useChat: (init = {}) => new Chat({ id: "c", transport, ...init }),
    agUi: () => new HttpAgent({ url: `${API}/ag-ui`, threadId: "c", fetch: fetchAs("ann") }),
  }
}

/** `UIMessage`s in a line each. */
export const lines = (messages) =>
  messages
    .map(({ role, parts }) => {
      const shown = parts.filter(({ type }) => type !== "step-start" && type !== "data-ask")
      return `${role}: ${shown.map((part) => part.text ?? `[${part.type} ${part.state ?? part.mediaType}]`).join("")}`
    })
    .filter((line) => line !== "assistant: ")
