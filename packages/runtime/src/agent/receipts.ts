import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Result } from "../api/agent.ts"
import type { Validator } from "../api/schema.ts"
import type { StoreError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import { findEvent, readEvents } from "../log/read.ts"
import { messageKey, toEvent } from "../log/rows.ts"
import type { Row, Store } from "../log/store.ts"
import { Once } from "../once.ts"
import { noUsage } from "../session/usage.ts"

const SETTLING = ["turn.ended", "message.dropped"] as const

/** The result of a message that no turn took. */
export const resultWithoutTurn = (reason: Result["reason"], error?: string): Result => ({
  reason,
  text: "",
  ...(error !== undefined && { error }),
  usage: noUsage,
  turn: 0,
})

/** The messages that an event settles, and how. */
const settledBy = (event: SessionEvent): { ids: ReadonlyArray<string>; result: Result } | undefined => {
  if (event.type === "message.dropped") return { ids: [event.id], result: resultWithoutTurn(event.reason) }
  if (event.type !== "turn.ended") return undefined
  const { session: _session, seq: _seq, time: _time, type: _type, messages, ...result } = event
  return { ids: messages, result }
}

/** A message's result from the log: `open` while it has none, and nothing for an id that the log lacks. */
export const storedResult = Effect.fnUntraced(function* (
  store: Store,
  session: string,
  id: string,
): Effect.fn.Return<Result | "open" | undefined, StoreError> {
  const queued = yield* findEvent(store, session, messageKey(id))
  if (queued === undefined) return undefined
  const found = yield* firstResult(readEvents(store, session, { after: queued.seq, types: SETTLING }), id)
  return found ?? "open"
})

/** The result of the first of these events that settles the message. */
export const firstResult = <E>(
  events: Stream.Stream<SessionEvent, E>,
  id: string,
): Effect.Effect<Result | undefined, E> =>
  events.pipe(
    Stream.map(settledBy),
    Stream.find((settled) => settled?.ids.includes(id) === true),
    Stream.runHead,
    Effect.map((settled) => Option.getOrUndefined(settled)?.result),
  )

interface Awaited {
  readonly result: Once<Result>
  readonly validator: Validator<unknown> | undefined
}

/** The results that callers of one open agent may still be waiting for. */
export class Receipts {
  private readonly awaited = new Map<string, Awaited>()

  /** For a message that has no committed result yet. */
  expect(id: string, validator?: Validator<unknown>): Effect.Effect<Result> {
    const awaited = this.awaited.get(id) ?? { result: new Once<Result>(), validator }
    this.awaited.set(id, awaited)
    return awaited.result.await
  }

  forget(id: string): void {
    this.awaited.delete(id)
  }

  /** The sender's own schema, which can say more than the JSON Schema in the log. */
  validatorOf(ids: ReadonlyArray<string>): Validator<unknown> | undefined {
    return ids.map((id) => this.awaited.get(id)?.validator).find((validator) => validator !== undefined)
  }

  settle(rows: ReadonlyArray<Row>): void {
    for (const row of rows) {
      const settled = SETTLING.some((type) => type === row.type) ? settledBy(toEvent(row)) : undefined
      if (settled) for (const id of settled.ids) this.resolve(id, settled.result)
    }
  }

  close(): void {
    for (const id of this.awaited.keys()) this.resolve(id, resultWithoutTurn("closed"))
  }

  private resolve(id: string, result: Result): void {
    const awaited = this.awaited.get(id)
    this.awaited.delete(id)
    awaited?.result.settle(Exit.succeed(result))
  }
}
