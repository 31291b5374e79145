// A support bot with a session for each ticket. It keeps no state of its own, so it may be killed at any moment.
import { once } from "node:events"
import { createServer, type IncomingMessage } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import {
  type AgentOptions,
  createRuntime,
  type Extension,
  InvalidInput,
  type Model,
  tool,
  UnknownSession,
} from "wakeline"
import { z } from "zod"

export interface BotOptions {
  readonly db: string
  readonly model: Model
  /** The URL of the shop's API, which acts once for each idempotency key. */
  readonly shop: string
  readonly port: number
}

const SYSTEM = "You answer a shop's support tickets, briefly and kindly. Refund an order that arrived broken."
const APOLOGY = "Sorry, I cannot help with this. A colleague will take over."

const Message = z.object({ id: z.string(), ticket: z.string(), text: z.string() })
const Decision = z.object({ ticket: z.string(), ask: z.string(), approved: z.boolean() })

const supportAgent = (shop: string, ticket: string): AgentOptions => {
  /** The key comes from the log, so a request that is repeated after a kill has the same one. */
  const post = async (path: string, key: string | number, body: object, signal: AbortSignal): Promise<void> => {
    const response = await fetch(new URL(path, shop), {
      method: "POST",
      headers: { "content-type": "application/json", "idempotency-key": encodeURIComponent(`${ticket}:${key}`) },
      body: JSON.stringify({ ticket, ...body }),
      signal,
    })
    if (!response.ok) throw new Error(`The shop answered ${response.status} to ${path}.`)
  }

  const refund = tool({
    name: "refund",
    description: "Pay a customer back for an order",
    input: z.object({ order: z.string(), dollars: z.number().positive() }),
    approval: ({ order, dollars }) => `Refund $${dollars} for order ${order}?`,
    idempotent: true,
    run: async (input, { callId, signal }) => {
      await post("/refunds", callId, input, signal)
      return "The refund is paid."
    },
  })

  const outbox: Extension = (ctx) =>
    ctx.subscribe({
      name: "outbox",
      types: ["ask.opened", "turn.ended"],
      handle: (event, signal) =>
        event.type === "ask.opened"
          ? post("/approvals", event.seq, { ask: event.id, text: event.text }, signal)
          : post("/replies", event.seq, { text: event.reason === "completed" ? event.text : APOLOGY }, signal),
    })

  return { system: SYSTEM, tools: [refund], use: [outbox], limits: { steps: 10 } }
}

/** Serves the shop's webhooks on loopback until SIGINT or SIGTERM. */
export const serve = async ({ db, model, shop, port }: BotOptions): Promise<void> => {
  const runtime = await createRuntime({
    db,
    model,
    agents: { support: (_params, ticket) => supportAgent(shop, ticket) },
    resume: true,
  })

  // Each webhook is answered after its commit, and a repeat of one changes nothing.
  const route = async (request: IncomingMessage): Promise<[status: number, text: string]> => {
    if (request.method === "POST" && request.url === "/messages") {
      const { id, ticket, text } = Message.parse(await json(request))
      const { outcome } = await runtime.send(ticket, "followup", text, { id, definition: "support" })
      return [202, outcome]
    }
    if (request.method === "POST" && request.url === "/decisions") {
      const { ticket, ask, approved } = Decision.parse(await json(request))
      const wasOpen = await runtime.using(ticket, (agent) => agent.answer(ask, approved))
      return [200, wasOpen ? "answered" : "not open"]
    }
    return [404, "POST to /messages or /decisions."]
  }

  const server = createServer(async (request, response) => {
    const [status, text] = await route(request).catch(refusal)
    response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`)
  })
  await once(server.listen(port, "127.0.0.1"), "listening")
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`)

  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")])
  server.close()
  await runtime.close({ drainMs: 10_000 })
}

/** A 4xx tells the sender to give up, and a 503 to send the webhook again. */
const refusal = (error: Error): [status: number, text: string] => {
  const isFinal = [SyntaxError, z.ZodError, InvalidInput, UnknownSession].some((kind) => error instanceof kind)
  return [isFinal ? 400 : 503, error.message]
}
