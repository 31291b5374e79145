// Typed results travel as JSON in the final answer. A tool for them would change the header, and so lose the cache.
import type { Json, JsonObject } from "../log/content.ts"
import { toJson } from "../log/json.ts"

export const askForOutput = (schema: JsonObject): string =>
  `Your final answer must be only JSON that fits this JSON Schema:\n${JSON.stringify(schema)}`

/** The JSON in an answer: all of it, else its last fenced block, else what its outermost braces hold. */
export const readOutput = (text: string): Json | undefined => {
  const fenced = text.split(/^```.*$/m).at(-2)
  const braced = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)

  for (const candidate of [text, fenced ?? "", braced]) {
    try {
      return toJson(JSON.parse(candidate), "the answer")
    } catch {}
  }
  return undefined
}
