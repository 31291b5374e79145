import type { VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { scrub } from "../../address.ts"
import { seqAt, stripOf, windowStart } from "../../derive/lanes.ts"
import type { ViewProps } from "../view.ts"
import { fractionOf, percentage } from "./geometry.ts"

/** About how much of the strip's width a character of a label takes. */
const CHARACTER = 0.01

/** Turns, waiting messages, requests and tools as bars, and under them the slider for the whole session. */
export const Strip = ({ view: { history, last, seq, following } }: ViewProps): VNode => {
  // The window must not slide away under a pointer that drags across it.
  const [held, setHeld] = useState<number>()
  const first = held ?? windowStart(last, seq)
  const strip = useMemo(() => stripOf(history, first), [history, first, last])

  const drag = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    if (event.type === "pointerdown") {
      event.currentTarget.setPointerCapture(event.pointerId)
      setHeld(first)
    }
    if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(seqAt(strip, fractionOf(event)))
  }

  return (
    <section class="strip" aria-label="Turns, messages, requests and tools">
      <div class="names">
        {strip.lanes.map(({ name }) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div class="lanes" onPointerDown={drag} onPointerMove={drag} onLostPointerCapture={() => setHeld(undefined)}>
        {strip.lanes.map(({ name, tracks, bars }) => (
          <div key={name} class="lane" style={{ "--tracks": String(tracks) }}>
            {bars.map(({ left, right, track, tone, label, title }, index) => (
              <div
                key={index}
                class={`bar ${tone}`}
                title={title}
                style={{ left: percentage(left), width: percentage(right - left), "--track": String(track) }}
              >
                {tracks < 3 && right - left > Math.min(label.length + 1, 4) * CHARACTER && <span>{label}</span>}
              </div>
            ))}
          </div>
        ))}
        {strip.marks.map(({ seq, at, tone, label }) => (
          <div key={seq} class={`mark ${tone}`} style={{ left: percentage(at) }}>
            <span>{label}</span>
          </div>
        ))}
        <div class="cursor" style={{ left: percentage(strip.places[seq - first] ?? 1) }} />
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Event"
          min={1}
          max={last}
          value={seq}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
        />
        <span class="position">
          #{seq} of {last}
        </span>
        <button
          type="button"
          aria-pressed={following}
          title="Follow the newest event (G)"
          onClick={() => scrub(following ? seq : undefined)}
        >
          Live
        </button>
      </div>
    </section>
  )
}
