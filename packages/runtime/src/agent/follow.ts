// Event streams read the store at the reader's own pace, so that a slow reader costs an agent nothing.
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { EventsOptions } from "../api/agent.ts"
import { InvalidInput, type StoreError, UnknownSession, type WakelineError } from "../errors.ts"
import { READER_BYTES } from "../limits.ts"
import type { SessionEvent } from "../log/events.ts"
import type { OutputDelta } from "../log/part.ts"
import { PAGE, readEvents, requireSession } from "../log/read.ts"
import { decodeRows } from "../log/rows.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import { waitInScope } from "../task/waiting.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import { inRealTime } from "../time.ts"
import { Deltas } from "./deltas.ts"
import { Feed, type Reader } from "./feed.ts"
import type { Host } from "./host.ts"

/** A poll brings news of a session that another process owns. This keeps the process alive for it. */
const LOOK_ANYWAY = "5 seconds"

/** How far each session of a tree has been read, and which may still have more. */
class Cursors {
  private readonly read = new Map<string, number>()
  private readonly active = new Set<string>()
  private readonly closed = new Set<string>()
  /** Shrinks for a log of large events, so that little is read beyond what a reader may hold. */
  private limit = PAGE

  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly children: boolean,
  ) {}

  /** A child that is opened again goes on from where it was read to, which may be short of `after`. */
  add(session: string, after: number): void {
    this.read.set(session, this.read.get(session) ?? after)
    this.active.add(session)
    this.closed.delete(session)
  }

  readonly position = (session: string): number | undefined => this.read.get(session)

  /** The next events of each session, up to a reader's allowance. Empty when there are none. */
  advance(): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> {
    return Effect.gen(this, function* () {
      const pages: Array<ReadonlyArray<SessionEvent>> = []
      let bytes = 0
      for (const session of this.active) {
        if (bytes >= READER_BYTES) break
        const after = this.read.get(session) ?? 0
        const rows = yield* this.feed.read(session, after, this.limit)
        bytes += rows.reduce((sum, { body }) => sum + Buffer.byteLength(body), 0)
        if (bytes >= READER_BYTES || rows.length === this.limit) {
          this.limit = Math.min(2 * rows.length, PAGE)
          yield* yieldToEventLoop
        }

        const page = yield* decodeRows(rows, after)
        const last = page.at(-1)
        if (last) this.read.set(session, last.seq)
        else if (this.closed.delete(session)) this.active.delete(session)
        pages.push(page)
        if (this.children) yield* Effect.forEach(page, (event) => this.note(event), { discard: true })
      }
      return pages.flat()
    })
  }

  note(event: SessionEvent): Effect.Effect<void, StoreError> {
    if (event.type === "child.closed" && this.active.has(event.child)) {
      this.closed.add(event.child)
      // A page that another reader got before the close must not pass for the end of the child's log.
      this.feed.invalidate()
    }
    if (event.type !== "child.opened") return Effect.void
    // A fork's prefix names the children of its source.
    return Effect.map(this.store.session(event.child), (child) => {
      if (child?.parent === event.session) this.add(event.child, event.after)
    })
  }

  forgetClosed(): void {
    for (const session of this.closed) {
      this.active.delete(session)
      this.read.delete(session)
    }
    this.closed.clear()
  }
}

/** Adds a reader to its tree's feed, for the length of the scope. */
const join = (host: Host, root: string, reader: Reader): Effect.Effect<Feed, never, Scope.Scope> => {
  const { feeds, news } = host
  const enter = (): Feed => {
    let feed = feeds.get(root)
    if (feed === undefined) {
      feed = new Feed(host.store, host.fork)
      feeds.set(root, feed)
      news.on(`tree:${root}`, feed.grew)
      for (const part of host.streaming.partsOf(root)) feed.streamed(part)
    }
    feed.readers.add(reader)
    feed.invalidate()
    return feed
  }
  const leave = (feed: Feed): void => {
    feed.readers.delete(reader)
    if (feed.readers.size > 0) return
    feeds.delete(root)
    news.off(`tree:${root}`, feed.grew)
  }
  return Effect.acquireRelease(Effect.sync(enter), (feed) => Effect.sync(() => leave(feed)))
}

