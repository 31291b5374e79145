// What a conversation is made of. Each piece keeps the `seq` of the event that it came from.
import type { Block, JsonObject } from "../../log/content.ts"
import type { EventOf, EventType } from "../../log/events.ts"
import type { Message, MessageKind, Sender } from "../../log/records.ts"

type Logged<Type extends EventType, Left extends string> = Omit<EventOf<Type>, "session" | "type" | Left>

/** An approval or a question, with its answer once it has one. */
export type CallAsk = Logged<"ask.opened", "converted"> & { answered?: Logged<"ask.answered", "id"> }

/** What a call gave. */
export type CallResult = Logged<"tool.finished", "call" | "name" | "waited">

/** A call, joined with all that came of it. */
export interface CallPart {
  readonly type: "call"
  readonly seq: number
  readonly id: string
  readonly name: string
  readonly input: JsonObject
  /** `stopped` is a call that will never have a result. */
  state: "open" | "finished" | "stopped"
  /** Whether its tool began to run. That of a refused call never does. */
  started: boolean
  /** It stays open beyond its step and its turn, until it has its real result. */
  background?: true
  result?: CallResult
  /** Oldest first. Only the last can be open, and only while the call is. */
  readonly asks: Array<CallAsk>
  /** The calls that its tool made. */
  readonly inner: Array<CallPart>
  /** The ids of the sessions that it spawned. */
  readonly children: Array<string>
}

/** What the model wrote or thought. */
export interface TextPart {
  readonly type: "text" | "thinking"
  readonly seq: number
  readonly text: string
}

/** A message that was delivered. The role is `user` for the user's followups and steers, and else `system`. */
export interface SentMessage {
  /** The id of its send. */
  readonly id: string
  readonly role: "user" | "system"
  readonly seq: number
  readonly time: number
  readonly kind: MessageKind
  readonly sender: Sender
  readonly parts: ReadonlyArray<Block & { readonly seq: number }>
}

/** A turn's output up to the user's next message. It begins with its first request, so it may have no parts. */
export interface AssistantMessage {
  readonly id: string
  readonly role: "assistant"
  readonly seq: number
  readonly time: number
  /** The parts of one reply of the model have the same `seq`. */
  readonly parts: Array<TextPart | CallPart>
  /** How its turn ended, or `steered` if the turn went on after a message of the user's. Absent until then. */
  end?: Pick<EventOf<"turn.ended">, "seq" | "time" | "error" | "output"> & {
    readonly reason: EventOf<"turn.ended">["reason"] | "steered"
  }
}

/** One message of a conversation. */
export type ConversationMessage = SentMessage | AssistantMessage

/** A message in the inbox, with its latest content and the `seq` at which it arrived. */
export type WaitingMessage = Message & { readonly seq: number }

/** What has streamed of the running request. */
export type Streamed = Readonly<Record<TextPart["type"], string>>

/** What happened to a call. `outer` is the id of the call whose tool made it. */
export type CallChange = { readonly call: CallPart; readonly outer: string | undefined } & (
  | { readonly type: "call.made" | "call.started" | "call.stopped" }
  | { readonly type: "call.asked" | "call.answered"; readonly ask: CallAsk }
  | { readonly type: "call.spawned"; readonly child: string }
  /** `output` is the end of all that the call has reported. */
  | { readonly type: "call.progressed"; readonly output: string }
  | { readonly type: "call.finished"; readonly result: CallResult }
)

/** What an event or a delta did to a conversation. */
export type Change =
  | { readonly type: "message.added"; readonly message: ConversationMessage }
  | { readonly type: "message.ended"; readonly message: AssistantMessage }
  /** A message left the inbox. If it was delivered, its `message.added` follows. */
  | { readonly type: "inbox.left"; readonly message: WaitingMessage }
  | { readonly type: "text.streamed"; readonly kind: TextPart["type"]; readonly text: string }
  /** What has streamed since the last reply is no part of the conversation after all. */
  | { readonly type: "text.voided" }
  /** A reply is whole, and replaces what `streamed` of it. A `call.made` follows for each of its calls. */
  | { readonly type: "text.settled"; readonly parts: ReadonlyArray<TextPart>; readonly streamed: Streamed }
  | CallChange
