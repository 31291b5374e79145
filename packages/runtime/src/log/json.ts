import { InvalidInput, messageOf } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import type { Json, JsonObject } from "./content.ts"

/** How deeply schemas, arguments, details and other JSON may nest. */
export const MAX_DEPTH = 100

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/**
 * A private copy of `value` as the log will give it back, with every string well formed.
 * Throws `InvalidInput`, naming `what`.
 */
export const toJson = (value: unknown, what: string, maxBytes = MAX_CONTENT_BYTES): Json => {
  try {
    const text = JSON.stringify(value) ?? "null"
    checkSize(Buffer.byteLength(text), maxBytes, "it", "Keep large data in a blob or a file")
    return mend(JSON.parse(text), MAX_DEPTH)
  } catch (cause) {
    const problem =
      cause instanceof RangeError ? `it is too large, or nests over ${MAX_DEPTH} levels deep` : messageOf(cause)
    throw new InvalidInput({ message: `Cannot store ${what} as JSON: ${problem}.`, cause })
  }
}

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
