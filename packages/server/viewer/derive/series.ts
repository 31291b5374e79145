// Context size, cache hits and cost, by step.
import { promptTokens } from "./format.ts"
import { type History, usageOf } from "./history.ts"
import { requestAt } from "./moment.ts"

/** What one request used, with its failed attempts and the subagents that it started. */
export interface Point {
  /** The request's event, and the reply's. */
  readonly from: number
  readonly seq: number
  /** The request's number. */
  readonly n: number
  /** How many requests it stands for. */
  readonly count: number
  readonly context: number
  readonly cached: number
  /** All that has a price, and the part of it that subagents spent. */
  readonly costUsd: number
  readonly delegatedUsd: number
  /** How many requests have no price. */
  readonly unpriced: number
  /** It asked for a summary, so the context shrinks after it. */
  readonly summary: boolean
}

type Draft = { -readonly [Field in keyof Point]: Point[Field] }

/** A point for each request that spent anything. Together they cost what the session does. */
export const seriesOf = (history: History): ReadonlyArray<Point> => {
  const points = new Map<number, Draft>()
  /** For each child, the number of the request whose call last opened it. */
  const delegators = new Map<string, number>()
  let current = 1

  const pointOf = (n: number, seq: number): Draft => {
    const start = history.requests[n - 1]?.start
    const nothing = { context: 0, cached: 0, costUsd: 0, delegatedUsd: 0, unpriced: 0 }
    const summary = start?.type === "compaction.started"
    const point = points.get(n) ?? { from: start?.seq ?? seq, seq, n, count: 1, summary, ...nothing }
    points.set(n, point)
    return point
  }

  for (const event of history.events) {
    if (history.requests[current]?.start === event) current++
    if (event.type === "child.opened") {
      const call = history.calls.get(event.call ?? "")
      delegators.set(event.child, (call && requestAt(history, call.seq)?.n) ?? current)
    }

    const usage = usageOf(event)
    if (usage === undefined) continue
    const isDelegated = event.type === "child.spent"
    const point = pointOf(isDelegated ? (delegators.get(event.child) ?? current) : current, event.seq)
    point.costUsd += usage.costUsd ?? 0
    if (usage.costUsd === null) point.unpriced++
    if (isDelegated) point.delegatedUsd += usage.costUsd ?? 0
    else Object.assign(point, { seq: event.seq, context: promptTokens(usage), cached: usage.cacheReadTokens })
  }
  return [...points.values()].sort((a, b) => a.n - b.n)
}

/** The point that cost most. Where there are no prices, it is the one that read most outside the cache. */
export const mostExpensive = (points: ReadonlyArray<Point>): Point =>
  points.reduce((best, point) => {
    const lead = point.costUsd - best.costUsd || point.context - point.cached - (best.context - best.cached)
    return lead > 0 ? point : best
  })

/** At most `limit` points. Each run of neighbours becomes its most expensive point, with the cost of the whole run. */
export const thinned = (points: ReadonlyArray<Point>, limit: number): ReadonlyArray<Point> => {
  const size = Math.ceil(points.length / limit)
  if (size <= 1) return points

  return Array.from({ length: Math.ceil(points.length / size) }, (_, index) => {
    const run = points.slice(index * size, (index + 1) * size)
    const total = (field: "costUsd" | "delegatedUsd" | "unpriced"): number =>
      run.reduce((sum, point) => sum + point[field], 0)
    const totals = { costUsd: total("costUsd"), delegatedUsd: total("delegatedUsd"), unpriced: total("unpriced") }
    return { ...mostExpensive(run), ...totals, count: run.length }
  })
}
