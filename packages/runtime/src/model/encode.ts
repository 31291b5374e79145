// A request's body, encoded. Requests only grow, so most of each has been encoded for the one before it.
import type { Entry } from "../log/records.ts"
import type { ModelRequest } from "./model.ts"

/** The last items of a conversation hold cache marks, which the next request moves on. */
const UNSETTLED = 3
const SHORTEST_RUN = 4

/** A body in parts, which are written to the socket one after another. */
export type Pieces = ReadonlyArray<Buffer | string>

/** Some consecutive items of a conversation, and their JSON. */
interface Run {
  readonly items: ReadonlyArray<unknown>
  readonly bytes: Buffer
}

/**
 * The runs of each conversation's latest body, by its first entry. Only a request under way keeps them from being
 * garbage-collected, so an idle agent does not hold its context twice.
 */
const latest = new WeakMap<Entry, WeakRef<ReadonlyArray<Run>>>()
const inUse = new WeakMap<Pieces, ReadonlyArray<Run>>()

/** Whether two values give the same JSON. A text that both have from the same entry is compared by its address. */
const isSame = (one: unknown, other: unknown): boolean => {
  if (one === other) return true
  if (typeof one !== "object" || typeof other !== "object" || one === null || other === null) return false
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false
    return one.every((item, index) => isSame(item, other[index]))
  }

  const keys = Object.keys(other)
  let index = 0
  for (const key in one) {
    if (key !== keys[index++] || !isSame(one[key as keyof object], other[key as keyof object])) return false
  }
  return index === keys.length
}

/** Items as they stand in a list from the index `at`. */
const listed = (items: ReadonlyArray<unknown>, at: number): string =>
  `${at > 0 && items.length > 0 ? "," : ""}${JSON.stringify(items).slice(1, -1)}`

/** Each run is a write to the socket, so there are few: their lengths are falling powers of two. */
const runsOf = (all: ReadonlyArray<unknown>, earlier: ReadonlyArray<Run> = []): ReadonlyArray<Run> => {
  const runs: Array<Run> = []
  const settled = all.length - UNSETTLED
  for (let at = 0; settled - at >= SHORTEST_RUN; ) {
    const items = all.slice(at, at + 2 ** Math.floor(Math.log2(settled - at)))
    const known = earlier[runs.length]
    runs.push(known && isSame(known.items, items) ? known : { items, bytes: Buffer.from(listed(items, at)) })
    at += items.length
  }
  return runs
}

/** The JSON before and after the items of a list. */
const around = (body: object, list: string): [string, string] => {
  const fields = Object.entries(body)
  const at = fields.findIndex(([name]) => name === list)
  const before = JSON.stringify({ ...Object.fromEntries(fields.slice(0, at)), [list]: [] })
  const after = JSON.stringify(Object.fromEntries(fields.slice(at + 1)))
  return [before.slice(0, -"]}".length), after === "{}" ? "]}" : `],${after.slice(1)}`]
}

/** `JSON.stringify(body)`, in pieces. `list` names the field that holds the request's conversation. */
export const encode = <List extends string>(
  { messages: [first] }: ModelRequest,
  body: Readonly<Record<List, ReadonlyArray<unknown>>>,
  list: List,
): Pieces => {
  const items = body[list]
  const runs = runsOf(items, first && latest.get(first)?.deref())
  const done = runs.reduce((sum, run) => sum + run.items.length, 0)
  const [head, tail] = around(body, list)
  const pieces = [head, ...runs.map(({ bytes }) => bytes), listed(items.slice(done), done) + tail]

  inUse.set(pieces, runs)
  if (first) latest.set(first, new WeakRef(runs))
  return pieces
}
