// A scripted provider on loopback. It lives in the harness's process, so no contender pays for it.
import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import type { Dialect } from "../probe/host.ts"
import { resultOf } from "../probe/script.ts"
import { replyAt } from "./replies.ts"

export interface Server {
  /** Add `/N` for the base URL of a model that takes N steps. */
  readonly url: string
  readonly close: () => void
}

const DIALECTS: Readonly<Record<string, Dialect>> = {
  "v1/messages": "messages",
  "chat/completions": "chat",
  responses: "responses",
}

/** Every text in a body that begins as a result does, wherever its dialect puts it. */
const resultsIn = (value: unknown): ReadonlyArray<string> => {
  if (typeof value === "string") return value.startsWith("step-") ? [value] : []
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(resultsIn) : []
}

const refuse = (response: ServerResponse, status: number, message: string): void => {
  response.writeHead(status, { "content-type": "application/json" })
  response.end(JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } }))
}

const reply = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
  const [, steps, path = ""] = /^\/(\d+)\/([^?]*)/.exec(request.url ?? "") ?? []
  const dialect = DIALECTS[path]
  if (!dialect) return refuse(response, 404, "Only replies are served.")

  const results = resultsIn(await json(request))
  if (results.some((result, step) => result !== resultOf(step))) throw new Error("A result is missing or was changed.")

  // Each event is a chunk of its own, as a provider sends it.
  response.writeHead(200, { "content-type": "text/event-stream" })
  for (const event of replyAt(dialect, results.length, results.length >= Number(steps) - 1)) response.write(event)
  response.end()
}

export const serve = async (): Promise<Server> => {
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    reply(request, response).catch((error) => refuse(response, 400, String(error)))
  })

  await once(server.listen(0, "127.0.0.1"), "listening")
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() }
}
