// The line under the editor: what the keys do now, and what the session has used.
import type { Status } from "wakeline/effect"
import { describeCost } from "../view/figures.ts"
import { oneLine } from "../view/text.ts"
import { type ChatState, isWorking } from "./activity.ts"
import type { Focus } from "./focus.ts"
import { type Canvas, type Lines, spread } from "./lines.ts"
import { isFromUser } from "./view.ts"

const CROWDED_PERCENT = 70

const HINTS: Readonly<Record<Exclude<Focus["on"], "draft">, string>> = {
  queue: "enter edit · del withdraw · esc back",
  editing: "enter save · esc back",
  ask: "enter choose · esc back",
  answering: "enter answer · esc back",
}

const hints = (state: ChatState, focus: Focus, hasDraft: boolean): string => {
  if (focus.on !== "draft") return HINTS[focus.on]

  const { view, status, ask } = state
  const edit = !hasDraft && view.inbox.some(isFromUser) ? " · ↑ edit" : ""
  if (ask) return `${hasDraft ? "shift+tab" : "↓"} answer · enter steer · esc cancel`
  if (isWorking(state)) return `enter steer · tab queue · esc cancel${edit}`

  const isParked = status.state === "parked" && view.inbox.some(({ kind }) => kind !== "inject")
  return isParked && !hasDraft ? `parked: enter runs the queue${edit}` : "enter send · / commands · @ files · ! shell"
}

const figures = ({ model, context, usage }: Status, { style }: Canvas): string => {
  const percent = Math.ceil((100 * context.tokens) / context.window)
  const cost = usage.tree.costUsd === null ? "cost unknown" : describeCost(usage.tree.costUsd)
  const paint = percent >= CROWDED_PERCENT ? style.yellow : style.dim
  return [style.dim(oneLine(model, 40)), paint(`context ${percent}%`), style.dim(cost)].join(style.dim(" · "))
}

/** The status line, which takes two lines on a narrow terminal. */
export const drawStatus = (state: ChatState, focus: Focus, hasDraft: boolean, canvas: Canvas): Lines =>
  spread(canvas.style.dim(hints(state, focus, hasDraft)), figures(state.status, canvas), canvas.width)
