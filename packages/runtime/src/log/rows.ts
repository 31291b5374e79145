// Events to rows and back. A row keeps its JSON as written, since decoding with a schema would reorder its keys.
import { crc32 } from "node:zlib"
import * as Effect from "effect/Effect"
import { StoreError } from "../errors.ts"
import type { Draft, SessionEvent } from "./events.ts"
import type { Row } from "./store.ts"

// The keys by which `Store.find` looks a row up.
export const messageKey = (id: string): string => `m:${id}`
export const callKey = (id: string): string => `c:${id}`
export const backgroundKey = (id: string): string => `b:${id}`
export const commandKey = (id: string): string => `i:${id}`

const keyOf = (event: Draft): string | null => {
  if (event.type === "message.queued") return messageKey(event.id)
  if (event.type === "command.handled") return commandKey(event.id)
  if (event.type === "background.finished") return backgroundKey(event.call)
  return event.type === "tool.finished" ? callKey(event.call) : null
}

const checksumOf = (body: string): number => crc32(body) | 0

/** The body leaves out the event's place, so that it reads the same in a fork. */
export const rowOf = (session: string, seq: number, time: number, draft: Draft): Row => {
  const body = JSON.stringify(draft)
  return { session, seq, time, type: draft.type, key: keyOf(draft), body, checksum: checksumOf(body) }
}

export const toRow = ({ session, seq, time, ...draft }: SessionEvent): Row => rowOf(session, seq, time, draft)

/** For a row that this process has just made. One parse is much quicker than a parse and a merge. */
export const toEvent = ({ session, seq, time, body }: Row): SessionEvent =>
  JSON.parse(`{"session":${JSON.stringify(session)},"seq":${seq},"time":${time},${body.slice(1)}`)

/** For stored rows. With `after`, they must also follow it with no gap. */
export const decodeRows = (
  rows: ReadonlyArray<Row>,
  after?: number,
): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> => {
  for (const [index, row] of rows.entries()) {
    if (after !== undefined && row.seq !== after + index + 1) return damaged(row.session, after + index + 1, "missing")
    if (row.checksum !== checksumOf(row.body)) return damaged(row.session, row.seq, "damaged")
  }
  return Effect.succeed(rows.map(toEvent))
}

const damaged = (session: string, seq: number, how: string): Effect.Effect<never, StoreError> => {
  const remedy = seq > 1 ? `Restore a backup, or fork the session at ${seq - 1}.` : "Restore a backup."
  return new StoreError({ reason: "damaged", message: `Event ${seq} of session "${session}" is ${how}. ${remedy}` })
}
