import * as Stream from "effect/Stream"

/** A comment, which keeps a proxy from dropping a quiet connection. */
export const KEEP_ALIVE = ": keep-alive\n\n"

/** One server-sent event. */
export const frame = (data: object): string => `data: ${JSON.stringify(data)}\n\n`

/** Frames are made only as they are read, and no more once the reader has gone. */
export const sseResponse = (frames: Stream.Stream<string>, headers: Record<string, string> = {}): Response =>
  new Response(Stream.toReadableStream(Stream.encodeText(Stream.filter(frames, (text) => text !== ""))), {
    headers: { "content-type": "text/event-stream", "x-accel-buffering": "no", ...headers },
  })
