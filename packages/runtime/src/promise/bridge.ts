// The seam between Effects and Promises.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Stream from "effect/Stream"

/** Rejects with the error itself, so that its `_tag` can be read. */
export const run = async <A, E>(effect: Effect.Effect<A, E>): Promise<A> =>
  Exit.getOrElse(await Effect.runPromiseExit(effect), (cause) => {
    throw Cause.squash(cause)
  })

/** Calls the host's code, which may or may not be asynchronous. The signal aborts when the Effect is interrupted. */
export const call = <A>(code: (signal: AbortSignal) => A | PromiseLike<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: async (signal) => code(signal), catch: (error) => error })

export const iterate = <A, E>(stream: Stream.Stream<A, E>): AsyncIterable<A> => Stream.toAsyncIterable(stream)

/** The same methods, giving Promises for Effects and async iterables for Streams. */
export type Promised<Methods> = {
  readonly [Name in keyof Methods]: Methods[Name] extends (...args: infer Args) => infer Returned
    ? (
        ...args: Args
      ) => [Returned] extends [Effect.Effect<infer A, unknown>]
        ? Promise<A>
        : Returned extends Stream.Stream<infer A, unknown>
          ? AsyncIterable<A>
          : Returned
    : Methods[Name]
}

/** Makes one facade for each thing, so that facades compare as the things do. */
export const oncePer = <Inner extends object, Outer>(make: (inner: Inner) => Outer): ((inner: Inner) => Outer) => {
  const made = new WeakMap<Inner, Outer>()
  return (inner) => {
    const outer = made.get(inner) ?? make(inner)
    made.set(inner, outer)
    return outer
  }
}
