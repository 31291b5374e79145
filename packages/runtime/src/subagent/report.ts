// What a parent is told of a child's ending.
import type { WakelineError } from "../errors.ts"
import type { Ending } from "./assignment.ts"

/** The ending of work that could not be started or followed. A cancel closes a child that is still opening. */
export const failure = ({ _tag, message }: WakelineError): Ending =>
  _tag === "AgentClosed"
    ? { reason: "cancelled", text: "", unread: [] }
    : { reason: "failed", text: "", error: message, unread: [] }

const verdict = ({ reason, text, error }: Ending): string => {
  const why = error === undefined ? "" : ` ${error}`
  switch (reason) {
    case "completed":
      return text.trim() === "" ? "(no summary)" : ""
    case "limit":
      return `(did not converge)${why}`
    case "cancelled":
      return `(stopped)${why}`
    case "failed":
      return `(failed)${why}`
  }
}

/** The child's last text, what went wrong if anything did, and the id to resume it by. */
export const report = (child: string, ending: Ending): string =>
  [
    verdict(ending),
    ending.text.trim(),
    ...ending.unread.map((steer) => `It ended before it read your message: ${steer}`),
    `[subagent ${child}]`,
  ]
    .filter((part) => part !== "")
    .join("\n\n")
