// A session's events, folded into spans as they arrive. Everything on the page is read from here.
import type { EventOf, SessionEvent, Usage } from "wakeline"
import { type CallPart, Conversation } from "wakeline/conversation"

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
  /** Each call with all that came of it, by its id. */
  readonly calls: Map<string, CallPart>
  /** The span that an event opened or closed, by its `seq`. */
  readonly spans: Map<number, Span>
  readonly open: Map<string, Span>
  /** The session's own usage and its descendants'. */
  usage: Usage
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
  calls: new Map(),
  spans: new Map(),
  open: new Map(),
  usage: { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0, costUsd: 0 },
})

/** Adds the next event, at a cost that does not grow with the history. A repeat is ignored. */
export const record = (history: History, event: SessionEvent): History => {
  if (event.seq <= history.events.length) return history
  history.events.push(event)
  if ("usage" in event && event.usage && event.type !== "turn.ended") history.usage = sum(history.usage, event.usage)
  pair(history, event)
  return history
}

const pair = (history: History, event: SessionEvent): void => {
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

  for (const change of history.conversation.push(event)) {
    if (change.type === "call.made") history.calls.set(change.call.id, change.call)
    if (change.type !== "call.finished" && change.type !== "call.stopped") continue
    for (const { id } of change.call.asks) finish(`ask ${id}`)
    finish(`call ${change.call.id}`)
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

const sum = (a: Usage, b: Usage): Usage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
  cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
})
