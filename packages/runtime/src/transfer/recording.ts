// An export is JSON Lines: a head, then events, blobs, mail and signals, then an end. The `sum` of each line covers it and all
// the lines before it, so that a change is found at the line where it was made.
import { createHash } from "node:crypto"
import * as Schema from "effect/Schema"
import { Count } from "../log/content.ts"
import { SessionEvent } from "../log/events.ts"
import { Message, Signal } from "../log/records.ts"

/** The format that an export is written in. Every earlier one can be imported. */
export const RECORDING_VERSION = 2

export const Head = Schema.Struct({ wakeline: Count, session: Schema.String })

export const Body = {
  event: SessionEvent,
  blob: Schema.Struct({ session: Schema.String, seq: Count, base64: Schema.String }),
  mail: Schema.Struct({ session: Schema.String, message: Message }),
  signal: Signal,
}

export type Line =
  | typeof Head.Type
  | { [Kind in keyof typeof Body]: Record<Kind, (typeof Body)[Kind]["Type"]> }[keyof typeof Body]
  | { readonly end: true }

export const sumOf = (previous: string, line: unknown): string =>
  createHash("sha256").update(previous).update(JSON.stringify(line)).digest("hex").slice(0, 16)
