// The SDK's client, and how a request is sent with it.
import type { APIError, ClientOptions, OpenAI } from "openai"
import type { Batches } from "../adapter.ts"
import { encode, type Pieces } from "../encode.ts"
import type { ModelRequest } from "../model.ts"
import { type Decode, eventsIn } from "../sse.ts"
import { directFetch, maySendDirectly, type StreamedResponse, sendDirectly } from "../transport.ts"
import { chatBody } from "./chat-body.ts"
import { enveloped } from "./errors.ts"
import { responsesBody } from "./responses-body.ts"

type Send<Event> = (request: ModelRequest, signal: AbortSignal) => Promise<Batches<Event>>

export interface Client {
  readonly sdk: OpenAI
  readonly chat: Send<OpenAI.ChatCompletionChunk>
  readonly responses: Send<OpenAI.Responses.ResponseStreamEvent>
}

/** Reads messages as the SDK does. */
const decoder = <Event>({ headers }: StreamedResponse, Failure: typeof APIError): Decode<Event> => {
  let isDone = false
  return ({ data }) => {
    isDone ||= data.startsWith("[DONE]")
    if (isDone) return undefined

    const event = JSON.parse(data)
    if (event?.error) throw new Failure(undefined, event.error, undefined, headers)
    return event
  }
}

/** Loads the SDK, and makes a client of it. */
export const connect = async (options: ClientOptions): Promise<Client> => {
  const library = await import("openai")

  class Sdk extends library.OpenAI {
    /** The SDK sends it as its user agent. */
    static override readonly name = "OpenAI"

    protected override makeStatusError(
      status: number,
      body: object,
      text: string | undefined,
      headers: Headers,
    ): APIError {
      return super.makeStatusError(status, enveloped(body), text, headers)
    }
  }

  const isDirect = maySendDirectly(options)
  const sdk = new Sdk(isDirect ? { ...options, fetch: directFetch } : options)
  const send = async <Event>(
    encoded: () => Pieces,
    signal: AbortSignal,
    call: (options: OpenAI.RequestOptions) => Promise<Response>,
  ): Promise<Batches<Event>> => {
    const answer = await (isDirect ? sendDirectly(encoded(), signal, call) : call({ signal }))
    return eventsIn(answer, decoder(answer, library.APIError))
  }

  return {
    sdk,
    chat: (request, signal) => {
      const body = chatBody(request)
      const encoded = (): Pieces => encode(request, body, "messages")
      return send(encoded, signal, (options) => sdk.chat.completions.create(body, options).asResponse())
    },
    responses: (request, signal) => {
      const body = responsesBody(request)
      const encoded = (): Pieces => encode(request, body, "input")
      return send(encoded, signal, (options) => sdk.responses.create(body, options).asResponse())
    },
  }
}
