// Puts streaming output among one reader's events, each piece once, and never after the event that ends it.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { StoreError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import { deltaFrom, ENDINGS, ends, type OutputDelta, type Part } from "../log/part.ts"
import { readEvents } from "../log/read.ts"
import type { Store } from "../log/store.ts"
import type { Feed } from "./feed.ts"

type Woven = Array<SessionEvent | OutputDelta>

/** The last event of a session that the reader has, if it follows that session. */
type Position = (session: string) => number | undefined

const DONE = Number.POSITIVE_INFINITY

/** One reader's position in each part that is streaming. */
export class Deltas {
  /** How many characters of each part the reader has. */
  private readonly sent = new WeakMap<Part, number>()

  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    /** How long each log was when the reader joined. A part that had ended by then is not news. */
    private readonly lengths: ReadonlyMap<string, number>,
  ) {
    for (const part of feed.parts) if (part.isOver) this.sent.set(part, DONE)
  }

  /** `position` already counts `events`. */
  weave(events: ReadonlyArray<SessionEvent>, position: Position): Effect.Effect<Woven, StoreError> {
    return Effect.gen(this, function* () {
      const parts = this.feed.parts.filter(
        (part) => this.sent.get(part) !== DONE && position(part.session) !== undefined,
      )
      for (const part of parts.filter((part) => !this.sent.has(part))) {
        const first = events.find(({ session }) => session === part.session)
        const passed = first ? first.seq - 1 : (position(part.session) ?? 0)
        const through = Math.max(passed, this.lengths.get(part.session) ?? 0)
        this.sent.set(part, through > part.after && (yield* this.hasEnded(part, through)) ? DONE : 0)
      }

      const woven: Woven = []
      for (const event of events) {
        for (const part of parts) {
          if (part.session === event.session && part.after < event.seq) woven.push(...this.take(part))
          if (ends(event, part)) this.sent.set(part, DONE)
        }
        woven.push(event)
      }
      const reached = parts.filter(({ session, after }) => after <= (position(session) ?? 0))
      return [...woven, ...reached.flatMap((part) => this.take(part))]
    })
  }

  private take(part: Part): ReadonlyArray<OutputDelta> {
    const offset = this.sent.get(part) ?? 0
    const length = part.dropped + part.text.length
    if (offset >= length) return []
    this.sent.set(part, length)
    return [deltaFrom(part, offset)]
  }

  /** Asks the log, since a part from another process may arrive after the event that ends it, not yet marked as over. */
  private hasEnded(part: Part, through: number): Effect.Effect<boolean, StoreError> {
    return readEvents(this.store, part.session, { after: part.after, through, types: ENDINGS }).pipe(
      Stream.find((event) => ends(event, part)),
      Stream.runHead,
      Effect.map(Option.isSome),
    )
  }
}
