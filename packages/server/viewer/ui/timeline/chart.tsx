import type { VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { scrub } from "../../address.ts"
import { costOf, counted, dollars, percent, tokens } from "../../derive/format.ts"
import { mostExpensive, type Point, seriesOf, thinned } from "../../derive/series.ts"
import { Empty } from "../notice.tsx"
import type { ViewProps } from "../view.ts"
import { fractionOf, percentage } from "./geometry.ts"

const MAX_COLUMNS = 100
/** A few steps get narrow columns, and leave room for more. */
const MIN_COLUMNS = 12

/** A column for each request: its context, the part of that read from the cache, and below it the cost. */
export const Chart = ({ view: { history, last, seq } }: ViewProps): VNode => {
  const [hovered, setHovered] = useState<Point>()
  const points = useMemo(() => seriesOf(history), [history, last])
  const shown = useMemo(() => thinned(points, MAX_COLUMNS), [points])
  const picture = useMemo(() => <Columns points={shown} />, [shown])

  const chosen = Math.max(
    0,
    points.findLastIndex(({ from }) => from <= seq),
  )
  const point = hovered ?? points[chosen]
  if (point === undefined) {
    return (
      <section class="chart" aria-label="Usage by step">
        <Empty title="No usage yet">Context size, cache hits and cost appear with the first reply.</Empty>
      </section>
    )
  }

  const slots = Math.max(MIN_COLUMNS, shown.length)
  const column = hovered ? shown.indexOf(hovered) : Math.floor(chosen / (shown[0]?.count ?? 1))
  const under = (event: MouseEvent & { currentTarget: HTMLElement }): Point | undefined =>
    shown[Math.min(shown.length - 1, Math.floor(fractionOf(event) * slots))]

  return (
    <section class="chart" aria-label="Usage by step">
      <Legend point={point} onMostExpensive={() => scrub(mostExpensive(points).seq)} />
      <div
        class="plot"
        style={{ "--slots": String(slots) }}
        onPointerMove={(event) => setHovered(under(event))}
        onPointerLeave={() => setHovered(undefined)}
        onPointerDown={(event) => scrub(under(event)?.seq)}
      >
        <div class="chosen" style={{ left: percentage(column / slots), width: percentage(1 / slots) }} />
        {picture}
      </div>
    </section>
  )
}

const Legend = ({ point, onMostExpensive }: { readonly point: Point; readonly onMostExpensive: () => void }): VNode => (
  <div class="legend">
    <p>
      <b>Request {point.n}</b>
      <span class="fresh">
        <b>{tokens(point.context)}</b> context
      </span>
      <span class="cached">
        <b>{percent(point.cached, point.context)}</b> cached
      </span>
    </p>
    <p>
      <span class="cost">
        <b>{costOf(point.costUsd, point.unpriced)}</b>
        {point.count > 1 && ` for ${counted(point.count, "request")}`}
      </span>
      {point.delegatedUsd > 0 && <span class="delegated">{dollars(point.delegatedUsd)} by subagents</span>}
      <button type="button" class="link" title="Go to the most expensive step ($)" onClick={onMostExpensive}>
        Most expensive
      </button>
    </p>
  </div>
)

const Columns = ({ points }: { readonly points: ReadonlyArray<Point> }): VNode => {
  const largest = Math.max(...points.map(({ context }) => context))
  const highest = Math.max(...points.map(({ costUsd }) => costUsd))
  const share = (part: number, whole: number): { height: string } => ({ height: percentage(whole ? part / whole : 0) })

  return (
    <>
      <div class="columns" data-top={largest ? tokens(largest) : "none"}>
        {points.map(({ n, context, cached, summary }) => (
          <div key={n} class={summary ? "fresh summary" : "fresh"} style={share(context, largest)}>
            <div class="cached" style={share(cached, context)} />
          </div>
        ))}
      </div>
      <div class="columns" data-top={highest ? dollars(highest) : "no price"}>
        {points.map(({ n, costUsd, delegatedUsd }) => (
          <div key={n} class="cost" style={share(costUsd, highest)}>
            <div class="delegated" style={share(delegatedUsd, costUsd)} />
          </div>
        ))}
      </div>
    </>
  )
}
