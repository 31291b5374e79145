import * as Arr from "effect/Array"
import type { SessionInfo } from "wakeline/effect"
import { describeAge } from "./figures.ts"
import type { Style } from "./style.ts"
import { columns, oneLine, plain } from "./text.ts"

/** Sessions as a table, with each child under its parent when that is listed too. */
export const sessionTable = (sessions: ReadonlyArray<SessionInfo>, now: number, style: Style): string => {
  const listed = new Set(sessions.map(({ id }) => id))
  const isNested = ({ parent }: SessionInfo): boolean => parent !== null && listed.has(parent)
  const children = Arr.groupBy(sessions.filter(isNested), ({ parent }) => `of ${parent}`)

  const rows = (info: SessionInfo, depth: number): ReadonlyArray<ReadonlyArray<string>> => [
    [
      "  ".repeat(depth) + plain(info.id),
      describeAge(info.updated, now),
      String(info.seq),
      info.due ? "due" : "",
      oneLine(info.title, 60),
    ],
    ...(children[`of ${info.id}`] ?? []).flatMap((child) => rows(child, depth + 1)),
  ]

  const body = sessions.filter((info) => !isNested(info)).flatMap((info) => rows(info, 0))
  const [heading = "", ...lines] = columns([["SESSION", "ACTIVE", "EVENTS", "WORK", "FIRST MESSAGE"], ...body])
  return `${[style.dim(heading), ...lines].join("\n")}\n`
}
