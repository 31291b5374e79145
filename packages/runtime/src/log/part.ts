// Output that is still streaming, which the log does not keep.
import type { Delta, EventType, SessionEvent } from "./events.ts"

/** The deltas that readers of a session can have. */
export type OutputDelta = Delta & { readonly type: "text.delta" | "thinking.delta" | "tool.progress" }

/** A run of deltas of one kind: a reply's text or thinking, or a call's progress. */
export interface Part {
  readonly id: string
  readonly type: OutputDelta["type"]
  readonly session: string
  readonly call: string | undefined
  /** The session's last event when it began. */
  readonly after: number
  text: string
  /** How many characters have been dropped from the start of `text`. */
  dropped: number
  isOver: boolean
}

const REPLY_ENDINGS: ReadonlyArray<EventType> = ["model.replied", "model.retried", "model.failed", "step.interrupted"]
const TURN_BREAKS: ReadonlyArray<EventType> = ["turn.resumed", "turn.ended"]

/** The types of event that can end a part. */
export const ENDINGS: ReadonlyArray<EventType> = [...REPLY_ENDINGS, ...TURN_BREAKS, "tool.finished", "inner.finished"]

/** Whether an event completes a part or makes it void. */
export const ends = (event: SessionEvent, { session, after, call }: Part): boolean => {
  if (event.session !== session || event.seq <= after) return false
  if (event.type === "tool.finished" || event.type === "inner.finished") return event.call === call
  return TURN_BREAKS.includes(event.type) || (call === undefined && REPLY_ENDINGS.includes(event.type))
}

/** A part's text from `offset` on, as one delta. */
export const deltaFrom = ({ type, session, call = "", text, dropped }: Part, offset: number): OutputDelta => {
  const rest = text.slice(Math.max(0, offset - dropped))
  return type === "tool.progress" ? { type, session, call, text: rest } : { type, session, text: rest }
}
