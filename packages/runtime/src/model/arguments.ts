import { messageOf } from "../errors.ts"
import type { CallBlock } from "../log/content.ts"
import { toJsonObject } from "../log/json.ts"

type Arguments = Pick<CallBlock, "input" | "malformed">

const MAX_QUOTE = 500

const CUT_OFF: Arguments = { input: {}, malformed: "The arguments were cut off by the output limit." }

/**
 * Reads a call's arguments and repairs nothing, since half a command must never run. `truncated` says that the reply
 * was cut off at this call, so that no text at all is not mistaken for no arguments.
 */
export const parseArguments = (json: string, truncated: boolean): Arguments => {
  if (json.trim() === "") return truncated ? CUT_OFF : { input: {} }
  try {
    return { input: toJsonObject(JSON.parse(json), "the arguments") }
  } catch (error) {
    if (!(error instanceof SyntaxError)) return { input: {}, malformed: messageOf(error) }
    // Later requests show the call with no arguments, so this is the only place that has what the model wrote.
    const quoted = json.length > MAX_QUOTE ? `${json.slice(0, MAX_QUOTE).toWellFormed()}…` : json
    return truncated
      ? CUT_OFF
      : { input: {}, malformed: `The arguments are not valid JSON (${error.message}): ${quoted}` }
  }
}
