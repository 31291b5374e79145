import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { InvalidInput, type StoreError, UnknownSession } from "../errors.ts"
import type { EventOf, EventType, SessionEvent } from "./events.ts"
import { decodeRows } from "./rows.ts"
import type { SessionInfo, Store } from "./store.ts"

export const PAGE = 500

/** The next page of a session's events. */
const readPage = (
  store: Store,
  session: string,
  after: number,
  limit: number,
): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> =>
  Effect.flatMap(store.read(session, { after, limit }), (rows) => decodeRows(rows, after))

interface Range<Type> {
  readonly after?: number
  readonly through?: number
  readonly types?: ReadonlyArray<Type>
}

/** A session's stored events, read a page at a time. */
export const readEvents = <Type extends EventType = EventType>(
  store: Store,
  session: string,
  { after = 0, through = Number.POSITIVE_INFINITY, types }: Range<Type> = {},
): Stream.Stream<EventOf<Type>, StoreError> =>
  Stream.paginateChunkEffect(after, (cursor) => {
    const page = types
      ? Effect.flatMap(store.read(session, { after: cursor, limit: PAGE, types }), (rows) => decodeRows(rows))
      : readPage(store, session, cursor, Math.min(PAGE, through - cursor))

    return Effect.map(page, (events) => {
      const wanted = events.filter((event): event is EventOf<Type> => event.seq <= through)
      return [Chunk.unsafeFromArray(wanted), Option.map(Option.fromNullable(wanted[PAGE - 1]), ({ seq }) => seq)]
    })
  })

export const findEvent = (
  store: Store,
  session: string,
  key: string,
): Effect.Effect<SessionEvent | undefined, StoreError> =>
  store.find(session, key).pipe(
    Effect.flatMap((row) => decodeRows(row ? [row] : [])),
    Effect.map(([event]) => event),
  )

export const requireSession = (
  store: Store,
  id: string,
): Effect.Effect<SessionInfo, StoreError | UnknownSession | InvalidInput> =>
  typeof id === "string"
    ? Effect.flatMap(store.session(id), (info) => (info ? Effect.succeed(info) : new UnknownSession({ session: id })))
    : new InvalidInput({ message: `A session id must be a string, and this is of type ${typeof id}.` })
