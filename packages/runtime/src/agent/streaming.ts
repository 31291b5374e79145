// The output that this runtime's agents are streaming, kept so that a reader can join in the middle of it.
import { newId } from "../check.ts"
import { PROGRESS_KEPT } from "../limits.ts"
import { ENDINGS, ends, type OutputDelta, type Part } from "../log/part.ts"
import { toEvent } from "../log/rows.ts"
import type { Row } from "../log/store.ts"
import type { Feed } from "./feed.ts"

/** The parts that have not ended yet, by root. */
export class Streaming {
  /** The roots whose parts have changed since other processes were last told. */
  readonly changed = new Set<string>()
  private readonly byRoot = new Map<string, ReadonlyArray<Part>>()
  private readonly name = newId()
  private begun = 0

  constructor(private readonly feeds: ReadonlyMap<string, Feed>) {}

  /** Oldest first. */
  partsOf(root: string): ReadonlyArray<Part> {
    return this.byRoot.get(root) ?? []
  }

  /** `seq` is the last event of the delta's session. */
  add(root: string, seq: number, delta: OutputDelta): void {
    const { type, session } = delta
    const call = delta.type === "tool.progress" ? delta.call : undefined
    const parts = this.partsOf(root)
    let part = parts.findLast((other) => other.session === session && other.call === call)
    if (part?.type !== type) {
      part = {
        id: `${this.name}-${this.begun++}`,
        type,
        session,
        call,
        after: seq,
        text: "",
        dropped: 0,
        isOver: false,
      }
      this.byRoot.set(root, [...parts, part])
    }

    part.text += delta.text
    if (call !== undefined && part.text.length > 2 * PROGRESS_KEPT) {
      part.dropped += part.text.length - PROGRESS_KEPT
      part.text = part.text.slice(-PROGRESS_KEPT)
    }
    this.changed.add(root)
    this.feeds.get(root)?.streamed(part)
  }

  committed(root: string, rows: ReadonlyArray<Row>): void {
    if (!this.byRoot.has(root)) return
    const endings = rows.filter((row) => ENDINGS.some((type) => type === row.type)).map(toEvent)
    this.end(root, (part) => endings.some((event) => ends(event, part)))
  }

  end(root: string, picks: (part: Part) => boolean): void {
    const parts = this.partsOf(root)
    for (const part of parts) part.isOver = picks(part)
    const left = parts.filter(({ isOver }) => !isOver)
    if (left.length === parts.length) return

    if (left.length > 0) this.byRoot.set(root, left)
    else this.byRoot.delete(root)
    this.changed.add(root)
  }
}
