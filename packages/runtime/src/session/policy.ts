import type { Policy, PolicyChange } from "../log/policy.ts"

/** The policy of a session that has logged none. Every log holds its changes to this, so never edit it. */
export const BASE_POLICY: Policy = {
  renderer: 1,
  compactAt: 0.8,
  worthReclaiming: 0.1,
  keptTail: 0.15,
  longestSummary: 0.5,
  fitsAsItIs: 0.9,
  fitsAsText: 0.6,
  maxSummaries: 3,
  summaryPrompt: `<summarize>
The conversation above is about to be replaced by your summary of it, and you will go on from that summary alone.
Write down what was asked, what has been done and found, the decisions and their reasons, the files and commands that
matter, the errors met, and what remains. Keep names, paths and numbers exact. Call no tool: \
reply with the summary only.
</summarize>`,
  defaultWindow: 200_000,
  bytesPerToken: 3,
  imageTokens: 1600,
  fileBytesPerToken: 50,
  blockTokens: 15,
  maxRepeats: 8,
  longestCycle: 1,
  anyKeyOrder: false,
  maxNudges: 3,
  maxRetries: 6,
  maxCrashes: false,
  dropsRefused: false,
}

/** What an agent gets unless its host says otherwise. Change a default here. */
export const DEFAULT_POLICY: Policy = {
  ...BASE_POLICY,
  renderer: 2,
  longestCycle: 5,
  anyKeyOrder: true,
  maxCrashes: 5,
  dropsRefused: true,
}

/** Nothing when the two are the same. */
export const policyChange = (from: Policy, to: Policy): PolicyChange | undefined => {
  const changed = Object.entries(to).filter(([name, value]) => from[name as keyof Policy] !== value)
  return changed.length > 0 ? Object.fromEntries(changed) : undefined
}
