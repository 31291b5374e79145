import { InvalidInput, messageOf } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import type { Json, JsonObject } from "./content.ts"

/** How deeply schemas, arguments, details and other JSON may nest. */
export const MAX_DEPTH = 100

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

type Replacer = (key: string, value: unknown) => unknown

/**
 * A private copy of `value` as the log will give it back, with every string well formed.
 * Throws `InvalidInput`, naming `what`.
 */
export const toJson = (value: unknown, what: string, maxBytes = MAX_CONTENT_BYTES, replacer?: Replacer): Json => {
  try {
    const text = JSON.stringify(value, replacer) ?? "null"
    checkSize(Buffer.byteLength(text), maxBytes, "it", "Keep large data in a blob or a file")
    return mend(JSON.parse(text), MAX_DEPTH)
  } catch (cause) {
    const problem =
      cause instanceof RangeError ? `it is too large, or nests over ${MAX_DEPTH} levels deep` : messageOf(cause)
    throw new InvalidInput({ message: `Cannot store ${what} as JSON: ${problem}.`, cause })
  }
}

const refuseLosses: Replacer = (_, value) => {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`it holds ${value}`)
  if (typeof value === "function" || typeof value === "symbol") throw new Error(`it holds a ${typeof value}`)
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    throw new Error(`it holds a ${value.constructor.name}`)
  }
  return value
}

/** As `toJson`, but it also refuses what JSON would lose without a word, such as `NaN`, a function or a `Map`. */
export const toExactJson = (value: unknown, what: string, maxBytes?: number): Json =>
  toJson(value, what, maxBytes, refuseLosses)

/** A copy of plain data that its receiver may change. Unlike `structuredClone`, it shares the strings. */
export const copyOf = <A>(value: A): A => {
  if (typeof value !== "object" || value === null) return value
  if (Array.isArray(value)) return value.map(copyOf) as A
  const copy = { ...value }
  for (const key in copy) copy[key] = copyOf(copy[key])
  return copy
}

export const toJsonObject = (value: unknown, what: string, maxBytes?: number): JsonObject => {
  const json = toJson(value, what, maxBytes)
  if (isJsonObject(json)) return json
  throw new InvalidInput({ message: `Expected ${what} to be an object.` })
}

const mend = (value: Json, depth: number): Json => {
  if (typeof value === "string") return value.toWellFormed()
  if (typeof value !== "object" || value === null) return value
  if (depth === 0) throw new RangeError()
  if (!isJsonObject(value)) return value.map((item) => mend(item, depth - 1))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toWellFormed(), mend(item, depth - 1)]))
}
