// A scripted provider on loopback. It speaks the real wire formats and refuses what the real APIs refuse.
import { EventEmitter, once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { text } from "node:stream/consumers"
import { anthropicDialect, modelInfo } from "./anthropic/dialect.ts"
import { overview, sequence, tokensIn } from "./conversation.ts"
import type { Dialect } from "./dialect.ts"
import { chatDialect } from "./openai/chat.ts"
import { responsesDialect } from "./openai/responses.ts"
import { respond, sendError, sendJson } from "./respond.ts"
import { violations } from "./rules.ts"
import type { ProviderOptions, Received, Script, ScriptedError } from "./script.ts"

export { onlyGrows } from "./conversation.ts"
export type * from "./script.ts"

const MAX_BODY_BYTES = 32 * 1024 * 1024

export interface Provider {
  /** The base URL, without `/v1`. */
  readonly url: string
  /** The requests that reached the script. */
  readonly requests: ReadonlyArray<Received>
  /** Why each invalid request was refused, and what a script threw. Most tests expect none. */
  readonly refusals: ReadonlyArray<string>
  /** The tokens of each request that did not fit the window. */
  readonly overflows: ReadonlyArray<number>
  /** The ids that the models endpoint was asked about. */
  readonly lookups: ReadonlyArray<string>
  /** The nth request, counting from 1, once it has arrived. */
  readonly request: (n: number) => Promise<Received>
  readonly close: () => Promise<void>
}

/** Starts a provider that answers each valid request as `script` says. */
export const startProvider = async (script: Script, options: ProviderOptions = {}): Promise<Provider> => {
  const { contextWindow = 1_000_000, apiKey } = options
  const dialects: readonly [Dialect, ...Array<Dialect>] = [anthropicDialect(), chatDialect(options), responsesDialect()]
  const play = typeof script === "function" ? script : ({ n }: Received) => script[n - 1] ?? "done"

  const requests: Array<Received> = []
  const refusals: Array<string> = []
  const overflows: Array<number> = []
  const lookups: Array<string> = []
  const arrivals = new EventEmitter().setMaxListeners(0)

  const refusal = (message: string, status = 400): ScriptedError => {
    refusals.push(message)
    return { status, message }
  }

  const answer = async (dialect: Dialect, incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const closed = new Promise<void>((resolve) => response.once("close", resolve))
    const raw = await text(incoming)
    if (Buffer.byteLength(raw) > MAX_BODY_BYTES) {
      return sendError(response, dialect, refusal("Request exceeds the maximum allowed number of bytes.", 413))
    }

    const body = JSON.parse(raw)
    const conversation = dialect.read(body)
    const [violation] = options.lenient
      ? []
      : [...violations(body, conversation), ...dialect.violations(body, conversation)]
    if (violation) return sendError(response, dialect, refusal(violation))

    const tokens = sequence(conversation).reduce<number>((sum, item) => sum + tokensIn(item), 0)
    if (tokens > contextWindow) {
      overflows.push(tokens)
      return sendError(response, dialect, dialect.overflow(tokens, contextWindow))
    }

    const wire = { dialect: dialect.name, headers: incoming.headers, raw, body, closed }
    const request = { n: requests.length + 1, ...wire, conversation, tokens, ...overview(conversation) }
    requests.push(request)
    arrivals.emit(String(request.n), request)
    await respond(response, dialect, request, await play(request))
  }

  const describeModel = (path: string, response: ServerResponse): void => {
    const id = decodeURIComponent(/^\/v1\/models\/(.+)/.exec(path)?.[1] ?? "")
    if (id) lookups.push(id)
    if (!id || options.modelInfo === false) sendError(response, dialects[0], { status: 404, message: "Not found" })
    else sendJson(response, 200, { ...modelInfo(id, contextWindow), ...options.modelInfo })
  }

  const server = createServer(async (incoming, response) => {
    const path = incoming.url ?? ""
    const dialect = dialects.find((candidate) => candidate.path === path.replace(/\?beta=true$/, ""))
    const fail = (error: ScriptedError) => sendError(response, dialect ?? dialects[0], error)
    try {
      const admitted = apiKey === undefined || incoming.headers.authorization === `Bearer ${apiKey}`
      if (!admitted) fail({ status: 401, message: "Invalid API key" })
      else if (dialect) await answer(dialect, incoming, response)
      else if (options.pages?.[path]) sendJson(response, 200, options.pages[path])
      else describeModel(path, response)
    } catch (error) {
      // A client that was killed while it sent its request has done nothing wrong.
      if (!incoming.complete) return
      const refused = refusal(String(error))
      if (response.headersSent) response.destroy()
      else fail(refused)
    }
  })
  await once(server.listen(0, "127.0.0.1"), "listening")

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    refusals,
    overflows,
    lookups,
    request: async (n) => requests[n - 1] ?? (await once(arrivals, String(n)))[0],
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  }
}
