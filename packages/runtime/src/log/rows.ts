// Events to rows and back. A row keeps its JSON as written, since decoding with a schema would reorder its keys.
import { crc32 } from "node:zlib"
import * as Effect from "effect/Effect"
import { StoreError } from "../errors.ts"
import type { SessionEvent } from "./events.ts"
import type { Row } from "./store.ts"

export const messageKey = (id: string): string => `m:${id}`
export const callKey = (id: string): string => `c:${id}`

const keyOf = (event: SessionEvent): string | null => {
  if (event.type === "message.queued") return messageKey(event.id)
  return event.type === "tool.finished" ? callKey(event.call) : null
}

const checksumOf = (type: string, body: string): number => crc32(body, crc32(type)) | 0

export const toRow = (event: SessionEvent): Row => {
  const { session, seq, time, type, ...fields } = event
  const body = JSON.stringify(fields)
  return { session, seq, time, type, key: keyOf(event), body, checksum: checksumOf(type, body) }
}

/** For a row that this process has just made. */
export const toEvent = ({ session, seq, time, type, body }: Row): SessionEvent => ({
  session,
  seq,
  time,
  type,
  ...JSON.parse(body),
})

/** For stored rows. With `after`, they must also follow it with no gap. */
export const decodeRows = (
  rows: ReadonlyArray<Row>,
  after?: number,
): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> => {
  for (const [index, row] of rows.entries()) {
    if (after !== undefined && row.seq !== after + index + 1) return damaged(row.session, after + index + 1, "missing")
    if (row.checksum !== checksumOf(row.type, row.body)) return damaged(row.session, row.seq, "damaged")
  }
  return Effect.succeed(rows.map(toEvent))
}

const damaged = (session: string, seq: number, how: string): Effect.Effect<never, StoreError> => {
  const remedy = seq > 1 ? `Restore a backup, or fork the session at ${seq - 1}.` : "Restore a backup."
  return new StoreError({ reason: "damaged", message: `Event ${seq} of session "${session}" is ${how}. ${remedy}` })
}
