// The numbers and texts that shape the loop's decisions. They are logged, so a new default breaks no recording.
import * as Schema from "effect/Schema"
import { Count } from "./content.ts"

const OrOff = Schema.Union(Count, Schema.Literal(false))

export const Policy = Schema.Struct({
  /** How events read in a request. A change to that needs a new number, and keeps the old way. */
  renderer: Count,

  /** Shares of the context window: when to compact, the least that is worth it, and how much stays word for word. */
  compactAt: Schema.Number,
  worthReclaiming: Schema.Number,
  keptTail: Schema.Number,
  /** The longest summary, and the most that a request for one may hold, as it is or as plain text. */
  longestSummary: Schema.Number,
  fitsAsItIs: Schema.Number,
  fitsAsText: Schema.Number,
  /** How many summaries may be asked for without a reply in between. */
  maxSummaries: Count,
  summaryPrompt: Schema.String,

  /** The window of a model that names none, and how tokens are estimated until the provider has counted them. */
  defaultWindow: Count,
  bytesPerToken: Schema.Number,
  imageTokens: Count,
  fileBytesPerToken: Schema.Number,
  blockTokens: Count,

  /** How often the same steps may come round, how many steps such a cycle may have, and what counts as the same. */
  maxRepeats: OrOff,
  longestCycle: Count,
  anyKeyOrder: Schema.Boolean,

  /** How often an answer that was cut off, or does not fit its schema, is sent back. */
  maxNudges: Count,
  maxRetries: Count,
  /** How many deaths of its process a call may be running at before it is given up. */
  maxCrashes: OrOff,
  /** Whether what a model refused to answer is left out of later requests. */
  dropsRefused: Schema.Boolean,
})
export type Policy = typeof Policy.Type

/** What differs from the policy before. */
export const PolicyChange = Schema.partialWith(Policy, { exact: true })
export type PolicyChange = typeof PolicyChange.Type
