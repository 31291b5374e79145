// Lets one function serve hosts of both APIs.
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import type * as Promised from "wakeline"
import type { Runtime, WakelineError } from "wakeline/effect"
import { DATABASE_SCOPE } from "../checkpoints/store.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>

/** What is read of a runtime, in the terms of the Effect API. */
export interface Log extends Pick<Runtime, "session" | "events" | "blob"> {
  readonly roots: Attempt<ReadonlyArray<string>>
  /** The name of its stores of checkpoints, if it has any. */
  readonly databaseId: Attempt<unknown>
}

/** Gives an Effect for a runtime of the Effect API, and a Promise for one of the other. */
export const withEitherRuntime = <A>(
  runtime: Runtime | Promised.Runtime,
  work: (log: Log) => Attempt<A>,
): Attempt<A> | Promise<A> =>
  isPromised(runtime)
    ? Effect.runPromise(Effect.either(work(fromPromises(runtime)))).then(Either.getOrThrowWith((error) => error))
    : work(fromEffects(runtime))

// Neither kind of stream reads anything until it is run.
const isPromised = (runtime: Runtime | Promised.Runtime): runtime is Promised.Runtime =>
  Symbol.asyncIterator in runtime.events("")

const idsOf = (sessions: ReadonlyArray<{ readonly id: string }>): ReadonlyArray<string> => sessions.map(({ id }) => id)

const fromEffects = (runtime: Runtime): Log => ({
  ...runtime,
  roots: Effect.suspend(() => Effect.map(runtime.sessions({ roots: true }), idsOf)),
  databaseId: Effect.suspend(() => runtime.shared(DATABASE_SCOPE).get("id")),
})

const fromPromises = (runtime: Promised.Runtime): Log => {
  const asError = (error: unknown): WakelineError => error as WakelineError
  const lift = <A>(call: () => Promise<A>): Attempt<A> => Effect.tryPromise({ try: call, catch: asError })
  return {
    session: (id) => lift(() => runtime.session(id)),
    events: (id, options) => Stream.fromAsyncIterable(runtime.events(id, options), asError),
    blob: (id, hash) => lift(() => runtime.blob(id, hash)),
    roots: lift(() => runtime.sessions({ roots: true }).then(idsOf)),
    databaseId: lift(() => runtime.shared(DATABASE_SCOPE).get("id")),
  }
}
