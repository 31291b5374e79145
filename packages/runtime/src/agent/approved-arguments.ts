// A schema's defaults and transforms may change between an approval and its call. Digests in the ask show if they have.
import { hash } from "node:crypto"
import { inspect, isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { BoundCall, Tool } from "../api/tool.ts"
import type { JsonObject } from "../log/content.ts"
import { MAX_DEPTH } from "../log/json.ts"
import type { Call } from "../session/state.ts"
import { inRealTime } from "../time.ts"

type Digests = Readonly<Record<string, string>>

const WHOLE = { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null } as const

/** The values in some arguments, by path. They need not be JSON any more once a schema has converted them. */
const leavesOf = (value: unknown, path = "", depth = MAX_DEPTH): ReadonlyArray<readonly [string, unknown]> => {
  const isPlain =
    Array.isArray(value) || (Predicate.isRecord(value) && Object.getPrototypeOf(value) === Object.prototype)
  const entries = isPlain && depth > 0 ? Object.entries(value) : []
  return entries.length === 0
    ? [[path, value]]
    : entries.flatMap(([key, item]) => leavesOf(item, `${path}/${encodeURIComponent(key.toWellFormed())}`, depth - 1))
}

/** A digest of each value that the schema has added or changed, by path. */
export const convertedIn = (bound: BoundCall, input: JsonObject): Digests => {
  const [given, passed] = [new Map(leavesOf(input)), new Map(leavesOf(bound.input))]
  const changed = [...new Set([...given.keys(), ...passed.keys()])].filter(
    (path) => !isDeepStrictEqual(given.get(path), passed.get(path)),
  )
  return Object.fromEntries(
    changed.map((path) => [path, hash("sha256", inspect(passed.get(path), WHOLE)).slice(0, 16)]),
  )
}

const differences = (one: Digests, other: Digests): ReadonlyArray<string> =>
  Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key])

/**
 * Whether the call has the arguments that were approved. A default that is new each time, such as a random id or the
 * time, could never be approved. It is found by checking the arguments once more, and is ignored.
 */
export const hasSameArguments = Effect.fnUntraced(function* (
  { call, tool }: { readonly call: Call; readonly tool: Tool },
  now: Digests,
): Effect.fn.Return<boolean, string> {
  // Format 1 kept only the words.
  const changed = differences(call.shown?.converted ?? now, now)
  if (changed.length === 0) return true

  yield* inRealTime(Effect.sleep("2 millis"))
  const random = differences(now, convertedIn(yield* tool.bind(call.block.input), call.block.input))
  return changed.every((key) => random.includes(key))
})
