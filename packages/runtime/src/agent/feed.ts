// What the readers of one tree share in a process: the news of it, the pages that they read, and its streaming output.
import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import { READER_BYTES } from "../limits.ts"
import type { Part } from "../log/part.ts"
import type { Row, Store } from "../log/store.ts"
import type { Fork } from "../task/task.ts"

type Page = Effect.Effect<ReadonlyArray<Row>, StoreError>

export interface Reader {
  readonly wake: () => void
  readonly wantsDeltas: boolean
}

const CACHED_PAGES = 16
/** Parts that are over stay for a while, so that a reader who is a little behind still gets their text. */
const PAST_PARTS = 16
/** The more readers there are, the longer the gap between their wake-ups, which bounds their share of the CPU. */
const GAP = { perReaderMs: 0.25, fromReaders: 8, longestMs: 100 }

/** One for each tree that has readers. A _part_ is a stretch of text, thinking or progress that is being streamed. */
export class Feed {
  readonly readers = new Set<Reader>()
  /** Rises whenever the log may have grown. */
  version = 0
  private readonly pages = new Map<string, Page>()
  private readonly partsById = new Map<string, Part>()
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly store: Store,
    private readonly fork: Fork,
  ) {}

  /** Oldest first. */
  get parts(): ReadonlyArray<Part> {
    return [...this.partsById.values()]
  }

  get wantsDeltas(): boolean {
    return [...this.readers].some(({ wantsDeltas }) => wantsDeltas)
  }

  readonly grew = (): void => {
    this.invalidate()
    this.wake()
  }

  /** Makes the next reads go to the store. */
  invalidate(): void {
    this.version += 1
    this.pages.clear()
  }

  /** Takes a part that is new or has grown. */
  streamed(part: Part): void {
    if (!this.partsById.has(part.id)) {
      const past = this.parts.filter(({ isOver }) => isOver)
      for (const { id } of past.slice(0, -PAST_PARTS)) this.partsById.delete(id)
      this.partsById.set(part.id, part)
    }
    this.wake()
  }

  /** Takes all the parts that an owner in another process has now. */
  mirror(parts: ReadonlyArray<Part>): void {
    for (const known of this.parts) known.isOver ||= !parts.some(({ id }) => id === known.id)
    for (const part of parts) {
      const known = this.partsById.get(part.id)
      if (known?.text !== part.text || known.dropped !== part.dropped) this.streamed(Object.assign(known ?? part, part))
    }
  }

  /** Rows after `after`. Readers who are at the same place share one query. */
  read(session: string, after: number, limit: number): Page {
    const read = this.store.read(session, { after, limit, bytes: READER_BYTES })
    if (this.readers.size === 1) return read

    const key = `${after} ${limit} ${session}`
    const page = this.pages.get(key) ?? Effect.flatten(Effect.flatten(this.fork(Effect.exit(read)).await))
    if (this.pages.size >= CACHED_PAGES) this.pages.clear()
    this.pages.set(key, page)
    return page
  }

  private wake(): void {
    const wakeAll = (): void => {
      this.timer = undefined
      for (const { wake } of this.readers) wake()
    }
    const { size } = this.readers
    if (size < GAP.fromReaders) wakeAll()
    else this.timer ??= setTimeout(wakeAll, Math.min(size * GAP.perReaderMs, GAP.longestMs))
  }
}
