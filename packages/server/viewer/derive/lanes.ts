// The strip above the timeline: a window of events, with a bar for each span in it.
import type { SessionEvent } from "wakeline"
import type { History, Span } from "./history.ts"
import { fate, lasted, rowOf, type Tone, wasLost } from "./rows.ts"

const WINDOW = 160
const MAX_TRACKS = 3

/** Places are fractions of the strip's width. */
export interface Bar {
  readonly seq: number
  readonly left: number
  readonly right: number
  /** Bars that overlap get tracks of their own, counted from 0. */
  readonly track: number
  readonly tone: Tone
  readonly label: string
  readonly title: string
}

/** The bars of one kind of span. */
export interface Lane {
  readonly name: string
  readonly tracks: number
  readonly bars: ReadonlyArray<Bar>
}

/** What the strip draws. */
export interface Strip {
  readonly first: number
  /** The place of each event from `first` on. */
  readonly places: ReadonlyArray<number>
  readonly lanes: ReadonlyArray<Lane>
  /** Kills, retries and compactions. */
  readonly marks: ReadonlyArray<{ readonly seq: number; readonly at: number; readonly tone: Tone; label: string }>
}

/** The first event of the window around `seq`. It moves by halves, so that the picture mostly stands still. */
export const windowStart = (length: number, seq: number): number => {
  const half = WINDOW / 2
  return 1 + Math.max(0, Math.min(Math.round(seq / half - 1) * half, length - WINDOW))
}

/** A pause takes room by its logarithm, so that a burst of events and a night's wait both fit. */
const placesOf = (events: ReadonlyArray<SessionEvent>): ReadonlyArray<number> => {
  let total = 0
  const offsets = events.map(({ time }, index) => {
    const pause = Math.max(0, time - (events[index - 1]?.time ?? time))
    total += 1 + Math.min(8, Math.log2(1 + pause / 50))
    return total
  })
  return offsets.map((offset) => offset / (total + 2))
}

const MARKED: ReadonlyArray<SessionEvent["type"]> = ["turn.resumed", "model.retried", "compaction.finished"]

/** The strip for the window that begins at the event `first`. */
export const stripOf = (history: History, first: number): Strip => {
  const events = history.events.slice(first - 1, first - 1 + WINDOW)
  const places = placesOf(events)
  const last = first + events.length - 1
  const place = (seq: number): number => (seq < first ? 0 : (places[seq - first] ?? 1))

  const lane = (name: string, ...lists: ReadonlyArray<ReadonlyArray<Span>>): Lane => {
    const busyUntil: Array<number> = []
    const bars = lists
      .flatMap((spans) => spans.filter(({ start, end }) => start.seq <= last && (end?.seq ?? last) >= first))
      .sort((a, b) => a.start.seq - b.start.seq)
      .map((span): Bar => {
        const free = busyUntil.findIndex((seq) => seq <= span.start.seq)
        const track = free >= 0 ? free : Math.min(busyUntil.length, MAX_TRACKS - 1)
        const until = span.end?.seq ?? Number.POSITIVE_INFINITY
        busyUntil[track] = Math.max(until, busyUntil[track] ?? 0)
        return { seq: span.start.seq, left: place(span.start.seq), right: place(until), track, ...look(history, span) }
      })
    return { name, tracks: Math.max(1, busyUntil.length), bars }
  }

  return {
    first,
    places,
    lanes: [
      lane("Turns", history.turns),
      lane("Inbox", history.messages),
      lane("Model", history.requests),
      lane("Tools", history.runs, history.asks),
    ],
    marks: events
      .filter(({ type }) => MARKED.includes(type))
      .map((event) => {
        const { tone, label } = rowOf(history, event)
        return { seq: event.seq, at: place(event.seq), tone, label }
      }),
  }
}

const look = (history: History, span: Span): Pick<Bar, "tone" | "label" | "title"> => {
  const { start, end } = span
  const { tone, label, text } = rowOf(history, start)
  const failed = end !== undefined && start.type !== "ask.opened" && rowOf(history, end).tone === "error"
  const outcome = start.type === "message.queued" ? fate(span) : wasLost(span) ? "lost" : lasted(span) || "running"
  return {
    tone: failed ? "error" : tone,
    label:
      start.type === "model.requested" ? String(start.step) : start.type === "compaction.started" ? "summary" : label,
    title: `${label} ${text} (${outcome})`,
  }
}

/** The event nearest to a place. */
export const seqAt = ({ first, places }: Strip, at: number): number => {
  const distances = places.map((place) => Math.abs(place - at))
  return first + Math.max(0, distances.indexOf(Math.min(...distances)))
}