/** Gives a check that fails once the session is deleted, even if a new one has its id by then. */
const pinSession = Effect.fnUntraced(function* (
  { store, directory }: Host,
  id: string,
  root: string,
): Effect.fn.Return<Effect.Effect<void, WakelineError>, WakelineError> {
  // Nobody can delete a tree that stays open here, so following it costs no query.
  let holder = directory.residents.get(root)
  const serial = yield* store.serial(id)

  return Effect.suspend(() => {
    if (holder?.isClosed === false) return Effect.void
    const next = directory.residents.get(root)
    return Effect.flatMap(store.serial(id), (now) => {
      if (now === undefined || now !== serial) return new UnknownSession({ session: id })
      holder = next
      return Effect.void
    })
  })
})

type Events<A> = Stream.Stream<A, WakelineError>

/** Stored events and then live ones, each session's in order. After `isOver`, it ends with what is stored. It fails if the session is deleted. */
export const follow = (host: Host, id: string, options: EventsOptions, isOver: () => boolean): Events<SessionEvent> =>
  read(host, id, options, isOver, false, () => Effect.succeed)

/** The same, with the output that is still streaming. */
export const followWithDeltas = (
  host: Host,
  id: string,
  options: EventsOptions,
  isOver: () => boolean,
): Events<SessionEvent | OutputDelta> =>
  read(host, id, options, isOver, true, (feed, cursors, sessions) => {
    const deltas = new Deltas(host.store, feed, new Map(sessions.map(({ id, seq }) => [id, seq])))
    return (events) => deltas.weave(events, cursors.position)
  })

type Weave<A> = (events: ReadonlyArray<SessionEvent>) => Effect.Effect<ReadonlyArray<A>, StoreError>

const read = <A>(
  host: Host,
  id: string,
  { after = 0, children = false, follow = true }: EventsOptions,
  isOver: () => boolean,
  wantsDeltas: boolean,
  makeWeave: (feed: Feed, cursors: Cursors, sessions: ReadonlyArray<SessionInfo>) => Weave<A>,
): Events<A> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const { store, directory } = host
      if (!Number.isInteger(Number(after))) {
        return yield* new InvalidInput({ message: `Cannot list events after ${after}. Give the seq of an event.` })
      }
      const info = yield* requireSession(store, id)
      const { root } = info
      // The parts of a tree that is open here are marked as they end.
      const isMirrored = wantsDeltas && children && !directory.residents.has(root)
      const sessions = isMirrored ? yield* store.sessions({ root }) : [info]
      const stillExists = yield* pinSession(host, id, root)
      const resident = directory.residents.get(id)
      if (resident && follow) yield* waitInScope(resident.task, "events")

      const changed = yield* Effect.makeLatch()
      const feed = yield* join(host, root, { wake: () => changed.unsafeOpen(), wantsDeltas })
      const cursors = new Cursors(store, feed, children)
      const weave = makeWeave(feed, cursors, sessions)
      cursors.add(id, after)
      if (children && after > 0) {
        const earlier = readEvents(store, id, { through: after, types: ["child.opened", "child.closed"] })
        yield* Stream.runForEach(earlier, (event) => Effect.map(cursors.note(event), () => cursors.forgetClosed()))
      }

      /** The feed's version at which there was nothing more to read. A delta alone then costs no query. */
      let caughtUp: number | undefined
      const advance = Effect.suspend((): Effect.Effect<ReadonlyArray<A>, WakelineError> => {
        const { version } = feed
        if (version === caughtUp) return weave([])
        return Effect.flatMap(cursors.advance(), (events) => {
          if (events.length === 0) caughtUp = version
          return Effect.zipLeft(weave(events), stillExists)
        })
      })

      const next = Effect.gen(function* () {
        while (true) {
          const last = !follow || isOver()
          if (last) feed.invalidate()
          changed.unsafeClose()
          const items = yield* Effect.mapError(advance, (error) => (isOver() ? Option.none() : Option.some(error)))
          if (items.length > 0) return Chunk.unsafeFromArray(items)
          if (last) return yield* Effect.fail(Option.none())
          if (directory.residents.has(root)) yield* changed.await
          else if (Option.isNone(yield* inRealTime(Effect.timeoutOption(changed.await, LOOK_ANYWAY)))) feed.invalidate()
        }
      })
      return Stream.repeatEffectChunkOption(next)
    }),
  )
