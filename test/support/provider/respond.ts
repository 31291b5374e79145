import type { ServerResponse } from "node:http"
import type { Dialect } from "./dialect.ts"
import type { Received, Scripted, ScriptedError, ScriptedReply } from "./script.ts"

const PING_EVERY_MS = 20

export const sendJson = (response: ServerResponse, status: number, value: object, headers = {}): void => {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value))
}

export const sendError = (response: ServerResponse, dialect: Dialect, error: ScriptedError): void =>
  sendJson(response, error.status, dialect.errorBody(error), error.headers)

const stream = async (response: ServerResponse, dialect: Dialect, request: Received, reply: ScriptedReply) => {
  const { content, ending } = dialect.frames(reply, request.body, request)
  const whole = [...content, ...ending]

  response.writeHead(200, { "content-type": "text/event-stream" })
  for (const frame of reply.fault ? whole.slice(0, reply.faultAfter ?? content.length) : whole) {
    if (reply.beforeFrame) await reply.beforeFrame(frame)
    response.write(frame)
  }

  switch (reply.fault) {
    case "reset":
      response.write(dialect.pingFrame, () => response.destroy())
      return
    case "stall": {
      const pinging = setInterval(() => response.write(dialect.pingFrame), PING_EVERY_MS)
      await request.closed
      return clearInterval(pinging)
    }
    case "overloaded":
      response.end(dialect.overloadedFrame)
      return
    default:
      response.end()
  }
}

/** Sends what the script said. */
export const respond = async (response: ServerResponse, dialect: Dialect, request: Received, scripted: Scripted) => {
  if (typeof scripted === "string") await stream(response, dialect, request, { text: scripted })
  else if ("raw" in scripted) response.writeHead(scripted.status ?? 200).end(scripted.raw)
  else if ("status" in scripted) sendError(response, dialect, scripted)
  else await stream(response, dialect, request, scripted)
}
