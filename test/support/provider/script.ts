// What a test tells the provider to say, and what it learns of each request.
import type { IncomingHttpHeaders } from "node:http"
import type { Conversation, Overview } from "./conversation.ts"

export interface ScriptedCall {
  readonly name: string
  /** A string is sent as it stands, so it may be cut off or not JSON at all. */
  readonly input?: unknown
  readonly id?: string
}

/** A call's arguments as they are sent. */
export const argumentsOf = ({ input = {} }: ScriptedCall): string =>
  typeof input === "string" ? input : JSON.stringify(input)

/** A text as it is streamed. */
export const fragments = (text: string): ReadonlyArray<string> => text.match(/.{1,16}/gsu) ?? []

/** How a stream breaks: it ends early, its socket is destroyed, only pings follow, or an error event follows. */
export type StreamFault = "cut" | "reset" | "stall" | "overloaded"

export interface ScriptedReply {
  /** Signed, and bound to everything before it. Empty thinking is what a model that hides its thinking sends. */
  readonly thinking?: string
  readonly redactedThinking?: boolean
  readonly text?: string
  readonly calls?: ReadonlyArray<ScriptedCall>
  /** In the dialect's own words. The default follows from whether there are calls. */
  readonly stop?: string
  readonly stopDetails?: object
  readonly fault?: StreamFault
  /** The frames sent before the fault. The default is all but those that end the reply. */
  readonly faultAfter?: number
  /** Awaited before each frame, to hold a stream open or slow it down. */
  readonly beforeFrame?: (frame: string) => unknown
}

export interface ScriptedError {
  readonly status: number
  readonly message: string
  readonly type?: string
  readonly code?: string
  readonly headers?: Readonly<Record<string, string>>
}

/** A response that no well-behaved provider sends, such as a proxy's error page. */
export interface RawResponse {
  readonly raw: string
  readonly status?: number
}

/** A string is a reply of that text. */
export type Scripted = string | ScriptedReply | ScriptedError | RawResponse

/** A request that the provider accepted. */
export interface Received extends Overview {
  /** Counts from 1. */
  readonly n: number
  readonly dialect: string
  readonly headers: IncomingHttpHeaders
  readonly raw: string
  readonly body: Readonly<Record<string, unknown>>
  readonly conversation: Conversation
  readonly tokens: number
  /** Resolves when the response has ended, or the client has hung up. */
  readonly closed: Promise<void>
}

/** A list is played in order, one item a request, and then every answer is "done". */
export type Script = ReadonlyArray<Scripted> | ((request: Received) => Scripted | Promise<Scripted>)

export interface ProviderOptions {
  /** Longer prompts are refused. A token is four characters. The default is a million. */
  readonly contextWindow?: number
  /** Fields that replace those of the models endpoint's answer, or `false` for a provider that has no such endpoint. */
  readonly modelInfo?: object | false
  /** What other paths answer to a GET, such as `/v1/models`. */
  readonly pages?: Readonly<Record<string, object>>
  /** Refuse chat completions whose replies come back without `reasoning_content`, as DeepSeek does. */
  readonly reasoningContent?: "required"
  /** Check no request against the rules, which know only the part of each API that wakeline uses. */
  readonly lenient?: boolean
  /** The only key that is let in. By default any is. */
  readonly apiKey?: string
}
