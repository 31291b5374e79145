// Turns one agent's events into spans, with the events' own times.
import {
  type Attributes,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api"
import { type CallChange, Calls } from "wakeline/conversation"
import type { Delta, Entry, EventOf, SessionEvent } from "wakeline/effect"
import {
  argumentsOf,
  finishReason,
  inputAttributes,
  outputAttributes,
  resultText,
  usageAttributes,
} from "./attributes.ts"

/** What the spans of an agent need, beside the events that are to come. */
export interface Subject {
  readonly tracer: Tracer
  readonly session: string
  readonly parent: Spans | undefined
  readonly model: { readonly provider: string; readonly id: string } | undefined
  /** The turn that was under way when the agent opened, if one may have been. */
  readonly openTurn: number | undefined
  /** Given only when content is to be recorded. */
  readonly transcript: (() => ReadonlyArray<Entry>) | undefined
}

const UNFINISHED = { "wakeline.unfinished": true }

const markFailed = (span: Span | undefined, type: string, message: string | undefined): void =>
  void span?.setAttribute("error.type", type).setStatus({ code: SpanStatusCode.ERROR, message })

/** The open spans of one agent. */
export class Spans {
  private model: Subject["model"]
  private openTurn: number | undefined
  private turn: Span | undefined
  private request: Span | undefined
  private readonly open = new Calls()
  private readonly calls = new Map<string, Span>()
  /** For each open child, the call that it works for. A background child outlasts that span. */
  private readonly callers = new Map<string, Span | undefined>()

  constructor(private readonly subject: Subject) {
    this.model = subject.model
    this.openTurn = subject.openTurn
  }

  hear(event: SessionEvent | Delta): void {
    if (!("seq" in event)) return
    for (const change of this.open.push(event)) {
      if (change.type === "call.started") this.calls.set(change.call.id, this.startCall(change, event.time))
      if (change.type === "call.finished") this.endCall(change)
    }

    switch (event.type) {
      case "header.set":
        this.model = event.model
        break
      case "turn.started":
        this.startTurn(event.turn, event.time)
        break
      case "turn.resumed":
        this.abandonStep(event.time)
        this.currentTurn(event.time)
        break
      case "turn.ended":
        this.endTurn(event)
        break
      case "model.requested":
      case "compaction.started":
        this.startRequest(event)
        break
      case "model.retried": {
        const { attempt, error, waitMs, time } = event
        const attributes = { "wakeline.attempt": attempt, "wakeline.wait_ms": waitMs, "exception.message": error }
        this.request?.addEvent("wakeline.retry", attributes, time)
        break
      }
      case "model.replied":
      case "model.failed":
      case "compaction.finished":
        this.endRequest(event)
        break
      case "step.interrupted":
        this.abandonStep(event.time)
        break
      case "child.opened":
        this.callers.set(event.child, event.call === undefined ? undefined : this.calls.get(event.call))
        break
      case "child.closed":
        this.callers.delete(event.child)
        break
    }
  }

  /** Ends all that is open, marked as unfinished. */
  abandon(time: number): void {
    this.abandonStep(time)
    this.turn?.setAttributes(UNFINISHED).end(time)
    this.turn = undefined
  }

  private abandonStep(time: number): void {
    for (const span of [this.request, ...this.calls.values()]) span?.setAttributes(UNFINISHED).end(time)
    this.request = undefined
    this.calls.clear()
  }

  private start(
    operation: string,
    of: string | undefined,
    under: Span | undefined,
    time: number,
    more: Attributes,
  ): Span {
    const { tracer, session } = this.subject
    const kind = operation === "chat" ? SpanKind.CLIENT : SpanKind.INTERNAL
    const attributes = { "gen_ai.operation.name": operation, "gen_ai.conversation.id": session, ...more }
    // Never the active context: a listener runs in that of whoever happened to cause the commit.
    const context = under ? trace.setSpan(ROOT_CONTEXT, under) : ROOT_CONTEXT
    return tracer.startSpan(of ? `${operation} ${of}` : operation, { kind, attributes, startTime: time }, context)
  }

  private startTurn(turn: number, time: number, more: Attributes = {}): void {
    const { parent, session } = this.subject
    const caller = parent?.callers.get(session) ?? parent?.turn
    this.abandon(time)
    this.openTurn = undefined
    this.turn = this.start("invoke_agent", undefined, caller, time, { "wakeline.turn": turn, ...more })
  }

  /** A turn that began before this agent opened gets its span when it first moves: it may wait for days. */
  private currentTurn(time: number): Span | undefined {
    if (this.openTurn !== undefined) this.startTurn(this.openTurn, time, { "wakeline.turn.resumed": true })
    return this.turn
  }

  private endTurn({ reason, error, text, usage, time }: EventOf<"turn.ended">): void {
    const span = this.currentTurn(time)
    this.abandonStep(time)
    this.turn = undefined

    if (reason === "failed" || reason === "limit") markFailed(span, reason, error)
    if (this.subject.transcript) span?.setAttributes(outputAttributes(text, reason === "completed" ? "stop" : reason))
    span?.setAttributes({ "wakeline.turn.reason": reason, ...usageAttributes(usage) }).end(time)
  }

  private startRequest(event: EventOf<"model.requested" | "compaction.started">): void {
    const isSummary = event.type === "compaction.started"
    this.request = this.start("chat", this.model?.id, this.currentTurn(event.time), event.time, {
      "gen_ai.provider.name": this.model?.provider,
      "gen_ai.request.model": this.model?.id,
      ...(isSummary ? { "wakeline.summary": true } : { "wakeline.step": event.step }),
    })

    const { transcript } = this.subject
    if (isSummary || transcript === undefined) return
    const input = inputAttributes(transcript(), event.seq)
    this.request.setAttributes(input)
    if (event.step === 1) this.turn?.setAttributes(input)
  }

  private endRequest(event: EventOf<"model.replied" | "model.failed" | "compaction.finished">): void {
    const span = this.request
    this.request = undefined

    if (event.type === "model.failed") {
      markFailed(span, event.kind, event.error)
    } else {
      const [output, reason] =
        event.type === "model.replied" ? [event.content, finishReason(event)] : [event.summary, "stop"]
      span?.setAttribute("gen_ai.response.finish_reasons", [reason])
      if (this.subject.transcript) span?.setAttributes(outputAttributes(output, reason))
    }
    span?.setAttributes(event.usage ? usageAttributes(event.usage) : {}).end(event.time)
  }

  private startCall({ call: { id, name, input }, outer }: CallChange, time: number): Span {
    const { transcript } = this.subject
    // The reply that made the call may be older than this agent's opening.
    const recorded = transcript && (argumentsOf(transcript(), id) ?? input)
    const under = outer === undefined ? undefined : this.calls.get(outer)
    return this.start("execute_tool", name, under ?? this.currentTurn(time), time, {
      "gen_ai.tool.name": name,
      "gen_ai.tool.type": "function",
      "gen_ai.tool.call.id": id,
      "gen_ai.tool.call.arguments": recorded && JSON.stringify(recorded),
    })
  }

  private endCall(change: CallChange & { readonly type: "call.finished" }): void {
    const { call, result } = change
    // A call that was refused never started.
    const span = this.calls.get(call.id) ?? this.startCall(change, result.time)
    this.calls.delete(call.id)

    // The text of a tool's error is content too: a failed command's is its output.
    const text = this.subject.transcript && resultText(result.content)
    if (result.isError) markFailed(span, "tool_error", text)
    else span.setAttributes({ "gen_ai.tool.call.result": text })
    span.end(result.time)
  }
}
