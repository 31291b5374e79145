import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { InvalidInput, type StoreError, UnknownSession } from "../errors.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import type { EventOf, EventType, SessionEvent } from "./events.ts"
import { decodeRows } from "./rows.ts"
import type { Blob, ReadOptions, Row, SessionInfo, Store } from "./store.ts"

/** The most rows in one read. */
export const PAGE = 500
const PAGE_BYTES = 256 * 1024

interface Page {
  readonly rows: ReadonlyArray<Row>
  /** Whether a limit ended it, so that more may follow. */
  readonly isFull: boolean
}

/** As many rows as take a few milliseconds to work through. It yields to the event loop first, if that is overdue. */
export const readPage = (
  store: Store,
  session: string,
  { after, limit = PAGE, types }: Pick<ReadOptions, "after" | "types"> & { readonly limit?: number },
): Effect.Effect<Page, StoreError> =>
  Effect.map(
    Effect.flatMap(yieldToEventLoop, () => store.read(session, { after, limit, types, bytes: PAGE_BYTES })),
    (rows) => {
      const bytes = rows.reduce((sum, { body }) => sum + Buffer.byteLength(body), 0)
      return { rows, isFull: rows.length >= limit || bytes >= PAGE_BYTES }
    },
  )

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
  Stream.paginateChunkEffect(
    after,
    Effect.fnUntraced(function* (cursor) {
      const limit = types ? PAGE : Math.min(PAGE, through - cursor)
      const { rows, isFull } = yield* readPage(store, session, { after: cursor, limit, types })
      const events = yield* decodeRows(rows, types ? undefined : cursor)
      const wanted = events.filter((event): event is EventOf<Type> => event.seq <= through)
      const last = rows.at(-1)?.seq ?? through
      return [Chunk.unsafeFromArray(wanted), isFull && last < through ? Option.some(last) : Option.none()] as const
    }),
  )

/** A session's stored events after `after`, all in memory. */
export const readAllEvents = (
  store: Store,
  session: string,
  after = 0,
): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> =>
  Effect.map(Stream.runCollect(readEvents(store, session, { after })), Chunk.toReadonlyArray)

/** A session's blobs up to the event `through`, read one at a time. */
export const readBlobs = (
  store: Store,
  session: string,
  through = Number.POSITIVE_INFINITY,
): Stream.Stream<Blob, StoreError> =>
  Stream.fromIterableEffect(store.blobs(session)).pipe(
    Stream.filter(({ seq }) => seq <= through),
    Stream.flatMap(({ hash, seq }) =>
      Stream.fromIterableEffect(
        Effect.map(Effect.zipRight(yieldToEventLoop, store.blob(session, hash)), (bytes) =>
          bytes ? [{ session, hash, seq, bytes }] : [],
        ),
      ),
    ),
  )

/** Gives a check that fails once the session is deleted. Without it, a long read would end early and look complete. */
export const deletionCheck = (
  store: Store,
  session: string,
): Effect.Effect<Effect.Effect<void, StoreError | UnknownSession>, StoreError> =>
  Effect.map(store.serial(session), (serial) =>
    Effect.flatMap(
      Effect.suspend(() => store.serial(session)),
      (now) => (now !== undefined && now === serial ? Effect.void : new UnknownSession({ session })),
    ),
  )

/** The stored event with a key from `rows.ts`, if there is one. */
export const findEvent = (
  store: Store,
  session: string,
  key: string,
): Effect.Effect<SessionEvent | undefined, StoreError> =>
  store.find(session, key).pipe(
    Effect.flatMap((row) => decodeRows(row ? [row] : [])),
    Effect.map(([event]) => event),
  )

/** Looks a session up, and fails if there is none. */
export const requireSession = (
  store: Store,
  id: string,
): Effect.Effect<SessionInfo, StoreError | UnknownSession | InvalidInput> =>
  typeof id === "string"
    ? Effect.flatMap(store.session(id), (info) => (info ? Effect.succeed(info) : new UnknownSession({ session: id })))
    : new InvalidInput({ message: `A session id must be a string, and this is of type ${typeof id}.` })

/** The same, for what applies to a whole tree. `verb` begins the advice that is given for a child's id. */
export const requireRoot = (store: Store, id: string, verb: string): ReturnType<typeof requireSession> =>
  Effect.filterOrFail(
    requireSession(store, id),
    ({ root }) => root === id,
    ({ root }) => new InvalidInput({ message: `"${id}" is part of session "${root}". ${verb} that one.` }),
  )

/** Gives `fallback` if a log is damaged, so that one bad session does not fail a read of many. */
export const unlessDamaged = <A>(read: Effect.Effect<A, StoreError>, fallback: A): Effect.Effect<A, StoreError> =>
  Effect.catchIf(
    read,
    ({ reason }) => reason === "damaged",
    () => Effect.succeed(fallback),
  )
