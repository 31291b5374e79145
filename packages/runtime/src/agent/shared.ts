// Memory across sessions. It lies beside the logs, and no fold reads it.
import * as Effect from "effect/Effect"
import * as Order from "effect/Order"
import * as Schema from "effect/Schema"
import type { SharedMemory } from "../api/context.ts"
import { checked, checking, Name } from "../check.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { MAX_SHARED_VALUE_BYTES, SHARED_LIMITS } from "../limits.ts"
import type { Json } from "../log/content.ts"
import { isJsonObject, toExactJson } from "../log/json.ts"
import type { SharedChange, Store } from "../log/store.ts"

const Key = Name.pipe(
  Schema.filter((key) => (key !== "" && key.isWellFormed()) || "It must not be empty, or hold half a character"),
)

const encode = (key: string, value: unknown): string | null =>
  value === undefined ? null : JSON.stringify(toExactJson(value, `the value of "${key}"`, MAX_SHARED_VALUE_BYTES))

const full = (scope: string): InvalidInput =>
  new InvalidInput({
    message:
      `Nothing was stored: the shared memory "${scope}" holds at most ${SHARED_LIMITS.keys} keys and ` +
      `${SHARED_LIMITS.bytes} bytes. Remove some keys, or use more scopes.`,
  })

/** Gives the memory of each scope in one store. */
export const sharedMemories = (store: Store): (<A = Json>(scope: string) => SharedMemory<A>) => {
  // Updates of one key take turns within a process, or each round of a race would have only one winner.
  const queues = new Map<string, { readonly turn: Effect.Semaphore; size: number }>()
  const inTurn = <A, E>(name: string, work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        const queue = queues.get(name) ?? { turn: Effect.unsafeMakeSemaphore(1), size: 0 }
        queues.set(name, queue)
        queue.size++
        return queue
      }),
      ({ turn }) => turn.withPermits(1)(work),
      (queue) => Effect.sync(() => --queue.size === 0 && queues.delete(name)),
    )

  return <A>(scope: string): SharedMemory<A> => {
    const checkScope = checking(() => checked(Key, scope, "shared memory's scope"))
    const checkKey = (key: string): string => checked(Key, key, "shared memory's key")
    const checkPlace = (key: string) =>
      Effect.zipRight(
        checkScope,
        checking(() => checkKey(key)),
      )

    const read = (key: string) => Effect.map(store.shared(scope, key), ([entry]) => entry?.value ?? null)
    const decode = (text: string | null): A | undefined => (text === null ? undefined : JSON.parse(text))
    const write = (changes: ReadonlyArray<SharedChange>): Effect.Effect<boolean, WakelineError> =>
      Effect.flatMap(store.putShared(scope, changes, SHARED_LIMITS), (outcome) =>
        outcome === "full" ? full(scope) : Effect.succeed(outcome === "done"),
      )

    return {
      get: (key) => Effect.map(Effect.flatMap(checkPlace(key), read), decode),
      entries: () =>
        Effect.map(Effect.flatMap(checkScope, store.shared), (entries) =>
          entries
            .map(({ key, value }): readonly [string, A] => [key, JSON.parse(value)])
            .sort(([a], [b]) => Order.string(a, b)),
        ),
      set: Effect.fnUntraced(function* (values) {
        yield* checkScope
        if (!isJsonObject(values) || Symbol.iterator in values) {
          return yield* new InvalidInput({ message: "Give set an object of keys and values, as in set({ key: 1 })." })
        }
        const entries = Object.entries(values)
        yield* write(
          yield* checking(() => entries.map(([key, value]) => ({ key: checkKey(key), value: encode(key, value) }))),
        )
      }),
      update: <E = never>(
        key: string,
        change: (value: A | undefined) => A | undefined | Effect.Effect<A | undefined, E>,
      ) => {
        const attempts = Effect.gen(function* () {
          while (true) {
            const was = yield* read(key)
            const next = change(decode(was))
            const result = Effect.isEffect(next) ? yield* next as Effect.Effect<A | undefined, E> : next
            const value = yield* checking(() => encode(key, result))
            if (yield* write([{ key, value, was }])) return decode(value)
          }
        })
        return Effect.zipRight(checkPlace(key), inTurn(JSON.stringify([scope, key]), attempts))
      },
    }
  }
}
