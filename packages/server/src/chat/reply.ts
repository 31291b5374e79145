// Follows one assistant message: what is stored of it, and then the rest as it comes.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { AssistantMessage, CallPart, Change, Conversation } from "wakeline/conversation"
import type { Delta, SessionEvent, WakelineError } from "wakeline/effect"
import { type Chat, isRunning, type JudgedAsk } from "./chat.ts"
import { asRefusal } from "./refusal.ts"
import { DENIED, type Position, stepsOf } from "./transcript.ts"
import { askUpdates, callOf, closingUpdates, type Ending, showAsk, storedUpdates, type Update } from "./updates.ts"

/** A message that has begun, of which the client has all through the event `after`, or else the next to begin. */
export type Target =
  | { readonly reply: AssistantMessage; readonly after?: number }
  /** `answering` is the id of a send that must be delivered first. */
  | { readonly reply?: undefined; readonly answering?: string }

type Updates = ReadonlyArray<Update>

/** No event says that a turn waits, so the session is inspected: at each tick if that is likely, and else seldom. */
const TICK = "200 millis"
const TICKS_PER_INSPECTION = 10
const TICKS_PER_KEEP_ALIVE = 75

class Follower {
  private readonly conversation: Conversation
  private seq: number
  private reply: AssistantMessage | undefined
  private answering: string | undefined
  private inStep = false
  private mayWait = true
  private ticks = 0
  private readonly shownCalls = new Set<string>()
  private readonly shownAsks = new Map<string, JudgedAsk>()

  constructor(
    private readonly chat: Chat,
    position: Position,
  ) {
    this.conversation = position.conversation
    this.seq = position.seq
  }

  begin(target: Target, asks: ReadonlyArray<JudgedAsk>): Updates {
    if (target.reply === undefined) {
      this.answering = target.answering
      return []
    }
    const { reply, after } = target
    this.reply = reply
    for (const { calls } of stepsOf(reply)) for (const { id } of calls) this.shownCalls.add(id)
    // A client that goes on with a message has its children's asks, and would show each twice.
    const known = after === undefined ? [] : asks.filter(({ session }) => session !== this.chat.session)
    for (const ask of known) this.shownAsks.set(ask.id, ask)

    const ended = reply.end ? [this.end(reply.end.reason)] : []
    return [{ type: "start", id: reply.id, seq: this.seq }, ...storedUpdates(reply, after), ...ended]
  }

  take(event: SessionEvent | Delta): Updates {
    this.mayWait ||= event.type === "ask.opened"
    if (event.session !== this.chat.session) return this.fromChild(event)

    const updates = this.conversation.push(event).flatMap((change) => this.render(change))
    if ("seq" in event) this.seq = event.seq
    return updates
  }

  tick(): Effect.Effect<Updates, WakelineError> {
    return Effect.gen(this, function* () {
      const tick = this.ticks++
      const idle: Updates = tick % TICKS_PER_KEEP_ALIVE === 0 ? [{ type: "keep-alive" }] : []
      if (!this.mayWait && tick % TICKS_PER_INSPECTION !== 0) return idle

      const activity = yield* this.chat.activity()
      if (activity.seq > this.seq) return idle
      this.mayWait = activity.asks.length > 0

      const { session } = this.chat
      const fresh = this.reply && !this.inStep ? activity.asks.filter(({ id }) => !this.shownAsks.has(id)) : []
      for (const ask of fresh) this.shownAsks.set(ask.id, ask)
      const asked = fresh.flatMap((ask) => askUpdates(ask, session))
      if (isRunning(activity, { conversation: this.conversation })) return [...idle, ...asked]

      const asks = activity.asks.map((ask) => showAsk(ask, callOf(ask, session).id))
      return [...asked, { type: "end", ending: "waiting", asks }]
    })
  }

  /** Of a child, only the answer to an ask that the client was shown. */
  private fromChild(event: SessionEvent | Delta): Updates {
    if (event.type !== "ask.answered") return []
    const ask = this.shownAsks.get(event.id)
    if (ask === undefined) return []

    const call = callOf(ask, this.chat.session)
    return [
      { type: "ask", call, ask: { ...showAsk(ask, call.id), open: false, mayAnswer: false } },
      { type: "outcome", call, outcome: event.answer === false ? DENIED : { state: "done", text: "Approved." } },
    ]
  }

  private render(change: Change): Updates {
    if (this.reply === undefined) return this.seek(change)

    switch (change.type) {
      case "text.streamed":
        return change.kind === "text" ? this.write(change.text) : []
      case "text.voided":
        return this.inStep ? [{ type: "void", seq: this.seq }] : []
      case "text.settled": {
        const whole = change.parts.map(({ type, text }) => (type === "text" ? text : "")).join("")
        const { text } = change.streamed
        const updates: Updates = whole.startsWith(text)
          ? this.write(whole.slice(text.length))
          : [{ type: "void", seq: this.seq }, ...this.write(whole)]
        this.inStep = false
        return updates
      }
      case "call.started":
      case "call.asked":
        return change.outer === undefined ? this.show(change.call) : []
      case "call.answered":
      case "call.finished":
      case "call.stopped":
        return change.outer === undefined ? [...this.show(change.call), ...closingUpdates(change.call)] : []
      case "message.ended":
        return [this.end(change.message.end?.reason ?? "completed")]
      default:
        return []
    }
  }

  private seek(change: Change): Updates {
    if (change.type === "inbox.left" && change.message.id === this.answering) this.answering = undefined
    if (change.type !== "message.added" || change.message.role !== "assistant" || this.answering) return []
    this.reply = change.message
    return [{ type: "start", id: this.reply.id, seq: this.seq }]
  }

  private write(text: string): Updates {
    const step: Updates = this.inStep ? [] : [{ type: "step" }]
    this.inStep = true
    return text === "" ? step : [...step, { type: "text", text }]
  }

  private show(call: CallPart): Updates {
    if (this.shownCalls.has(call.id)) return []
    this.shownCalls.add(call.id)
    return [{ type: "call", call }]
  }

  private end(ending: Ending): Update {
    return { type: "end", ending, asks: [] }
  }
}

/** Ends with an `end` or an `error`. It reads the log only as fast as it is read, so a stalled reader is merely behind. */
export const followReply = (
  chat: Chat,
  position: Position,
  target: Target,
  asks: ReadonlyArray<JudgedAsk> = [],
): Stream.Stream<Update> => {
  const follower = new Follower(chat, position)
  const events = chat.runtime.events(chat.session, { after: position.seq, deltas: true, children: true })
  const live = Stream.merge(position.seq > 0 || "answering" in target ? events : Stream.never, Stream.tick(TICK), {
    haltStrategy: "left",
  }).pipe(Stream.mapConcatEffect((event) => (event ? Effect.succeed(follower.take(event)) : follower.tick())))

  return Stream.fromIterable(follower.begin(target, asks)).pipe(
    Stream.concat(live),
    Stream.concat(Stream.succeed<Update>({ type: "error", message: "The server is closing. Reconnect." })),
    Stream.catchTag("UnknownSession", () => Stream.succeed<Update>({ type: "end", ending: "cancelled", asks: [] })),
    Stream.catchAllCause((cause) => Stream.succeed<Update>({ type: "error", message: asRefusal(cause).message })),
    Stream.takeUntil(({ type }) => type === "end" || type === "error"),
  )
}
