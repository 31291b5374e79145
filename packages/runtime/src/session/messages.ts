// A page of a stored session's conversation.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checked, checking, refuseUnknown } from "../check.ts"
import type { StoreError, WakelineError } from "../errors.ts"
import { Count } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import { findEvent, readEvents, requireSession } from "../log/read.ts"
import { messageKey } from "../log/rows.ts"
import type { Store } from "../log/store.ts"
import { Conversation } from "./conversation/conversation.ts"
import type { ConversationMessage } from "./conversation/types.ts"

/** Which messages to give. */
export interface MessagesOptions {
  /** Keep only the newest. */
  readonly limit?: number | undefined
  /** Only messages with a lower `seq`. Pass that of a page's first message to get the page before it. */
  readonly before?: number | undefined
}

const Options = Schema.Struct({ limit: Schema.optional(Count), before: Schema.optional(Count) })

/** A first guess at how far back a page begins. */
const EVENTS_PER_MESSAGE = 8

type Messages = ReadonlyArray<ConversationMessage>

/** Reads a stretch at the end of the log, and a longer one until it holds the page. */
export const readMessages = Effect.fnUntraced(function* (
  store: Store,
  id: string,
  options: MessagesOptions,
): Effect.fn.Return<Messages, WakelineError> {
  const { limit = Infinity, before = Infinity } = yield* checking(() => checked(Options, options, "page of messages"))
  yield* checking(() => refuseUnknown(options, "limit before", "a page of messages"))
  const last = Math.min(before - 1, (yield* requireSession(store, id)).seq)
  if (limit === 0) return []

  for (let span = limit * EVENTS_PER_MESSAGE; ; span *= 4) {
    const after = Math.max(0, last - span)
    const messages = yield* foldTurns(store, id, after, last)
    if (after === 0 || messages.length >= limit) return messages.slice(-limit)
  }
})

/** The messages up to the event `last`, each whole, of the turns that begin after the event `after`. */
const foldTurns = (store: Store, id: string, after: number, last: number): Effect.Effect<Messages, StoreError> => {
  const conversation = new Conversation()
  const messages: Array<ConversationMessage> = []
  const push = (event: SessionEvent): void => {
    for (const change of conversation.push(event)) {
      if (change.type === "message.added" && change.message.seq <= last) messages.push(change.message)
    }
  }

  return readEvents(store, id, { after }).pipe(
    Stream.dropWhile(({ type, seq }) => after > 0 && type !== "turn.started" && seq <= last),
    Stream.runForEachWhile((event) => {
      if (event.seq > last && (conversation.reply?.seq ?? Infinity) > last) return Effect.succeed(false)
      const isOlder = event.type === "message.delivered" && !conversation.inbox.has(event.id)
      return Effect.map(isOlder ? arrivalOf(store, id, event.id, event.seq) : Effect.succeed([]), (earlier) => {
        for (const next of [...earlier, event]) push(next)
        return true
      })
    }),
    Effect.as(messages),
  )
}

/** The arrival and the edits of a message that was already waiting where the reading began. */
const arrivalOf = Effect.fnUntraced(function* (
  store: Store,
  id: string,
  message: string,
  through: number,
): Effect.fn.Return<ReadonlyArray<SessionEvent>, StoreError> {
  const queued = yield* findEvent(store, id, messageKey(message))
  if (queued === undefined) return []
  const edits = readEvents(store, id, { after: queued.seq, through, types: ["message.edited"] })
  return [queued, ...(yield* Stream.runCollect(Stream.filter(edits, (edit) => edit.id === message)))]
})
