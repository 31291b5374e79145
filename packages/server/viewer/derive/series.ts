// Context size, cache hits and cost, by step.
import { promptTokens } from "./format.ts"
import type { History } from "./history.ts"

/** What one request used. */
export interface Point {
  /** The request's event, and the reply's. */
  readonly from: number
  readonly seq: number
  /** The request's number. */
  readonly n: number
  readonly context: number
  readonly cached: number
  readonly costUsd: number | null
  /** It asked for a summary, so the context shrinks after it. */
  readonly summary: boolean
}

/** A point for each request that reported its usage. */
export const seriesOf = ({ requests }: History): ReadonlyArray<Point> =>
  requests.flatMap(({ start, end, n }) => {
    const usage = end && end.type !== "turn.ended" && "usage" in end ? end.usage : undefined
    if (end === undefined || usage === undefined) return []
    return {
      from: start.seq,
      seq: end.seq,
      n,
      context: promptTokens(usage),
      cached: usage.cacheReadTokens,
      costUsd: usage.costUsd,
      summary: start.type === "compaction.started",
    }
  })

/**
 * At most `limit` points. Each run of neighbours is shown by its dearest point, or where there are no prices by the
 * one that read most outside the cache, so that a lone cache miss stays in sight.
 */
export const thinned = (points: ReadonlyArray<Point>, limit: number): ReadonlyArray<Point> => {
  const size = Math.ceil(points.length / limit)
  if (size <= 1) return points
  const weight = ({ costUsd, context, cached }: Point): number => costUsd ?? context - cached
  return Array.from({ length: Math.ceil(points.length / size) }, (_, run) =>
    points.slice(run * size, (run + 1) * size).reduce((best, point) => (weight(point) > weight(best) ? point : best)),
  )
}
