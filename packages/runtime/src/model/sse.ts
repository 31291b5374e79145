// The server-sent events of a response. An SDK's own reader waits on several promises for each one.
import { createParser, type EventSourceMessage } from "eventsource-parser"
import type { StreamedResponse } from "./transport.ts"

/** Gives the event that a message holds, or nothing for one to pass over. It throws for an error. */
export type Decode<Event> = (message: EventSourceMessage) => Event | undefined

/** Lazy, so that the events before an error are read first. */
function* decoded<Event>(messages: ReadonlyArray<EventSourceMessage>, decode: Decode<Event>): Iterable<Event> {
  for (const message of messages) {
    const event = decode(message)
    if (event !== undefined) yield event
  }
}

/** The events, in the batches in which they arrive. */
export async function* eventsIn<Event>(
  { body }: StreamedResponse,
  decode: Decode<Event>,
): AsyncIterable<Iterable<Event>> {
  const messages: Array<EventSourceMessage> = []
  const parser = createParser({ onEvent: (message) => messages.push(message) })
  const text = new TextDecoder()

  for await (const chunk of body ?? []) {
    parser.feed(typeof chunk === "string" ? chunk : text.decode(chunk, { stream: true }))
    yield decoded(messages.splice(0), decode)
  }
}
