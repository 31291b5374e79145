// `EventSource` cannot send a bearer token, so the stream is read through `fetch`.
import { createParser } from "eventsource-parser"
import type { SessionEvent } from "wakeline"
import { call, messageOf, pathOf, Refusal } from "./client.ts"

const RETRY_MS = 1000

/** How the event stream stands. A refused one is not tried again. */
export type Link =
  { readonly state: "connecting" | "open" } | { readonly state: "retrying" | "refused"; readonly problem: string }

interface Listener {
  readonly signal: AbortSignal
  readonly onEvent: (event: SessionEvent) => void
  readonly onLink: (link: Link) => void
}

/** Hands on each event after `after` once and in order, across lost connections, until the signal aborts. */
export const follow = async (session: string, after: number, { signal, onEvent, onLink }: Listener): Promise<void> => {
  let lastId = String(after)

  const read = async (): Promise<never> => {
    const { body } = await call(pathOf(session, "events"), { signal, headers: { "last-event-id": lastId } })
    onLink({ state: "open" })

    const parser = createParser({
      onEvent: ({ id, event, data }) => {
        if (event === "error") throw new Error(JSON.parse(data).message)
        onEvent(JSON.parse(data))
        lastId = id ?? lastId
      },
    })
    await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }))
    throw new Error("The server ended the stream.")
  }

  while (!signal.aborted) {
    const error: unknown = await read().catch((cause) => cause)
    if (signal.aborted) return

    const isFinal = error instanceof Refusal && error.status < 500
    onLink({ state: isFinal ? "refused" : "retrying", problem: messageOf(error) })
    if (isFinal) return
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
  }
}
