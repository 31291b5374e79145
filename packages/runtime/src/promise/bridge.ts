// The seam between Effects and Promises.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Stream from "effect/Stream"

/** Rejects with the error itself, so that its `_tag` can be read. */
export const run = async <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal): Promise<A> =>
  Exit.getOrElse(
    await Effect.runPromiseExit(signal?.aborted ? Effect.fail(signal.reason) : effect, { signal }),
    (cause) => {
      throw Cause.squash(cause)
    },
  )

/** What the host's code can learn of an interruption. A signal is costly to make, so only a reader gets one. */
export class Abortable {
  #controller: AbortController | undefined

  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    return this.#controller.signal
  }

  abort(): void {
    this.#controller ??= new AbortController()
    this.#controller.abort()
  }
}

/** Calls the host's code, which may or may not be asynchronous. */
export const call = <A>(code: (abortable: Abortable) => A | PromiseLike<A>): Effect.Effect<A, unknown> =>
  Effect.async((resume) => {
    const abortable = new Abortable()
    new Promise<A>((resolve) => resolve(code(abortable))).then(
      (value) => resume(Effect.succeed(value)),
      (error) => resume(Effect.fail(error)),
    )
    return Effect.sync(() => abortable.abort())
  })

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
