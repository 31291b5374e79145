// A stand-in for a shop's payments and help desk. Like the real ones, it acts once for each idempotency key.
import { createServer, type Server } from "node:http"
import { text } from "node:stream/consumers"

/** `act` carries out a request. The shop answers once it has, and answers a repeat at once. */
export const shop = (act: (path: string, body: string) => unknown): Server => {
  const keys = new Set<unknown>()

  return createServer(async (request, response) => {
    const body = await text(request)
    const key = request.headers["idempotency-key"]
    if (!keys.has(key)) {
      keys.add(key)
      await act(request.url ?? "", body)
    }
    response.end()
  })
}

if (process.argv[1] === import.meta.filename) shop(console.log).listen(8081, "127.0.0.1")
