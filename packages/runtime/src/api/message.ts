// What callers pass is checked here, before anything is logged. Each function throws `InvalidInput`.
import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { InvalidInput, messageOf } from "../errors.ts"
import { Block, type Content, isBlank, type JsonObject, toBlocks } from "../log/content.ts"
import { type Message, MessageKind, Sender } from "../log/records.ts"
import type { FollowupOptions, InjectOptions, SteerOptions } from "./agent.ts"

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024
export const MAX_INBOX = 10_000
const MAX_ID_LENGTH = 512

export type MessageOptions = FollowupOptions & SteerOptions & InjectOptions

/** Turns what such a check throws into a failure. */
export const checking = <A>(check: () => A): Effect.Effect<A, InvalidInput> =>
  Effect.try({
    try: check,
    catch: (error) => (error instanceof InvalidInput ? error : new InvalidInput({ message: messageOf(error) })),
  })

export const checked = <A, I>(schema: Schema.Schema<A, I>, value: unknown, what: string): A =>
  Either.getOrThrowWith(Schema.decodeUnknownEither(schema)(value), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    const place = issue?.path.length ? ` at ${issue.path.join(".")}` : ""
    return new InvalidInput({ message: `Cannot use the ${what}${place}: ${issue?.message.slice(0, 300)}.` })
  })

/** A misspelt `permissions` or `approval` must not pass as one that was left out. */
export const refuseUnknown = (options: object, known: string, what: string): void => {
  const names = known.split(" ")
  const unknown = Object.keys(options).find((name) => !names.includes(name))
  if (unknown !== undefined) {
    throw new InvalidInput({ message: `"${unknown}" is not an option of ${what}. Use one of: ${names.join(", ")}.` })
  }
}

export const Callable: Schema.Schema<unknown> = Schema.Unknown.pipe(
  Schema.filter((value): boolean => typeof value === "function", { message: () => "Expected a function" }),
)

export const newId = (): string => randomBytes(8).toString("hex")

export const checkId = (id: unknown, what: string): string => {
  if (typeof id === "string" && id.length <= MAX_ID_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(id)) return id
  throw new InvalidInput({ message: `A ${what} must be 1 to ${MAX_ID_LENGTH} characters, with no control characters.` })
}

const Blocks = Schema.Array(Block)

export const checkContent = (content: Content): ReadonlyArray<Block> => {
  const blocks = typeof content === "string" ? toBlocks(content) : checked(Blocks, content, "message's content")
  const bytes = blocks.reduce(
    (sum, block) => sum + Buffer.byteLength(block.type === "text" ? block.text : block.data),
    0,
  )
  if (bytes > MAX_MESSAGE_BYTES) {
    throw new InvalidInput({
      message: `The message has ${bytes} bytes, and the limit is ${MAX_MESSAGE_BYTES}. Send the path of a file.`,
    })
  }
  if (blocks.every(isBlank)) throw new InvalidInput({ message: "The message is blank. Send some text or an image." })
  return blocks
}

const Details = Schema.Struct({
  kind: MessageKind,
  sender: Schema.optional(Sender),
  key: Schema.optional(Schema.String),
  turn: Schema.optional(Schema.NonNegativeInt),
  interrupt: Schema.optional(Schema.Boolean),
  unpark: Schema.optional(Schema.Boolean),
})

const ONLY_FOR = { key: "inject", turn: "steer", interrupt: "steer", unpark: "steer", output: "followup" } as const

export const toMessage = (
  kind: MessageKind,
  content: Content,
  options: MessageOptions,
  output: JsonObject | undefined,
): Message => {
  const { sender, key, turn, interrupt, unpark } = checked(Details, { ...options, kind }, "message's options")
  for (const [option, owner] of Object.entries(ONLY_FOR)) {
    if (kind !== owner && options[option as keyof typeof ONLY_FOR] !== undefined) {
      throw new InvalidInput({ message: `The option "${option}" is for ${owner}, not for ${kind}. Leave it out.` })
    }
  }
  return {
    id: options.id === undefined ? newId() : checkId(options.id, "message id"),
    kind,
    content: checkContent(content),
    sender: sender ?? { kind: kind === "inject" ? "host" : "user" },
    ...(key !== undefined && { key }),
    ...(turn !== undefined && { turn }),
    ...(interrupt && { interrupt }),
    ...(unpark === false && { unpark }),
    ...(output && { output }),
  }
}
