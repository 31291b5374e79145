// A scripted Messages API on loopback. It lives in the harness's process, so no contender pays for it.
import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import type Anthropic from "@anthropic-ai/sdk"
import { ANSWER, resultOf, TOOL } from "../probe/script.ts"

export interface Server {
  /** Add `/N` for the base URL of a model that takes N steps. */
  readonly url: string
  /** When each request for a reply arrived, by `performance.now()`. */
  readonly arrivals: ReadonlyArray<number>
  readonly close: () => void
}

const resultsIn = ({ messages }: Anthropic.MessageCreateParams): ReadonlyArray<unknown> =>
  messages
    .flatMap(({ content }) => (typeof content === "string" ? [] : content))
    .filter((block) => block.type === "tool_result")
    .map(({ content }) => (Array.isArray(content) && content[0]?.type === "text" ? content[0].text : content))

const eventsOf = (
  model: string,
  step: number,
  isLast: boolean,
): ReadonlyArray<{ type: string; [key: string]: unknown }> => {
  const usage = { input_tokens: 300 * step, output_tokens: 20 }
  const message = {
    id: `msg_${step}`,
    type: "message",
    role: "assistant",
    model,
    content: [],
    stop_reason: null,
    usage,
  }
  const [block, delta] = isLast
    ? [
        { type: "text", text: "" },
        { type: "text_delta", text: ANSWER },
      ]
    : [
        { type: "tool_use", id: `toolu_${step}`, name: TOOL.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify({ n: step }) },
      ]

  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isLast ? "end_turn" : "tool_use", stop_sequence: null }, usage },
    { type: "message_stop" },
  ]
}

const refuse = (response: ServerResponse, status: number, message: string): void => {
  response.writeHead(status, { "content-type": "application/json" })
  response.end(JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } }))
}

const reply = async (request: IncomingMessage, response: ServerResponse, steps: number): Promise<void> => {
  const body = (await json(request)) as Anthropic.MessageCreateParams
  const results = resultsIn(body)
  if (!body.stream) throw new Error("Every contender must stream.")
  if (results.some((result, n) => result !== resultOf(n))) throw new Error("A result is missing or was changed.")

  response.writeHead(200, { "content-type": "text/event-stream" })
  const events = eventsOf(body.model, results.length, results.length >= steps - 1)
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""))
}

export const serve = async (): Promise<Server> => {
  const arrivals: Array<number> = []
  const server = createServer((request, response) => {
    const steps = /^\/(\d+)\/v1\/messages\b/.exec(request.url ?? "")?.[1]
    if (steps === undefined) return refuse(response, 404, "Only messages are served.")
    arrivals.push(performance.now())
    reply(request, response, Number(steps)).catch((error) => refuse(response, 400, String(error)))
  })

  await once(server.listen(0, "127.0.0.1"), "listening")
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, arrivals, close: () => server.close() }
}
