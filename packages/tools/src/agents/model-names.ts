// What the `model` of a file written for another agent means under the model that is running.

const PARENTS = /^(?:inherit|default|auto|fast)$/i
const LINE = /^(?:claude[ -])?(fable|opus|sonnet|haiku)(?:plan| .*)?$/i
const OTHER_MAKER = /^(?:gpt-|o\d|gemini-)|\//i

/** The `model` option for a child of `parent`. Nothing, for the parent's own, where its provider would have no such model. */
export const modelFor = (written: string, parent: string): string | undefined => {
  const isClaude = parent.startsWith("claude-")
  const name = written.replace(/\[1m\]$/i, "").replace(isClaude ? /^anthropic\// : "", "")

  const line = LINE.exec(name)?.[1]
  if (line !== undefined) return isClaude ? line : undefined

  const isForeign = isClaude ? OTHER_MAKER.test(name) : name.startsWith("claude-") && /^(?:gpt-|o\d)/.test(parent)
  return isForeign || PARENTS.test(name) || name.includes(" ") ? undefined : name
}
