// `EventSource` cannot send a bearer token, so the stream is read through `fetch`.
import { createParser } from "eventsource-parser"
import type { Delta, SessionEvent } from "wakeline"
import { call, isOffline, messageOf, pathOf, Refusal } from "./client.ts"

const RETRY_MS = 1000

interface Listener {
  readonly signal: AbortSignal
  /** A connection is open. It will repeat what has streamed so far. */
  readonly onOpen: () => void
  readonly onEvent: (event: SessionEvent | Delta) => void
  readonly onProblem: (problem: string) => void
}

/** After a deletion, another session may take the id, and its events must not be joined to these. */
const failureIn = (data: string): Refusal => {
  const { _tag, message } = JSON.parse(data)
  return new Refusal(_tag === "UnknownSession" ? 404 : 503, message)
}

/** `live` holds a connection. `poll` asks once a second, as a browser has only six connections for a server. */
export type Pace = "live" | "poll" | "once"

/** Hands on each event after `after` once and in order, across lost connections, until the signal aborts. */
export const follow = async (session: string, after: number, pace: Pace, listener: Listener): Promise<void> => {
  const { signal, onOpen, onEvent, onProblem } = listener
  const path = `${pathOf(session, "events")}?${pace === "live" ? "deltas=true" : "follow=false"}`
  let lastId = String(after)

  const read = async (): Promise<void> => {
    const { body } = await call(path, { signal, headers: { "last-event-id": lastId } })
    onOpen()

    const parser = createParser({
      onEvent: ({ id, event, data }) => {
        if (event === "error") throw failureIn(data)
        onEvent(JSON.parse(data))
        lastId = id ?? lastId
      },
    })
    await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }))
  }

  while (!signal.aborted) {
    try {
      await read()
      if (pace === "once") return
    } catch (error) {
      if (signal.aborted) return
      // The page says in one place that the server is away.
      if (!isOffline(error)) onProblem(messageOf(error))
      if (error instanceof Refusal && error.status < 500) return
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
  }
}
