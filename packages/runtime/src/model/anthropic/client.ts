// The SDK's client, and how a request is sent with it.
import type Anthropic from "@anthropic-ai/sdk"
import type { APIError, ClientOptions } from "@anthropic-ai/sdk"
import * as Either from "effect/Either"
import { type Batches, singly } from "../adapter.ts"
import { encode } from "../encode.ts"
import type { ModelRequest } from "../model.ts"
import { type Decode, eventsIn } from "../sse.ts"
import { directFetch, maySendDirectly, type StreamedResponse, sendDirectly } from "../transport.ts"
import { anthropicBody } from "./body.ts"

type Event = Anthropic.RawMessageStreamEvent

/** The clients for Bedrock, Vertex and Foundry have no models endpoint. */
export type Sdk = Pick<Anthropic, "messages"> & Partial<Pick<Anthropic, "models">>

export interface Client {
  readonly sdk: Sdk
  /** Given with each request, so that they hold for a host's client too. */
  readonly usual: Anthropic.RequestOptions
  readonly send: (request: ModelRequest, signal: AbortSignal) => Promise<Batches<Event>>
}

/** A client that may rewrite a body, or frame its stream in another way, does its own encoding and reading. */
export const plainClient = (sdk: Sdk, usual: Anthropic.RequestOptions): Client => ({
  sdk,
  usual,
  send: async (request, signal) => singly(await sdk.messages.create(anthropicBody(request), { ...usual, signal })),
})

/** Reads messages as the SDK does. */
const decoder =
  ({ headers }: StreamedResponse, Failure: typeof APIError): Decode<Event> =>
  ({ event, data }) => {
    if (event === "error") {
      const body = Either.getOrElse(
        Either.try(() => JSON.parse(data)),
        () => data,
      )
      throw new Failure(undefined, body, undefined, headers, body?.error?.type)
    }
    return event && event !== "ping" && data ? JSON.parse(data) : undefined
  }

/** Loads the SDK, and makes a client of it. */
export const ownClient = async (options: ClientOptions, usual: Anthropic.RequestOptions): Promise<Client> => {
  const { Anthropic, APIError } = await import("@anthropic-ai/sdk")
  if (!maySendDirectly(options)) return plainClient(new Anthropic(options), usual)

  const sdk = new Anthropic({ ...options, fetch: directFetch })
  const send: Client["send"] = async (request, signal) => {
    const params = anthropicBody(request)
    // The SDK makes headers of these two.
    const { user_profile_id: _profile, workspace_id: _workspace, ...body } = params
    const answer = await sendDirectly(encode(request, body, "messages"), signal, (direct) => {
      const fetchOptions = { ...usual.fetchOptions, ...direct.fetchOptions }
      return sdk.messages.create(params, { ...usual, ...direct, fetchOptions }).asResponse()
    })
    return eventsIn(answer, decoder(answer, APIError))
  }
  return { sdk, usual, send }
}
