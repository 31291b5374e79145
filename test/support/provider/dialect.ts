import type { Conversation } from "./conversation.ts"
import type { Received, ScriptedError, ScriptedReply } from "./script.ts"

/** One provider's wire format. A server has its own instance of each, which may remember earlier requests. */
export interface Dialect<Body = unknown> {
  readonly name: string
  /** Where requests for a reply are posted. */
  readonly path: string
  read(body: Body): Conversation
  /** What this provider refuses, beyond what every provider does. */
  violations(body: Body, conversation: Conversation): Iterable<string>
  overflow(tokens: number, window: number): ScriptedError
  errorBody(error: ScriptedError): object
  /** A reply as server-sent events: those that carry it, and those that say it is whole. */
  frames(reply: ScriptedReply, body: Body, request: Received): { content: Array<string>; ending: Array<string> }
  readonly pingFrame: string
  readonly overloadedFrame: string
}
