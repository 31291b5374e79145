// What makes a `Model` of a provider's SDK: one lazy client, one discovery for each id, and a watched stream.
import * as Effect from "effect/Effect"
import type { JsonObject } from "../log/content.ts"
import type { Model, ModelError, ModelRequest, OnDelta, Reply } from "./model.ts"
import { watched } from "./watchdog.ts"

const DISCOVERY_TIMEOUT_MS = 5000

/** Builds a reply from the events of one stream. */
export interface Reader<Event> {
  /** Takes an event in, and says whether it was progress and not a mere sign of life. */
  readonly absorb: (event: Event) => boolean
  /** Whether the stream has said that the reply is complete. */
  readonly isWhole: () => boolean
  /** Throws a `ModelError` unless the reply is whole. */
  readonly finish: () => Reply
}

/** One attempt at a request. It calls `progress` as the reply grows, and stops when `signal` says so. */
export interface Attempt {
  readonly request: ModelRequest
  readonly onDelta: OnDelta
  readonly signal: AbortSignal
  readonly progress: () => void
}

interface Adapter<Client> {
  readonly provider: string
  readonly stallTimeoutMs: number | undefined
  readonly optionsFor: (id: string) => JsonObject
  /** Loads the SDK, which is too slow to do at start-up. */
  readonly connect: () => Promise<Client>
  readonly discover: (client: Client, id: string, signal: AbortSignal) => Promise<JsonObject>
  readonly reply: (client: Client, attempt: Attempt) => Promise<Reply>
  readonly classify: (error: unknown) => ModelError
}

/** Reads a stream to its end, as leaving at its last event would close a connection that can be used again. */
export const readReply = async <Event>(
  stream: PromiseLike<AsyncIterable<Event>>,
  reader: Reader<Event>,
  { signal, progress }: Attempt,
): Promise<Reply> => {
  try {
    for await (const event of await stream) {
      if (signal.aborted) break
      if (reader.absorb(event)) progress()
    }
  } catch (error) {
    if (!reader.isWhole()) throw error
  }
  return reader.finish()
}

/** Starts on first use and is shared from then on. Unlike `Effect.cached`, it outlives an interrupted first user. */
const shared = <A>(start: () => Promise<A>): (() => Promise<A>) => {
  let started: Promise<A> | undefined
  return () => (started ??= start())
}

/** An adapter's models, by id. */
export const modelsOf = <Client>(adapter: Adapter<Client>): Model["withId"] => {
  const { provider, classify, stallTimeoutMs } = adapter
  const connect = shared(adapter.connect)
  const models = new Map<string, Model>()

  const discover = (id: string): Promise<JsonObject> =>
    connect()
      .then((client) => adapter.discover(client, id, AbortSignal.timeout(DISCOVERY_TIMEOUT_MS)))
      .catch(() => ({}))

  const generate: Model["generate"] = (request, onDelta) =>
    Effect.flatMap(Effect.promise(connect), (client) =>
      watched({
        run: (signal, progress) => adapter.reply(client, { request, onDelta, signal, progress }),
        classify,
        stallTimeoutMs,
      }),
    )

  const withId = (id: string): Model => {
    const model = models.get(id) ?? {
      provider,
      id,
      options: adapter.optionsFor(id),
      files: true,
      discover: Effect.promise(shared(() => discover(id))),
      generate,
      withId,
    }
    models.set(id, model)
    return model
  }
  return withId
}
