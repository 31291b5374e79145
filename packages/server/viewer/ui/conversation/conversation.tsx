import type { VNode } from "preact"
import { useLayoutEffect, useMemo } from "preact/hooks"
import { place, scrub } from "../../address.ts"
import { counted } from "../../derive/format.ts"
import { indexOfItem } from "../../derive/items.ts"
import { Empty } from "../notice.tsx"
import type { ViewProps } from "../view.ts"
import { ItemView, Thinking } from "./item.tsx"
import { Markdown } from "./markdown.tsx"
import { useScrollback } from "./scrollback.ts"

/** The conversation's tab: what was said and done, and the reply that is streaming now. */
export const Conversation = ({ view: { id, history, overview, last, seq, following } }: ViewProps): VNode => {
  const { items, conversation } = history
  // While the log is still loading, the chosen event's item may be yet to come.
  const loaded = Math.min(last, overview.status.seq)
  const chosen = useMemo(() => (following ? -1 : indexOfItem(history, seq)), [following, seq, loaded])
  const { scroller, from, to, isAtEnd, earlier, later, toEnd } = useScrollback(items.length, chosen)
  // A send or `G` asks for the newest event again, also when the reader has only scrolled away from it.
  useLayoutEffect(() => {
    if (following) toEnd()
  }, [place.value])

  const source = { id, history, subagents: overview.subagents }
  const { text, thinking } = conversation.streamed

  return (
    <section class="conversation" aria-label="Conversation">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll it */}
      <div ref={scroller} class="scroller" tabIndex={0}>
        <div class="items">
          {items.length === 0 && <Empty title="Nothing has been said yet" />}
          {from > 0 && (
            <button type="button" class="more" onClick={earlier}>
              Show earlier ({counted(from, "item")})
            </button>
          )}
          {items.slice(from, to).map((item, index) => (
            <ItemView key={from + index} source={source} item={item} isChosen={from + index === chosen} />
          ))}
          {to < items.length ? (
            <button type="button" class="more" onClick={later}>
              Show later ({counted(items.length - to, "item")})
            </button>
          ) : (
            (text || thinking) && (
              <article class="item" aria-busy="true">
                <div class="body">
                  {thinking && <Thinking text={thinking} isOpen={!text} />}
                  <Markdown text={text} />
                </div>
              </article>
            )
          )}
        </div>
      </div>
      {!isAtEnd && (
        <button type="button" class="latest" onClick={() => scrub(undefined)}>
          ↓ Latest
        </button>
      )}
    </section>
  )
}
