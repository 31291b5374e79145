// Event streams read the store at the reader's own pace, so that a slow reader costs an agent nothing.
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { EventsOptions } from "../api/agent.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import { readEvents, readPage, requireSession } from "../log/read.ts"
import type { Store } from "../log/store.ts"
import { waitInScope } from "../task/waiting.ts"
import { inRealTime } from "../time.ts"
import type { Host } from "./host.ts"

/** A poll brings news of a session that another process owns. This keeps the process alive for it. */
const LOOK_ANYWAY = "5 seconds"

/** How far each session of a tree has been read, and which may still have more. */
class Cursors {
  private readonly read = new Map<string, number>()
  private readonly active = new Set<string>()
  private readonly closed = new Set<string>()

  constructor(
    private readonly store: Store,
    private readonly children: boolean,
  ) {}

  /** A child that is opened again goes on from where it was read to, which may be short of `after`. */
  add(session: string, after: number): void {
    this.read.set(session, this.read.get(session) ?? after)
    this.active.add(session)
    this.closed.delete(session)
  }

  /** The next events of each session. Empty when there are none. */
  advance(): Effect.Effect<ReadonlyArray<SessionEvent>, StoreError> {
    return Effect.gen(this, function* () {
      const pages: Array<ReadonlyArray<SessionEvent>> = []
      for (const session of this.active) {
        const page = yield* readPage(this.store, session, this.read.get(session) ?? 0)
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
    if (event.type === "child.closed" && this.active.has(event.child)) this.closed.add(event.child)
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

/** Stored events and then live ones, each session's in order. After `isOver`, it ends with what is stored. */
export const follow = (
  { store, news, directory }: Host,
  id: string,
  { after = 0, children = false, follow = true }: EventsOptions,
  isOver: () => boolean,
): Stream.Stream<SessionEvent, WakelineError> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      if (!Number.isInteger(Number(after))) {
        return yield* new InvalidInput({ message: `Cannot list events after ${after}. Give the seq of an event.` })
      }
      const { root } = yield* requireSession(store, id)
      const resident = directory.residents.get(id)
      if (resident && follow) yield* waitInScope(resident.task, "events")

      const changed = yield* Effect.makeLatch()
      const wake = (): void => changed.unsafeOpen()
      yield* Effect.acquireRelease(
        Effect.sync(() => news.on(`tree:${root}`, wake)),
        () => Effect.sync(() => news.off(`tree:${root}`, wake)),
      )

      const cursors = new Cursors(store, children)
      cursors.add(id, after)
      if (children && after > 0) {
        const earlier = readEvents(store, id, { through: after, types: ["child.opened", "child.closed"] })
        yield* Stream.runForEach(earlier, (event) => Effect.map(cursors.note(event), () => cursors.forgetClosed()))
      }

      const next = Effect.gen(function* () {
        while (true) {
          const last = !follow || isOver()
          changed.unsafeClose()
          const events = yield* Effect.mapError(cursors.advance(), (error) =>
            isOver() ? Option.none() : Option.some(error),
          )
          if (events.length > 0) return Chunk.unsafeFromArray(events)
          if (last) return yield* Effect.fail(Option.none())
          yield* directory.residents.has(root)
            ? changed.await
            : inRealTime(Effect.timeoutOption(changed.await, LOOK_ANYWAY))
        }
      })
      return Stream.repeatEffectChunkOption(next)
    }),
  )
