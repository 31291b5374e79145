import type { VNode } from "preact"
import { scrub } from "../../address.ts"
import { clock, day } from "../../derive/format.ts"
import { counterpart } from "../../derive/moment.ts"
import { rowOf } from "../../derive/rows.ts"
import { Listbox } from "../listbox.tsx"
import type { ViewProps } from "../view.ts"

/** A row for each event. The row at the other end of the chosen one's span is marked too. */
export const Timeline = ({ view: { history, last, seq, following } }: ViewProps): VNode => {
  const related = counterpart(history, seq)

  const row = (index: number): VNode | undefined => {
    const event = history.events[index]
    if (event === undefined) return undefined
    const { tone, label, text, note } = rowOf(history, event)
    return (
      <div class={`row ${tone}`} data-type={event.type} data-related={event === related}>
        <span class="seq">{event.seq}</span>
        <time>
          {day(event.time)} {clock(event.time)}
        </time>
        <span class="label">{label}</span>
        <span class="text">{text}</span>
        <span class="note">{note}</span>
      </div>
    )
  }

  return (
    <Listbox
      id="events"
      label="Events"
      count={last}
      rowHeight={26}
      selected={seq - 1}
      onSelect={(index) => scrub(index + 1)}
      onScrollBack={() => following && scrub(seq)}
      row={row}
    />
  )
}
