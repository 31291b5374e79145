// The seam between Effects and Promises.
import * as Cause from "effect/Cause"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import * as Runtime from "effect/Runtime"
import * as Stream from "effect/Stream"
import { notEffect4 } from "../effect4.ts"
import { currentCaller } from "../task/task.ts"
import { callingContext, HostContext, outsideTasks } from "./host-context.ts"

/** A promise that notices when something waits for its value, as `await` does and a bare call or `catch` does not. */
class WatchedPromise<A> extends Promise<A> {
  static override readonly [Symbol.species] = Promise
  onAwait: (() => void) | undefined

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<B = A, C = never>(
    onValue?: ((value: A) => B | PromiseLike<B>) | null,
    onError?: ((error: unknown) => C | PromiseLike<C>) | null,
  ): Promise<B | C> {
    if (onValue) this.onAwait?.()
    return super.then(onValue, onError)
  }
}

const toPromise = async <A, E>(effect: Effect.Effect<A, E>, signal: AbortSignal | undefined): Promise<A> => {
  const exit = await Effect.runPromiseExit(signal?.aborted ? Effect.fail(signal.reason) : effect, { signal })
  if (Exit.isSuccess(exit)) return exit.value

  // Our errors are made in a fiber, whose stack has only Effect's frames. Here, the stack has the host's `await`s.
  const error = Cause.originalError(Cause.squash(exit.cause))
  if (error instanceof Data.Error) Error.captureStackTrace(error)
  throw error
}

/** Runs an effect for the task that is calling, if any. Rejects with the error itself, so that its `_tag` can be read. */
export const run = <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal): Promise<A> => {
  const context = callingContext()
  if (context?.task === undefined) return toPromise(effect, signal)

  let onAwait: (() => void) | undefined
  const awaited = new Promise<void>((resolve) => {
    onAwait = resolve
  })
  const caller = { task: context.task, awaited, isAborted: () => context.isAborted }
  const result = toPromise(Effect.locally(effect, currentCaller, caller), signal)
  return Object.assign(new WatchedPromise<A>((resolve) => resolve(result)), { onAwait })
}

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

/** Calls the host's code, which may or may not be asynchronous. An interruption aborts it, unless `isQuiet`. */
export const call = <A>(
  code: (abortable: Abortable) => A | PromiseLike<A>,
  isQuiet?: () => boolean,
): Effect.Effect<A, unknown> =>
  Effect.withFiberRuntime((fiber) => {
    const abortable = new Abortable()
    const context = new HostContext(fiber.getFiberRef(currentCaller)?.task)
    const answer = context.run(() => code(abortable))
    if (!Predicate.isPromiseLike(answer)) return Effect.succeed(notEffect4(answer))

    return Effect.async((resume) => {
      answer.then(
        (value) => resume(Effect.succeed(value)),
        (error) => resume(Effect.fail(error)),
      )
      return Effect.sync(() => {
        context.isAborted = true
        context.end()
        if (!isQuiet?.()) outsideTasks(() => abortable.abort())
      })
    })
  })

export const iterate = <A, E>(stream: Stream.Stream<A, E>): AsyncIterable<A> => {
  const task = callingContext()?.task
  return Stream.toAsyncIterableRuntime(
    stream,
    Runtime.setFiberRef(Runtime.defaultRuntime, currentCaller, task && { task }),
  )
}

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

/**
 * Wraps each named method to give a Promise. The caller must replace those that take a callback or do not give an Effect,
 * which the compiler cannot check.
 */
export const promisify = <Source extends object>(source: Source, names: ReadonlyArray<string>): Promised<Source> => {
  const wrap =
    (name: string) =>
    (...args: ReadonlyArray<unknown>): Promise<unknown> =>
      run(Effect.suspend(() => Reflect.apply(Reflect.get(source, name) as () => Effect.Effect<unknown>, source, args)))
  return Object.fromEntries(names.map((name) => [name, wrap(name)])) as Promised<Source>
}

/** Makes one facade for each object, so that two facades are equal if their objects are. */
export const memoize = <Inner extends object, Outer>(make: (inner: Inner) => Outer): ((inner: Inner) => Outer) => {
  const made = new WeakMap<Inner, Outer>()
  return (inner) => {
    const outer = made.get(inner) ?? make(inner)
    made.set(inner, outer)
    return outer
  }
}
