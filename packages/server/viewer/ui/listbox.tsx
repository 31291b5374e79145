import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from "@tanstack/virtual-core"
import type { ComponentChildren, VNode } from "preact"
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks"

interface Props {
  readonly id: string
  readonly label: string
  readonly count: number
  readonly rowHeight: number
  /** An index, or -1. It is scrolled into view when it changes. */
  readonly selected: number
  readonly onSelect: (index: number) => void
  /** The reader took hold of the list, or wheeled towards its top. */
  readonly onScrollBack?: () => void
  /** The last rows have come into view. */
  readonly onEnd?: () => void
  readonly row: (index: number) => ComponentChildren
}

/** A list of any length, of which only the rows in view exist. It is one stop for Tab, and arrows move within it. */
export const Listbox = (props: Props): VNode => {
  const { id, label, count, rowHeight, selected, onSelect, onScrollBack, onEnd, row } = props
  const element = useRef<HTMLDivElement>(null)
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0)
  const options: VirtualizerOptions<HTMLDivElement, HTMLDivElement> = {
    count,
    overscan: 4,
    estimateSize: () => rowHeight,
    getScrollElement: () => element.current,
    onChange: () => redraw(),
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
  }
  const [list] = useState(() => new Virtualizer(options))
  list.setOptions(options)

  useLayoutEffect(() => list._didMount(), [list])
  useLayoutEffect(() => list._willUpdate())
  useLayoutEffect(() => {
    const box = element.current
    if (box === null || selected < 0) return
    const top = selected * rowHeight
    const margin = Math.min(3 * rowHeight, (box.clientHeight - rowHeight) / 2)
    box.scrollTop = Math.max(Math.min(box.scrollTop, top - margin), top + rowHeight + margin - box.clientHeight)
  }, [selected, rowHeight, list.scrollRect?.height])

  const move = (event: KeyboardEvent): void => {
    const page = Math.floor((element.current?.clientHeight ?? 0) / rowHeight)
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count }[event.key]
    if (by === undefined || count === 0) return
    event.preventDefault()
    onSelect(Math.max(0, Math.min(count - 1, selected + by)))
  }

  const items = list.getVirtualItems()
  const isAtEnd = items.at(-1)?.index === count - 1
  useLayoutEffect(() => {
    if (isAtEnd) onEnd?.()
  }, [isAtEnd, count])

  // Rows are keyed by a ring of slots, so that a jump refills the elements that are there.
  return (
    <div
      ref={element}
      id={id}
      class="listbox"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
      onKeyDown={move}
      onPointerDown={onScrollBack}
      onWheel={({ deltaY }) => deltaY < 0 && onScrollBack?.()}
    >
      <div style={{ height: `${list.getTotalSize()}px` }}>
        {items.map(({ index, start }) => (
          // biome-ignore lint/a11y: the list has the focus and takes the keys
          <div
            key={index % items.length}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: `${start}px`, height: `${rowHeight}px` }}
            onClick={() => onSelect(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  )
}
