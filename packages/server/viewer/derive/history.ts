// A session's events, folded into spans as they arrive. Everything on the page is read from here.
import type { Delta, EventOf, SessionEvent, Usage } from "wakeline"
import { type CallPart, type Change, Conversation } from "wakeline/conversation"
import { diffIn, isObject } from "./format.ts"
import { type Item, itemsOf } from "./items.ts"

/** How much of a running call's output is kept. */
const OUTPUT_CHARS = 4000

/** What one event opened and a later one closed. */
export interface Span<Start extends SessionEvent = SessionEvent> {
  readonly start: Start
  end?: SessionEvent
}

/** A message's time in the inbox. */
export interface MessageSpan extends Span<EventOf<"message.queued">> {
  readonly edits: Array<EventOf<"message.edited">>
}

/** A request to the model, with its retries. */
export interface RequestSpan extends Span<EventOf<"model.requested" | "compaction.started">> {
  /** Counted from 1, summaries included, as `wakeline request` counts. */
  readonly n: number
}

/** Each list is in the order of its starts, and only grows. */
export interface History {
  readonly events: Array<SessionEvent>
  readonly turns: Array<Span<EventOf<"turn.started">>>
  readonly requests: Array<RequestSpan>
  readonly runs: Array<Span<EventOf<"tool.started" | "inner.started">>>
  readonly messages: Array<MessageSpan>
  readonly asks: Array<Span<EventOf<"ask.opened">>>
  readonly children: Array<Span<EventOf<"child.opened">>>
  readonly headers: Array<EventOf<"header.set">>
  readonly conversation: Conversation
  readonly items: Array<Item>
  /** The end of what each running call has printed, by the call's id. */
  readonly outputs: Map<string, string>
  /** What checkpoints saw each call change, by the call's id. */
  readonly diffs: Map<string, string>
  /** Each call with all that came of it, by its id. */
  readonly calls: Map<string, CallPart>
  /** The span that an event opened or closed, by its `seq`. */
  readonly spans: Map<number, Span>
  readonly open: Map<string, Span>
  /** The session's own usage and its descendants'. The cost is that of the requests that have a price. */
  readonly usage: Record<keyof Usage, number>
  /** How many requests have no price. */
  unpriced: number
  parent?: string | undefined
}

/** The history before a session's first event. */
export const emptyHistory = (): History => ({
  events: [],
  turns: [],
  requests: [],
  runs: [],
  messages: [],
  asks: [],
  children: [],
  headers: [],
  conversation: new Conversation(),
  items: [],
  outputs: new Map(),
  diffs: new Map(),
  calls: new Map(),
  spans: new Map(),
  open: new Map(),
  usage: { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0, costUsd: 0 },
  unpriced: 0,
})

/** What an event spent. The usage of a turn's end repeats that of its requests. */
export const usageOf = (event: SessionEvent): Usage | undefined =>
  "usage" in event && event.type !== "turn.ended" ? event.usage : undefined

/** Adds the next event or delta, at a cost that does not grow with the history. A repeated event is ignored. */
export const record = (history: History, event: SessionEvent | Delta): History => {
  if (event.type === "tool.progress") {
    const output = `${history.outputs.get(event.call) ?? ""}${event.text}`
    history.outputs.set(event.call, output.slice(-OUTPUT_CHARS).toWellFormed())
  } else if (!("seq" in event)) {
    history.conversation.push(event)
  } else if (event.seq > history.events.length) {
    const changes = history.conversation.push(event)
    history.events.push(event)
    history.items.push(...itemsOf(event, changes))
    spend(history, usageOf(event))
    if (event.type === "custom" && event.name === "call.changed") addDiff(history, event.data)
    pair(history, event, changes)
  }
  return history
}

/** Drops the text that is still streaming, before a new connection repeats it. */
export const forgetStreamed = ({ conversation, outputs }: History): void => {
  conversation.streamed = { text: "", thinking: "" }
  outputs.clear()
}

const addDiff = ({ diffs }: History, data: EventOf<"custom">["data"]): void => {
  const diff = diffIn(data)
  if (diff && isObject(data) && typeof data.call === "string") diffs.set(data.call, (diffs.get(data.call) ?? "") + diff)
}

const spend = (history: History, spent: Usage | undefined): void => {
  if (spent === undefined) return
  const { usage } = history
  usage.inputTokens += spent.inputTokens
  usage.cacheReadTokens += spent.cacheReadTokens
  usage.cacheWriteTokens += spent.cacheWriteTokens
  usage.outputTokens += spent.outputTokens
  if (spent.costUsd === null) history.unpriced++
  else usage.costUsd += spent.costUsd
}

const pair = (history: History, event: SessionEvent, changes: ReadonlyArray<Change>): void => {
  const begin = <S extends Span>(key: string, list: Array<S>, span: S): void => {
    list.push(span)
    history.open.set(key, span)
    history.spans.set(event.seq, span)
  }
  const finish = (key: string): void => {
    const span = history.open.get(key)
    if (span === undefined) return
    span.end = event
    history.open.delete(key)
    history.spans.set(event.seq, span)
  }
  const abandon = (...kinds: ReadonlyArray<SessionEvent["type"]>): void => {
    for (const [key, { start }] of history.open) if (kinds.includes(start.type)) finish(key)
  }

  for (const change of changes) {
    if (change.type === "call.made") history.calls.set(change.call.id, change.call)
    if (change.type !== "call.finished" && change.type !== "call.stopped") continue
    for (const { id } of change.call.asks) finish(`ask ${id}`)
    finish(`call ${change.call.id}`)
    history.outputs.delete(change.call.id)
  }

  switch (event.type) {
    case "turn.started":
      begin("turn", history.turns, { start: event })
      break
    case "turn.ended":
      abandon("model.requested", "compaction.started")
      finish("turn")
      break
    case "turn.resumed":
      abandon("model.requested", "compaction.started", "tool.started")
      break

    case "model.requested":
    case "compaction.started":
      begin("request", history.requests, { start: event, n: history.requests.length + 1 })
      break
    case "model.replied":
    case "model.failed":
    case "compaction.finished":
    case "step.interrupted":
      finish("request")
      break

    case "tool.started":
    case "inner.started":
      begin(`call ${event.call}`, history.runs, { start: event })
      break
    case "ask.opened":
      finish(`ask ${event.id}`)
      begin(`ask ${event.id}`, history.asks, { start: event })
      break
    case "ask.answered":
      finish(`ask ${event.id}`)
      break

    case "message.queued":
      begin(`message ${event.id}`, history.messages, { start: event, edits: [] })
      break
    case "message.edited":
      history.messages.findLast(({ start }) => start.id === event.id)?.edits.push(event)
      break
    case "message.delivered":
    case "message.dropped":
      finish(`message ${event.id}`)
      break

    case "child.opened":
      finish(`child ${event.child}`)
      begin(`child ${event.child}`, history.children, { start: event })
      break
    case "child.closed":
      finish(`child ${event.child}`)
      break
    case "session.created":
      history.parent = event.parent
      break
    case "session.forked":
      history.parent = undefined
      abandon("child.opened")
      break
    case "header.set":
      history.headers.push(event)
      break
  }
}
