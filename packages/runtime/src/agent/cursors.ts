import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import { READER_BYTES } from "../limits.ts"
import type { SessionEvent } from "../log/events.ts"
import { PAGE } from "../log/read.ts"
import { decodeRows } from "../log/rows.ts"
import type { Store } from "../log/store.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import type { Feed } from "./feed.ts"

/** How far one reader has got in each session of a tree, and which may still have more. */
export class Cursors {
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

  /** Starts or stops following a child, if the event opens or closes one. */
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
