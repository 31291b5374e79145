// Checks of what callers pass. Each throws `InvalidInput`, and `checking` turns that into a failure.
import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { InvalidInput, messageOf } from "./errors.ts"
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from "./limits.ts"

export const checking = <A>(check: () => A): Effect.Effect<A, InvalidInput> =>
  Effect.try({
    try: check,
    catch: (cause) => (cause instanceof InvalidInput ? cause : new InvalidInput({ message: messageOf(cause), cause })),
  })

export const checked = <A, I>(schema: Schema.Schema<A, I>, value: unknown, what: string): A =>
  Either.getOrThrowWith(Schema.decodeUnknownEither(schema)(value), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    const place = issue?.path.length ? ` at ${issue.path.join(".")}` : ""
    return new InvalidInput({ message: `Cannot use the ${what}${place}: ${issue?.message.slice(0, 300)}.` })
  })

/** What to say of the first option that is not among the `known`, which are names with spaces between them. */
export const unknownOption = (options: object, known: string, what: string): string | undefined => {
  const names = known.split(" ")
  const unknown = Object.keys(options).find((name) => !names.includes(name))
  return unknown === undefined
    ? undefined
    : `"${unknown}" is not an option of ${what}. Use one of: ${names.join(", ")}.`
}

/** A misspelt `permissions` or `approval` must not pass as one that was left out. */
export const refuseUnknown = (options: object, known: string, what: string): void => {
  const message = unknownOption(options, known, what)
  if (message !== undefined) throw new InvalidInput({ message })
}

export const Callable: Schema.Schema<unknown> = Schema.Unknown.pipe(
  Schema.filter((value): boolean => typeof value === "function", { message: () => "Expected a function" }),
)

/** A key, or the name of a sender, an event or a registration. */
export const Name: Schema.Schema<string> = Schema.String.pipe(
  Schema.maxLength(MAX_NAME_LENGTH, { message: () => `It is over ${MAX_NAME_LENGTH} characters long. Shorten it` }),
)

export const newId = (): string => randomBytes(8).toString("hex")

export const checkId = (id: unknown, what: string): string => {
  if (typeof id === "string" && id.length <= MAX_ID_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(id)) return id
  throw new InvalidInput({ message: `A ${what} must be 1 to ${MAX_ID_LENGTH} characters, with no control characters.` })
}
