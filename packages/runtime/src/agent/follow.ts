// Event streams read the store at the reader's own pace, so that a slow reader costs an agent nothing.
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { EventsOptions } from "../api/agent.ts"
import { InvalidInput, type StoreError, UnknownSession, type WakelineError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import type { OutputDelta } from "../log/part.ts"
import { readEvents, requireSession } from "../log/read.ts"
import type { SessionInfo } from "../log/store.ts"
import { waitInScope } from "../task/waiting.ts"
import { inRealTime } from "../time.ts"
import { Cursors } from "./cursors.ts"
import { Deltas } from "./deltas.ts"
import { Feed, type Reader } from "./feed.ts"
import type { Host } from "./host.ts"

/** The poll for sessions of other processes does not keep this process alive, so a reader has a timer that does. */
const RECHECK_AFTER = "5 seconds"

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
          else if (Option.isNone(yield* inRealTime(Effect.timeoutOption(changed.await, RECHECK_AFTER))))
            feed.invalidate()
        }
      })
      return Stream.repeatEffectChunkOption(next)
    }),
  )
