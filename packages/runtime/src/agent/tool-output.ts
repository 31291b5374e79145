// From whatever a tool returned to a result that can be logged.
import * as Schema from "effect/Schema"
import type { ToolResult } from "../api/tool.ts"
import { warn } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import { Block, isMedia, type Json, toBlocks } from "../log/content.ts"
import { toJson } from "../log/json.ts"

/** A call's result before it is cut to length. */
export interface Outcome {
  readonly content: ReadonlyArray<Block>
  readonly isError: boolean
  readonly details?: Json | undefined
  readonly maxChars?: number | undefined
  readonly waited?: true | undefined
  readonly hook?: "changed"
}

/** An error result with this text. */
export const failed = (text: string): Outcome => ({ content: toBlocks(text), isError: true })

const isBlocks = Schema.is(Schema.NonEmptyArray(Block))

/** Text and blocks as they are. Any other value is given to the model as JSON. */
export const contentOf = (value: unknown): ReadonlyArray<Block> => {
  if (typeof value === "string") return toBlocks(value)
  if (!isBlocks(value)) return toBlocks(JSON.stringify(value) ?? "")

  const mediaBytes = value.reduce((sum, block) => sum + (isMedia(block) ? block.data.length : 0), 0)
  checkSize(
    mediaBytes,
    MAX_CONTENT_BYTES,
    "The call ran, but the images and files in its result are too large: their data",
    "Ask for less.",
  )
  return Schema.decodeSync(Schema.Array(Block))(value)
}

const isResult = (output: unknown): output is ToolResult =>
  typeof output === "object" && output !== null && "content" in output

/** Throws for images and files that are too large. */
export const toOutcome = (output: unknown): Outcome => {
  if (!isResult(output)) return { content: contentOf(output), isError: false }
  const { content, isError, details, maxChars, waited } = output
  return {
    content: contentOf(content),
    isError: isError === true,
    details: details === undefined ? undefined : detailsOf(details),
    maxChars,
    waited: waited === true || undefined,
  }
}

/** The call has had its effect, so details that cannot be stored must not cost the model its result. */
const detailsOf = (details: unknown): Json | undefined => {
  try {
    return toJson(details, "the tool's details")
  } catch (error) {
    warn("A tool's details were left out", error)
    return undefined
  }
}
