// The HTTP proxy that is a sandboxed command's only way to the network. It never looks inside TLS.
import { lookup } from "node:dns/promises"
import { once } from "node:events"
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http"
import { connect, type ListenOptions, type Socket } from "node:net"
import { type Duplex, pipeline } from "node:stream"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { ToolError } from "../../tool-error.ts"
import { allowsAddress, type HostRule, parseHost, rulesFor } from "./hosts.ts"

/** Where a proxy listens: the path of a Unix socket, or a port on loopback. */
export type ProxyAddress = string | number

/** Connects to `host:port`, or rejects. */
type Dial = (authority: string) => Promise<Socket>

class Refused extends Error {}

/** Starts a proxy to the hosts that `rules` name. It closes with the scope, and so do its connections. */
export const startProxy = Effect.fnUntraced(function* (
  rules: ReadonlyArray<HostRule>,
  where: ListenOptions,
  onRefusal: (what: string) => void,
): Effect.fn.Return<ProxyAddress, ToolError, Scope.Scope> {
  const sockets = new Set<Socket>()
  const track = (socket: Socket): Socket => {
    sockets.add(socket)
    // Whoever uses a socket hears of its failure as its end.
    return socket.on("error", () => {}).once("close", () => sockets.delete(socket))
  }

  const dial: Dial = async (authority) => {
    const refuse = (what: string): never => {
      onRefusal(what)
      throw new Refused(`The sandbox does not allow ${what}.`)
    }
    const { host, port } = parseHost(authority) ?? {}
    // A name is looked up only once it is allowed, since a DNS query can carry data out too.
    if (!host || !port || rulesFor(rules, { host, port }).length === 0) return refuse(authority)

    const found = await lookup(host, { all: true })
    const allowed = found.filter(({ address }) => allowsAddress(rules, { host, port }, address))
    if (allowed.length === 0) return refuse(`${authority} at the internal address ${found[0]?.address}`)
    if (!server.listening) throw new Error("The command has ended.")

    // The addresses that were checked are the ones that are used. A second lookup could give others.
    const options = { host, port, autoSelectFamily: true, allowHalfOpen: true }
    const socket = track(connect({ ...options, lookup: (_host, _options, done) => done(null, allowed) }))
    await once(socket, "connect")
    return socket
  }

  const server = createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(dial, incoming, response).catch((error) => response.writeHead(statusOf(error)).end(`${error}\n`))
  })
  server.on("connection", track).on("connect", ({ url = "" }, client, head) => {
    tunnel(dial, url, client, head).catch((error) => client.end(`HTTP/1.1 ${statusOf(error)} Not connected\r\n\r\n`))
  })

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      server.close()
      for (const socket of sockets) socket.destroy()
    }),
  )
  yield* Effect.tryPromise({
    try: () => once(server.listen(where), "listening"),
    catch: (error) => new ToolError(`The sandbox's proxy could not start (${error}). Tell the user.`),
  })
  const address = server.address() ?? ""
  return typeof address === "string" ? address : address.port
})

const statusOf = (error: unknown): number => (error instanceof Refused ? 403 : 502)

const tunnel = async (dial: Dial, authority: string, client: Duplex, head: Buffer): Promise<void> => {
  const upstream = await dial(authority)
  client.write("HTTP/1.1 200 Connected\r\n\r\n")
  upstream.write(head)
  pipeline(client, upstream, client, () => {})
}

const forward = async (dial: Dial, incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
  const { protocol, host, hostname, port, pathname, search } = new URL(incoming.url ?? "")
  if (protocol !== "http:") throw new Error(`Use CONNECT for ${protocol} addresses.`)

  const socket = await dial(`${hostname}:${port || 80}`)
  const { "proxy-authorization": _credentials, "proxy-connection": _connection, ...headers } = incoming.headers
  const outgoing = request({
    createConnection: () => socket,
    method: incoming.method,
    path: pathname + search,
    headers: { ...headers, host },
  })
  response.once("close", () => socket.destroy())
  incoming.pipe(outgoing.on("error", () => socket.destroy()))

  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    outgoing
      .on("response", resolve)
      .on("error", reject)
      .on("upgrade", () => reject(new Error("Use CONNECT to switch protocols, as for a WebSocket."))),
  )
  pipeline(reply, response.writeHead(reply.statusCode ?? 502, reply.rawHeaders), () => {})
}
