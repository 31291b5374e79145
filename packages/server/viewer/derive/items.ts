// The conversation as a flat list of things to show.
import type { EventOf, SessionEvent } from "wakeline"
import type { CallPart, Change, SentMessage, TextPart } from "wakeline/conversation"
import { oneLine, plain } from "./format.ts"
import type { History, RequestSpan } from "./history.ts"

/** What happened between messages that a reader should know of. */
export type Milestone = EventOf<"turn.ended" | "turn.resumed" | "compaction.finished" | "session.forked">

/** One entry of the conversation. A `subagent` is one that no call spawned. */
export type Item =
  | TextPart
  | CallPart
  | { readonly type: "message"; readonly seq: number; readonly message: SentMessage }
  | { readonly type: "subagent"; readonly seq: number; readonly id: string }
  | { readonly type: "milestone"; readonly seq: number; readonly event: Milestone }

const isMilestone = (event: SessionEvent): event is Milestone =>
  event.type === "turn.ended"
    ? event.reason !== "completed"
    : event.type === "turn.resumed" || event.type === "compaction.finished" || event.type === "session.forked"

/** The items that an event adds. `changes` is what it did to the conversation. */
export const itemsOf = (event: SessionEvent, changes: ReadonlyArray<Change>): ReadonlyArray<Item> => {
  const { seq } = event
  if (isMilestone(event)) return [{ type: "milestone", seq, event }]
  if (event.type === "child.opened" && event.after === 0 && event.call === undefined) {
    return [{ type: "subagent", seq, id: event.child }]
  }

  return changes.flatMap((change): ReadonlyArray<Item> => {
    if (change.type === "text.settled") return change.parts
    if (change.type === "call.made") return change.outer === undefined ? [change.call] : []
    const isSent = change.type === "message.added" && change.message.role !== "assistant"
    return isSent ? [{ type: "message", seq, message: change.message }] : []
  })
}

/** The index of the item that an event belongs to, or else of the last item before it. */
export const indexOfItem = ({ events, spans, items }: History, seq: number): number => {
  const event = events[seq - 1]
  const call = event && ("outer" in event ? event.outer : "call" in event ? event.call : undefined)
  const message = event?.type === "message.edited" ? event.id : spans.get(seq)?.start
  const messageId = typeof message === "object" ? message.type === "message.queued" && message.id : message

  const own = items.findIndex((item) => {
    if (item.type === "message") return item.message.id === messageId
    return item.seq === seq || (item.type === "call" && item.id === call)
  })
  return own >= 0 ? own : items.findLastIndex((item) => item.seq <= seq)
}

/** The request that first carried an item to the model. For a call, that is the one with its result. */
export const carrierOf = ({ requests }: History, item: Item): RequestSpan | undefined => {
  if (item.type === "subagent") return undefined
  if (item.type === "milestone" && item.event.type !== "compaction.finished") return undefined
  const seq = item.type === "call" && !item.background ? (item.result?.seq ?? item.seq) : item.seq
  return requests[requests.findLastIndex(({ start }) => start.seq <= seq) + 1]
}

/** The start of the first message that asked for something, as in the list of sessions. */
export const titleOf = ({ items }: History): string => {
  const first = items.find((item) => item.type === "message" && item.message.kind !== "inject")
  return first?.type === "message" ? oneLine(plain(first.message.parts)) : ""
}
