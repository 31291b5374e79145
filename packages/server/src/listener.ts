// The listening socket, from taking its port to closing its last connection.
import { createServer, type RequestListener } from "node:http"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { InvalidInput } from "wakeline/effect"

/** A socket that takes requests. */
export interface Listener {
  readonly port: number
  /** Takes no more connections, and waits that long for the open requests to be answered. */
  readonly drain: (timeout: Duration.DurationInput) => Effect.Effect<void>
  /** Ends every connection. */
  readonly closeConnections: Effect.Effect<void>
}

const REMEDIES: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is in use. Stop what listens there, or choose another port (0 picks a free one)",
  EACCES: "this user may not use that port. Choose one above 1023",
  EADDRNOTAVAIL: "this machine has no such address. Choose another host",
  ENOTFOUND: "there is no such host. Choose another",
}

/** Listens, or says why it cannot. */
export const listen = (host: string, port: number, handler: RequestListener): Effect.Effect<Listener, InvalidInput> =>
  Effect.async((resume) => {
    const quiet = Effect.unsafeMakeLatch(true)
    let requests = 0
    const server = createServer((request, response) => {
      if (requests++ === 0) quiet.unsafeClose()
      response.once("close", () => --requests === 0 && quiet.unsafeOpen())
      handler(request, response)
    })

    const drain: Listener["drain"] = (timeout) =>
      Effect.suspend(() => {
        if (server.listening) server.close()
        return Effect.asVoid(Effect.timeoutOption(Effect.interruptible(quiet.await), timeout))
      })

    server.on("error", ({ code = "", message }: NodeJS.ErrnoException) =>
      resume(new InvalidInput({ message: `Cannot listen on ${host}, port ${port}: ${REMEDIES[code] ?? message}.` })),
    )
    server.listen(port, host, () => {
      const address = server.address()
      const closeConnections = Effect.sync(() => server.closeAllConnections())
      resume(Effect.succeed({ port: Predicate.isObject(address) ? address.port : port, drain, closeConnections }))
    })
  })
