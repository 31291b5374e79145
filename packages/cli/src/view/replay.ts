import type { Divergence, ReplayReport } from "wakeline/effect"
import { paintDiff } from "./calls.ts"
import type { Style } from "./style.ts"
import { counted, plain } from "./text.ts"

/** One line for a replay that matched its log. */
export const describeReplay = ({ sessions, events, requests }: ReplayReport, style: Style): string => {
  const scope = sessions > 1 ? ` in ${sessions} sessions` : ""
  const extent = `${counted(events, "event")} and ${counted(requests, "request")}${scope}`
  return `${style.green("✓")} The replay matches the log: ${extent}.\n`
}

/** Where a replay and its log part, with the diff from the log to today's run. */
export const describeDivergence = ({ event, message, diff }: Divergence, style: Style): string => {
  const heading = plain(`Session "${event.session}" diverges at event ${event.seq} (${event.type}): ${message}`)
  const lines = plain(diff).trimEnd().split("\n")
  return `${[`${style.red("✗")} ${heading}`, ...lines.map((line) => paintDiff(line, style))].join("\n")}\n`
}
