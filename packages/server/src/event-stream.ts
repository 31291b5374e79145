// A session's events as server-sent events.
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Stream from "effect/Stream"
import type { Delta, SessionEvent, WakelineError } from "wakeline/effect"

/** Well within the minute after which proxies tend to drop a quiet connection. */
const KEEP_ALIVE = "15 seconds"
const EVENTS_PER_WRITE = 16

/** A descendant's `seq` counts in another log, so it must not become the place to resume from. */
const frame = (session: string, event: SessionEvent | Delta): string =>
  `${event.session === session && "seq" in event ? `id: ${event.seq}\n` : ""}data: ${JSON.stringify(event)}\n\n`

/** Events are read from the store only as fast as the socket takes them, so a slow reader is merely behind. */
export const eventStream = (
  session: string,
  events: Stream.Stream<SessionEvent | Delta, WakelineError>,
): HttpServerResponse.HttpServerResponse => {
  const frames = events.pipe(
    // Each page is split by itself, so that no event waits for others to fill a write.
    Stream.chunks,
    Stream.flatMap((page) => Stream.rechunk(Stream.fromChunk(page), EVENTS_PER_WRITE)),
    Stream.map((event) => frame(session, event)),
    Stream.catchAll(({ _tag, message }) => Stream.make(`event: error\ndata: ${JSON.stringify({ _tag, message })}\n\n`)),
  )
  // The first comes at once, which sends the headers even if there is no event to send.
  const keepAlives = Stream.as(Stream.tick(KEEP_ALIVE), ": keep-alive\n\n")

  return HttpServerResponse.stream(Stream.encodeText(Stream.merge(frames, keepAlives, { haltStrategy: "left" })), {
    contentType: "text/event-stream",
    headers: { "x-accel-buffering": "no" },
  })
}
