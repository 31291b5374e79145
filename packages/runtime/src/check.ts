// Checks of what callers pass. Each throws `InvalidInput`, and `checking` turns that into a failure.
import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { InvalidInput, messageOf } from "./errors.ts"
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from "./limits.ts"

/** Runs checks as an Effect. Whatever they throw becomes an `InvalidInput` failure. */
export const checking = <A>(check: () => A): Effect.Effect<A, InvalidInput> =>
  Effect.try({
    try: check,
    catch: (cause) => (cause instanceof InvalidInput ? cause : new InvalidInput({ message: messageOf(cause), cause })),
  })

/** Decodes a value, or throws with its first problem. `what` names the value in that message. */
export const checked = <A, I>(schema: Schema.Schema<A, I>, value: unknown, what: string): A =>
  Either.getOrThrowWith(Schema.decodeUnknownEither(schema)(value), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    const place = issue?.path.length ? ` at ${issue.path.join(".")}` : ""
    return new InvalidInput({ message: `Cannot use the ${what}${place}: ${issue?.message.slice(0, 300)}.` })
  })

/** The names of some options, with spaces between them, or the schema that has them as its fields. */
type Known = string | { readonly fields: object }

/** The schema of an option that is checked by other means, and is listed only to make its name known. */
export const Unchecked: Schema.optional<typeof Schema.Unknown> = Schema.optional(Schema.Unknown)

/** The message for the first option that is not among the `known`, if there is one. */
export const unknownOption = (options: object, known: Known, what: string): string | undefined => {
  const names = typeof known === "string" ? known.split(" ") : Object.keys(known.fields)
  const unknown = Object.keys(options).find((name) => !names.includes(name))
  return unknown === undefined
    ? undefined
    : `"${unknown}" is not an option of ${what}. Use one of: ${names.join(", ")}.`
}

/** Throws for an unknown option, so that a misspelt `permissions` is not taken for one that was left out. */
export const refuseUnknown = (options: object, known: Known, what: string): void => {
  const message = unknownOption(options, known, what)
  if (message !== undefined) throw new InvalidInput({ message })
}

/** Any function. */
export const Callable: Schema.Schema<unknown> = Schema.Unknown.pipe(
  Schema.filter((value): boolean => typeof value === "function", { message: () => "Expected a function" }),
)

/** A string of at most this many characters. */
export const textUpTo = (length: number): Schema.Schema<string> =>
  Schema.String.pipe(Schema.maxLength(length, { message: () => `It is over ${length} characters long. Shorten it` }))

/** A key, or the name of a sender, an event or a registration. */
export const Name: Schema.Schema<string> = textUpTo(MAX_NAME_LENGTH)

/** A random id for a session or a message. */
export const newId = (): string => randomBytes(8).toString("hex")

/** Gives the id back if it can be stored and shown. */
export const checkId = (id: unknown, what: string): string => {
  if (typeof id === "string" && id.length <= MAX_ID_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(id)) return id
  throw new InvalidInput({ message: `A ${what} must be 1 to ${MAX_ID_LENGTH} characters, with no control characters.` })
}
