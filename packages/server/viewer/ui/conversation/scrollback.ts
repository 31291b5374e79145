// Which part of a long conversation is on the page, and keeping the reader's place in it.
import type { RefObject } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"

/** Items come onto the page this many at a time, and it holds at most three times as many. */
const PAGE = 60
const NEAR_END_PX = 24

interface Range {
  readonly from: number
  readonly to: number
}

/** What `useScrollback` gives. */
export interface Scrollback extends Range {
  /** For the element that scrolls. Its one child holds the items. */
  readonly scroller: RefObject<HTMLDivElement | null>
  /** Whether the newest item is in view. Then the page scrolls on as more come. */
  readonly isAtEnd: boolean
  readonly earlier: () => void
  readonly later: () => void
  readonly toEnd: () => void
}

/** Follows the end of `count` items, until the reader scrolls back or the item at the index `chosen` is asked for. */
export const useScrollback = (count: number, chosen: number): Scrollback => {
  const scroller = useRef<HTMLDivElement>(null)
  const [held, setHeld] = useState<Range>()
  const range = held ?? { from: Math.max(0, count - PAGE), to: count + PAGE }

  // The listeners outlive each render, and must see a change of mind before the next one.
  const now = useRef({ range, count, isAtEnd: true, top: 0 }).current
  Object.assign(now, { range, count })
  const hold = (range: Range | undefined): void => {
    now.isAtEnd = range === undefined
    setHeld(range)
  }
  const keepUp = (): void => {
    const box = scroller.current
    if (box && now.isAtEnd) box.scrollTop = box.scrollHeight
  }

  useLayoutEffect(() => {
    const box = scroller.current
    if (!box?.firstElementChild) return undefined
    const look = (): void => {
      const isNearEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX
      if (isNearEnd && now.range.to >= now.count) hold(undefined)
      else if (now.isAtEnd && box.scrollTop < now.top) hold(now.range)
      now.top = box.scrollTop
    }
    const sizes = new ResizeObserver(() => (now.isAtEnd ? keepUp() : look()))
    sizes.observe(box)
    sizes.observe(box.firstElementChild)
    box.onscroll = look
    // What the reader unfolds must stay where it is.
    box.onclick = ({ target }) => target instanceof Element && target.closest("[aria-expanded]") && hold(now.range)
    return () => sizes.disconnect()
  }, [])

  const [shown, setShown] = useState(-1)
  if (chosen !== shown) {
    setShown(chosen)
    hold(chosen < 0 ? undefined : { from: Math.max(0, chosen - PAGE / 2), to: chosen + PAGE })
  }
  useLayoutEffect(() => {
    scroller.current?.querySelector(".items > [aria-current=true]")?.scrollIntoView({ block: "center" })
  }, [shown])

  // Browsers keep the place themselves, except at the very top, which is where earlier items are asked for.
  const anchor = useRef<{ readonly item: Element; readonly top: number }>(undefined)
  useLayoutEffect(() => {
    const { item, top = 0 } = anchor.current ?? {}
    if (item) scroller.current?.scrollBy(0, item.getBoundingClientRect().top - top)
    anchor.current = undefined
    keepUp()
  }, [held])

  const earlier = (): void => {
    const item = scroller.current?.querySelector(".item")
    if (item) anchor.current = { item, top: item.getBoundingClientRect().top }
    const from = Math.max(0, range.from - PAGE)
    hold({ from, to: Math.min(range.to, from + 3 * PAGE) })
  }
  const later = (): void => hold({ from: Math.max(range.from, range.to - 2 * PAGE), to: range.to + PAGE })

  return { scroller, ...range, isAtEnd: held === undefined, earlier, later, toEnd: () => hold(undefined) }
}
