// What makes a `Model` of a provider's SDK: one lazy client, one discovery for each id, and a watched stream.
import * as Effect from "effect/Effect"
import type { JsonObject } from "../log/content.ts"
import { discovery } from "./discovery.ts"
import { withUsage } from "./failures.ts"
import type { Model, ModelError, ModelRequest, OnDelta, Reply } from "./model.ts"
import { watched } from "./watchdog.ts"

/** Builds a reply from the events of one stream. */
export interface Reader<Event> {
  /** Takes an event in, and says whether it was progress and not a mere sign of life. */
  readonly absorb: (event: Event) => boolean
  /** Whether the stream has said that the reply is complete. */
  readonly isWhole: () => boolean
  /** Throws a `ModelError` unless the reply is whole. */
  readonly finish: () => Reply
  /** The tokens so far, if the model has begun. They are paid for even if the reply is lost. */
  readonly spent: () => Reply["usage"] | undefined
}

/** One attempt at a request, not yet begun. */
export interface Attempt {
  /** Calls `progress` as the reply grows, and stops when `signal` says so. */
  readonly run: (signal: AbortSignal, progress: () => void) => Promise<Reply>
  readonly spent: () => Reply["usage"] | undefined
}

interface Adapter<Client> {
  readonly provider: string
  readonly stallTimeoutMs: number | undefined
  readonly optionsFor: (id: string) => JsonObject
  /** Loads the SDK, which is too slow to do at start-up. */
  readonly connect: () => Promise<Client>
  /** What the server says of a model. It rejects when the server does not answer. */
  readonly lookUp: (client: Client, id: string, signal: AbortSignal) => Promise<JsonObject>
  /** What holds where the server does not say. */
  readonly assumed: (id: string) => JsonObject
  readonly attempt: (client: Client, request: ModelRequest, onDelta: OnDelta) => Attempt
  readonly classify: (error: unknown, request: ModelRequest) => ModelError
}

/** A reader trusts its SDK's types, and a server may not keep to them. */
const absorb = <Event>(reader: Reader<Event>, event: Event): boolean => {
  try {
    return reader.absorb(event)
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause
    throw new Error(`The stream held an event that cannot be read: ${JSON.stringify(event)}`, { cause })
  }
}

/** A stream's events, in the groups in which they arrive. */
export type Batches<Event> = AsyncIterable<Iterable<Event>>

/** For a stream that gives its events one at a time. */
export async function* singly<Event>(events: AsyncIterable<Event>): Batches<Event> {
  for await (const event of events) yield [event]
}

/** Reads a stream to its end, as leaving at its last event would close a connection that can be used again. */
export const streamed = <Event>(
  send: (signal: AbortSignal) => Promise<Batches<Event>>,
  reader: Reader<Event>,
): Attempt => ({
  spent: reader.spent,
  run: async (signal, progress) => {
    try {
      for await (const batch of await send(signal)) {
        let hasGrown = false
        for (const event of batch) if (!signal.aborted && absorb(reader, event)) hasGrown = true
        if (signal.aborted) break
        if (hasGrown) progress()
      }
    } catch (error) {
      if (!reader.isWhole()) throw error
    }
    return reader.finish()
  },
})

/** An adapter's models, by id. */
export const modelsOf = <Client>(adapter: Adapter<Client>): Model["withId"] => {
  const { provider, stallTimeoutMs } = adapter
  const models = new Map<string, Model>()

  // Unlike `Effect.cached`, a Promise outlives an interrupted first user.
  let client: Promise<Client> | undefined
  const connect = (): Promise<Client> => (client ??= adapter.connect())

  const generate: Model["generate"] = (request, onDelta) =>
    Effect.flatMap(Effect.promise(connect), (client) => {
      const { run, spent } = adapter.attempt(client, request, onDelta)
      const reply = watched({ run, classify: (error) => adapter.classify(error, request), stallTimeoutMs })
      return Effect.mapError(reply, (error) => withUsage(error, spent()))
    })

  const withId = (id: string): Model => {
    const model = models.get(id) ?? {
      provider,
      id,
      options: adapter.optionsFor(id),
      files: true,
      discover: discovery(
        (signal) => connect().then((client) => adapter.lookUp(client, id, signal)),
        adapter.assumed(id),
      ),
      generate,
      withId,
    }
    models.set(id, model)
    return model
  }
  return withId
}
