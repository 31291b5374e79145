// What was true of a session just after one of its events.
import type { Block, SessionEvent } from "wakeline"
import type { History, MessageSpan, RequestSpan, Span } from "./history.ts"

/** The spans that had begun and not yet ended. */
export const openAt = <S extends Span>(spans: ReadonlyArray<S>, seq: number): ReadonlyArray<S> =>
  spans.filter(({ start, end }) => start.seq <= seq && (end === undefined || end.seq > seq))

/** A message in the inbox. */
export interface Waiting extends MessageSpan {
  /** With the edits made so far. */
  readonly content: ReadonlyArray<Block>
}

/** The messages that were waiting, oldest first. */
export const inboxAt = ({ messages }: History, seq: number): ReadonlyArray<Waiting> =>
  openAt(messages, seq).map((message) => ({
    ...message,
    content: (message.edits.findLast((edit) => edit.seq <= seq) ?? message.start).content,
  }))

/** The request that was in flight, or else the last one before. */
export const requestAt = ({ requests }: History, seq: number): RequestSpan | undefined =>
  requests.findLast(({ start }) => start.seq <= seq)

/** What a session is doing, as far as its log tells. */
export type Activity =
  "idle" | "waiting for an answer" | "asking the model" | "compacting" | "running tools" | "working"

/** What the session was doing. */
export const activityAt = (history: History, seq: number): Activity => {
  const [request] = openAt(history.requests, seq)
  if (openAt(history.asks, seq).length > 0) return "waiting for an answer"
  if (request) return request.start.type === "compaction.started" ? "compacting" : "asking the model"
  if (openAt(history.runs, seq).length > 0) return "running tools"
  return openAt(history.turns, seq).length > 0 ? "working" : "idle"
}

/** The nearest event that passes a test, after `seq` or before it. Where there is none, `seq` itself. */
export const seek = (
  { events }: History,
  seq: number,
  direction: 1 | -1,
  test: (event: SessionEvent) => boolean,
): number =>
  (direction === 1
    ? events.find((event) => event.seq > seq && test(event))
    : events.findLast((event) => event.seq < seq && test(event))
  )?.seq ?? seq

/** The event at the other end of the span that this one opened or closed. */
export const counterpart = ({ spans }: History, seq: number): SessionEvent | undefined => {
  const span = spans.get(seq)
  return span?.start.seq === seq ? span.end : span?.start
}
