// From the arguments of a send to a message. Nothing is logged before these checks.
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checkId, checking, Name, newId, unknownOption } from "../check.ts"
import { InvalidInput, warnOnce } from "../errors.ts"
import { checkSize, MAX_BLOCKS, MAX_CONTENT_BYTES } from "../limits.ts"
import { Block, type Content, isBlank, toBlocks } from "../log/content.ts"
import { type Message, MessageKind, Sender } from "../log/records.ts"
import type { FollowupOptions, InjectOptions, SteerOptions } from "./agent.ts"
import { compile, type Validator } from "./schema.ts"

export type MessageOptions = FollowupOptions & SteerOptions & InjectOptions

/** A message on its way to an inbox. */
export interface Outgoing {
  readonly message: Message
  /** The sender's own schema for a typed result. */
  readonly validator?: Validator<unknown> | undefined
  /** Whether the sender chose the id, so that the message may be a repeat. */
  readonly named: boolean
  /** The runtime's own reports pass the inbox's limits, since nobody could send them again. */
  readonly unlimited?: boolean
}

const Blocks = Schema.Array(Block)

/** A message's content as blocks. Throws `InvalidInput`. */
export const checkContent = (content: Content): ReadonlyArray<Block> => {
  if (Array.isArray(content) && content.length > MAX_BLOCKS) {
    throw new InvalidInput({
      message: `The message has ${content.length} blocks, and the limit is ${MAX_BLOCKS}. Join them.`,
    })
  }
  const blocks = typeof content === "string" ? toBlocks(content) : checked(Blocks, content, "message's content")
  const bytes = blocks.reduce(
    (sum, block) => sum + Buffer.byteLength(block.type === "text" ? block.text : block.data),
    0,
  )
  checkSize(bytes, MAX_CONTENT_BYTES, "The message", "Send the path of a file.")
  if (blocks.every(isBlank)) throw new InvalidInput({ message: "The message is blank. Send some text or an image." })
  return blocks
}

const END_OF_9999 = Date.UTC(10_000, 0)

/** In whole milliseconds, never earlier than it was given. Throws `InvalidInput`, naming `what`. */
export const checkTime = (time: unknown, what: string): number => {
  const ms = time instanceof Date ? time.getTime() : time
  if (typeof ms === "number" && Number.isFinite(ms) && ms < END_OF_9999) return Math.max(0, Math.ceil(ms))
  throw new InvalidInput({
    message: `${what} is not a valid time. Give a Date, or milliseconds since 1970, before the year 10000.`,
  })
}

const Details = Schema.Struct({
  kind: MessageKind,
  sender: Schema.optional(Schema.Struct({ ...Sender.fields, name: Schema.optional(Name) })),
  key: Schema.optional(Name),
  turn: Schema.optional(Schema.NonNegativeInt),
  interrupt: Schema.optional(Schema.Boolean),
  unpark: Schema.optional(Schema.Boolean),
})

const ONLY_FOR = { key: "inject", turn: "steer", interrupt: "steer", unpark: "steer", output: "followup" } as const
const OPTIONS = ["id", "sender", "at", ...Object.keys(ONLY_FOR)].join(" ")

const checkOptions = (kind: MessageKind, options: MessageOptions): typeof Details.Type => {
  const details = checked(Details, { ...options, kind }, "message's options")
  for (const [option, owner] of Object.entries(ONLY_FOR)) {
    if (kind !== owner && options[option as keyof typeof ONLY_FOR] !== undefined) {
      throw new InvalidInput({ message: `The option "${option}" is for ${owner}, not for ${kind}. Leave it out.` })
    }
  }
  if (options.at !== undefined && (details.turn !== undefined || details.unpark === false)) {
    throw new InvalidInput({ message: 'A steer with "at" cannot have "turn" or "unpark". Leave those out.' })
  }
  // A warning, since a refusal would lose the messages of hosts that pass more than they need to.
  const unknown = unknownOption(options, OPTIONS, "a send")
  if (unknown !== undefined) warnOnce(unknown)
  return details
}

/** Checks the arguments of a send, and makes its message. */
export const compose = (
  kind: MessageKind,
  content: Content,
  options: MessageOptions = {},
): Effect.Effect<Outgoing, InvalidInput> =>
  checking(() => {
    const validator = options.output === undefined ? undefined : compile(options.output, "The output")
    const { sender, key, turn, interrupt, unpark } = checkOptions(kind, options)
    const message: Message = {
      id: options.id === undefined ? newId() : checkId(options.id, "message id"),
      kind,
      content: checkContent(content),
      sender: sender ?? { kind: kind === "inject" ? "host" : "user" },
      ...(key !== undefined && { key }),
      ...(turn !== undefined && { turn }),
      ...(interrupt && { interrupt }),
      ...(unpark === false && { unpark }),
      ...(options.at !== undefined && { at: checkTime(options.at, 'The option "at"') }),
      ...(validator && { output: validator.jsonSchema }),
    }
    return { message, validator, named: options.id !== undefined }
  })
