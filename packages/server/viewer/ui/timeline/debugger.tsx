import type { VNode } from "preact"
import type { SessionEvent } from "wakeline"
import { scrub } from "../../address.ts"
import { counterpart, seek } from "../../derive/moment.ts"
import { isIncident } from "../../derive/rows.ts"
import { useKeys } from "../keys.ts"
import type { ViewProps } from "../view.ts"
import { Chart } from "./chart.tsx"
import { Inspector } from "./inspector.tsx"
import { Strip } from "./strip.tsx"
import { Timeline } from "./timeline.tsx"

/** The timeline's tab: every event, the chosen one in full, and the keys that move between them. */
export const Debugger = ({ view }: ViewProps): VNode => {
  const { history, seq } = view
  const jump = (direction: 1 | -1, test: (event: SessionEvent) => boolean) => (): void =>
    scrub(seek(history, seq, direction, test))
  const isStep = ({ type }: SessionEvent): boolean => type === "model.requested"
  const isTurn = ({ type }: SessionEvent): boolean => type === "turn.started"
  useKeys({
    j: jump(1, () => true),
    k: jump(-1, () => true),
    "]": jump(1, isStep),
    "[": jump(-1, isStep),
    "}": jump(1, isTurn),
    "{": jump(-1, isTurn),
    n: jump(1, (event) => isIncident(history, event)),
    p: jump(-1, (event) => isIncident(history, event)),
    o: () => scrub(counterpart(history, seq)?.seq ?? seq),
    g: () => scrub(1),
  })

  return (
    <div class="debugger">
      <Strip view={view} />
      <Chart view={view} />
      <section class="log" aria-label="Timeline">
        <Timeline view={view} />
      </section>
      <Inspector view={view} />
    </div>
  )
}
